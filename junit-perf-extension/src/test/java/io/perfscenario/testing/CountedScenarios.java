package io.perfscenario.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.perfscenario.Verdict;
import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.result.Json;
import io.perfscenario.internal.result.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Scenarios in a sample repository that add their cost to a counter, so that no verdict rests on timing. Each has a
 * class of its own. They can ask the main class {@code Costs}, which no change edits, for the cost that a file holds or
 * that a library brings.
 */
public final class CountedScenarios {
    private static final String COUNTER = "units";
    private static final String IMPORTS = """
            package sample;
            import java.io.*;
            import java.net.*;
            import java.nio.file.*;
            import java.util.*;
            """;

    private final SampleRepository repository;

    public CountedScenarios(SampleRepository repository) {
        this.repository = repository;
        mainClass("lib", "Costs", """
                public static int of(InputStream file) throws IOException {
                    try (file) { return Integer.parseInt(new String(file.readAllBytes()).strip()); }
                }
                public static int ofFile(String name) throws IOException { return of(new FileInputStream(name)); }
                public static int ofResource(String name, int absent) throws IOException {
                    InputStream resource = Costs.class.getResourceAsStream("/" + name);
                    return resource == null ? absent : of(resource);
                }
                public static boolean has(String type) {
                    try { return Class.forName(type) != null; } catch (ClassNotFoundException e) { return false; }
                }
                """);
    }

    public static Path packagedJar() {
        return Path.of(System.getProperty("packagedJar"));
    }

    /** An expression that is 10 where main code finds one of the libraries, and 1 elsewhere. */
    public static String costOf(SmallLibrary... libraries) {
        List<String> found = Stream.of(libraries)
                .map(library -> "Costs.has(\"" + library.type() + "\")")
                .toList();
        return "(" + String.join(" || ", found) + " ? 10 : 1)";
    }

    public void mainClass(String module, String name, String members) {
        repository.write(
                module + "/src/main/java/sample/" + name + ".java",
                IMPORTS + "public class " + name + " {\n" + members + "\n}\n");
    }

    /** Writes {@code <name>Test.call}, whose cost is the value of an expression. */
    public void scenario(String name, String cost) {
        scenario(name, "", cost);
    }

    public void scenario(String name, String members, String cost) {
        scenario(name, members, Map.of(COUNTER, cost));
    }

    /** With a limited counter for each cost, so that several cases share the forks. */
    public void scenario(String name, String members, Map<String, String> costs) {
        StringBuilder limits = new StringBuilder();
        StringBuilder body = new StringBuilder();
        new TreeMap<>(costs).forEach((counter, cost) -> {
            limits.append("@PerfLimit(counter = \"" + counter + "\", maxPercent = 105)");
            body.append("counters.add(\"" + counter + "\", " + cost + ");");
        });
        repository.write(
                "app/src/test/java/sample/" + name + "Test.java", IMPORTS + """
                import io.perfscenario.*;
                import org.junit.jupiter.api.*;
                class %sTest {
                    %s
                    @PerfScenario(forks = 1, warmups = 0, repeats = 1, iterations = 1, minThroughputPercent = 0)
                    %s
                    void call(Counters counters) throws Exception { %s }
                }
                """.formatted(name, members, limits, body));
    }

    /** Runs the project's own build against a commit. */
    public Checked check(String commit, Path cache) {
        SampleRepository.Output output = repository.build(
                "test",
                "-Dperf.against=git:" + commit,
                "-Dperf.cache=" + cache,
                "-Dperf.profile=never",
                // Forks that make one call spend their time on starting.
                "-Dperf.jvmArgs=-Xmx64m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
        Project project = repository.project();
        Path buildFolder = project.module().resolve(project.tool() == Project.Tool.MAVEN ? "target" : "build");
        Map<String, Result> results = new HashMap<>();
        for (Path file : Folders.children(buildFolder.resolve("perf/results"))) {
            Result result = Json.read(file, Result.class);
            results.put(result.title().replace("Test.call", ""), result);
        }
        return new Checked(output, results, buildFolder);
    }

    public record Checked(SampleRepository.Output output, Map<String, Result> results, Path buildFolder) {
        public Result result(String scenario) {
            assertThat(results.keySet()).as(output.text()).contains(scenario);
            return results.get(scenario);
        }

        public void assertRegressedTenfold(String scenario) {
            assertRegressedTenfold(scenario, COUNTER);
        }

        public void assertRegressedTenfold(String scenario, String counter) {
            assertCompared(scenario, Verdict.REGRESSED, counter, 10);
        }

        public void assertPassedAt(String scenario, double ratio) {
            assertCompared(scenario, Verdict.PASSED, COUNTER, ratio);
        }

        /** The ratio shows what each side was given. */
        private void assertCompared(String scenario, Verdict verdict, String counter, double ratio) {
            Result result = result(scenario);
            assertThat(result.verdict()).as(result.headline()).isEqualTo(verdict);
            assertThat(result.checks())
                    .as(result.headline())
                    .filteredOn(check -> check.limit().metric().equals(Metric.counter(counter)))
                    .singleElement()
                    .satisfies(check -> assertThat(check.observed().value()).isCloseTo(ratio, within(ratio / 1000)));
        }

        public void assertNoFolderIsLeft() throws IOException {
            try (Stream<Path> paths = Files.walk(buildFolder)) {
                assertThat(paths.filter(Files::isDirectory))
                        .noneMatch(path -> String.valueOf(path.getFileName()).startsWith("perfscenario-"));
            }
        }
    }
}
