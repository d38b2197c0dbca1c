package io.perfscenario.internal.jmh;

import io.perfscenario.internal.Digest;
import io.perfscenario.internal.plan.ScenarioName;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Names the tests of one {@link JmhScenarios} class. A test's method is a word that both {@code -Dtest} and
 * {@code --tests} can select, such as {@code SortBenchmark_quick:size=100}. No name depends on which other classes there are.
 */
record TestNames(Class<?> suite) {
    private static final int MAX_SELECTOR_ARGUMENTS = 100;

    ScenarioName of(BenchmarkCase one) {
        JmhBenchmark benchmark = one.benchmark();
        return name(
                benchmark.type().getName(),
                "." + benchmark.name()
                        + (benchmark.isGroup() ? ":" + one.member().getName() : ""),
                Stream.concat(
                                one.parameters().entrySet().stream().map(Object::toString),
                                one.singleShot() ? Stream.of("single-shot") : Stream.empty())
                        .toList());
    }

    ScenarioName ofBenchmark(JmhBenchmark benchmark) {
        return name(benchmark.type().getName(), "." + benchmark.name(), List.of());
    }

    ScenarioName ofClass(String name) {
        return name(name, "", List.of());
    }

    private ScenarioName name(String type, String member, List<String> arguments) {
        String title = type.substring(type.lastIndexOf('.') + 1).replace('$', '.') + member;
        String listed = arguments.isEmpty() ? "" : arguments.toString();
        return new ScenarioName(
                suite.getName() + "#" + title + listed,
                title + ScenarioName.shortened(listed),
                suite.getName(),
                title.replace('.', '_') + selector(arguments));
    }

    /** Other characters mean something in a build tool's pattern, so a hash keeps apart what differs only in them. */
    private static String selector(List<String> arguments) {
        String text = arguments.stream().map(":"::concat).collect(Collectors.joining());
        String plain = text.replaceAll("[^\\w:=-]", "_");
        return plain.equals(text) && plain.length() <= MAX_SELECTOR_ARGUMENTS
                ? plain
                : plain.substring(0, Math.min(plain.length(), MAX_SELECTOR_ARGUMENTS)) + "-"
                        + Digest.of(text).substring(0, 8);
    }
}
