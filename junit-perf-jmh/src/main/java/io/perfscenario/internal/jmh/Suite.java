package io.perfscenario.internal.jmh;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.jmh.JmhScenarios;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.junit.platform.commons.support.AnnotationSupport;

/** Lists the tests of a {@link JmhScenarios} class. What is wrong becomes a test that fails, so that it is seen. */
final class Suite {
    /** A test. Asking for its case throws a {@link PerfException} if it cannot be run. */
    record Entry(ScenarioName name, Supplier<BenchmarkCase> benchmark) {
        /** With its class it makes the key again, which is how JUnit's listeners find the test's row. */
        String displayName() {
            return name.key().substring(name.testClass().length() + 1);
        }
    }

    private final Class<?> type;
    private final List<Pattern> include;
    private final List<Pattern> exclude;

    private Suite(Class<?> type) {
        this.type = type;
        include = patterns(annotationOf(type).include());
        exclude = patterns(annotationOf(type).exclude());
    }

    static JmhScenarios annotationOf(Class<?> type) {
        return AnnotationSupport.findAnnotation(type, JmhScenarios.class).orElseThrow();
    }

    /** For a class of this JVM's class path. */
    static List<Entry> entriesOf(Class<?> type) {
        return entriesOf(type, () -> ClassPathScan.around(type));
    }

    static List<Entry> entriesOf(Class<?> type, Supplier<ClassPathScan> scan) {
        try {
            if (type.getClassLoader().getResource("org/openjdk/jmh/annotations/Benchmark.class") == null) {
                throw new PerfException("JMH is not on the test class path. Add your own org.openjdk.jmh:jmh-core");
            }
            return new Suite(type).entries(scan.get());
        } catch (PerfException e) {
            return List.of(failing(
                    new ScenarioName(
                            type.getName() + "#benchmarks", type.getSimpleName(), type.getName(), "benchmarks"),
                    "@JmhScenarios on " + type.getSimpleName() + ": " + e.getMessage() + "."));
        }
    }

    private List<Entry> entries(ClassPathScan scan) {
        TestNames names = new TestNames(type);
        List<Entry> entries = new ArrayList<>();
        scan.unloadable().forEach((name, error) -> {
            if (!matches(exclude, name.replace('$', '.'))) {
                entries.add(failing(
                        names.ofClass(name),
                        name + " has benchmarks, and cannot be loaded: " + error + ". Put what it needs on the test"
                                + " class path, or exclude the class."));
            }
        });
        for (JmhBenchmark benchmark : scan.benchmarks()) {
            if ((include.isEmpty() || matches(include, benchmark.fullName()))
                    && !matches(exclude, benchmark.fullName())) {
                entries.addAll(entries(benchmark, names));
            }
        }
        if (entries.isEmpty()) {
            throw new PerfException(
                    scan.benchmarks().isEmpty()
                            ? "there is no benchmark in the folders of the test class path, or in a jar with a"
                                    + " META-INF/BenchmarkList. In Gradle, add sourceSets.jmh.output to the tests' dependencies"
                            : "include and exclude leave none of the "
                                    + scan.benchmarks().size() + " benchmarks, which have" + " names such as "
                                    + scan.benchmarks().get(0).fullName());
        }
        Set<String> methods = new HashSet<>();
        for (Entry entry : entries) {
            if (!methods.add(entry.name().method())) {
                throw new PerfException("two tests would both be named "
                        + entry.name().method() + ". Exclude one, and give it a class with @JmhScenarios of its own");
            }
        }
        return entries;
    }

    private static List<Entry> entries(JmhBenchmark benchmark, TestNames names) {
        try {
            return benchmark.cases().stream()
                    .map(one -> new Entry(names.of(one), () -> one))
                    .toList();
        } catch (PerfException | LinkageError e) {
            return List.of(failing(
                    names.ofBenchmark(benchmark),
                    benchmark.fullName() + " cannot be run: " + (e instanceof PerfException ? e.getMessage() : e)
                            + ". Change it, or exclude it in @JmhScenarios."));
        }
    }

    private static Entry failing(ScenarioName name, String message) {
        return new Entry(name, () -> {
            throw new PerfException(message);
        });
    }

    private static boolean matches(List<Pattern> patterns, String name) {
        return patterns.stream().anyMatch(pattern -> pattern.matcher(name).find());
    }

    private static List<Pattern> patterns(String[] texts) {
        try {
            return Stream.of(texts).map(Pattern::compile).toList();
        } catch (PatternSyntaxException e) {
            throw new PerfException("\"" + e.getPattern() + "\" is no regular expression (" + e.getDescription() + ")");
        }
    }
}
