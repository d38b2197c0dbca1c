package io.perfscenario.internal.report.text;

import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.result.Result;
import io.perfscenario.internal.stats.Interval;
import io.perfscenario.internal.stats.MetricSummary;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A result's variants as tables for the console. */
final class ConsoleVariants {
    private ConsoleVariants() {}

    /** A table for throughput, for each limited metric and for each counter. */
    static List<String> lines(Result result) {
        Set<Metric> metrics = new LinkedHashSet<>(List.of(result.mainMetric()));
        result.checks().forEach(check -> metrics.add(check.limit().metric()));
        result.metrics().keySet().stream()
                .map(Metric::withKey)
                .filter(Metric::isCounter)
                .forEach(metrics::add);
        List<String> lines = new ArrayList<>();
        for (Metric metric : result.variants().isEmpty() ? Set.<Metric>of() : metrics) {
            lines.add("");
            lines.addAll(table(result.variants(), metric, result.workload().unit()));
        }
        return lines;
    }

    private static List<String> table(List<Result.VariantResult> variants, Metric metric, String unit) {
        ConsoleTable table = new ConsoleTable();
        boolean withCosts = metric.equals(Metric.THROUGHPUT);
        String costs = withCosts ? "thread CPU and allocation per op" : "";
        if (metric.isCounted()
                && variants.stream()
                        .flatMap(variant -> variant.summary(metric).stream())
                        .allMatch(ConsoleVariants::isExact)) {
            table.add(metric.label(), "per op", "first = 100");
            variants.forEach(variant -> variant.summary(metric)
                    .ifPresent(summary -> table.add(
                            variant.name(),
                            Figures.value(metric, summary.value(), unit),
                            summary.ofFirst().map(ConsoleVariants::index).orElse("-"))));
            return table.lines();
        }
        table.add(metric.label(), "forks", "mean", "sd", "99% interval", "first = 100", costs);
        for (Result.VariantResult variant : variants) {
            variant.summary(metric)
                    .ifPresent(summary -> table.add(
                            variant.name(),
                            String.valueOf(summary.count()),
                            Figures.value(metric, summary.value(), unit),
                            summary.count() < 2 ? "-" : Figures.value(metric, summary.sd(), unit),
                            Figures.value(metric, summary.low(), unit) + " to "
                                    + Figures.value(metric, summary.high(), unit),
                            summary.ofFirst().map(ConsoleVariants::index).orElse("-"),
                            withCosts ? costs(variant, unit) : ""));
        }
        return table.lines();
    }

    private static boolean isExact(MetricSummary summary) {
        return Figures.amount(summary.low()).equals(Figures.amount(summary.high()));
    }

    private static String costs(Result.VariantResult variant, String unit) {
        return Stream.of(Metric.THREAD_CPU_TIME, Metric.ALLOCATION)
                .map(metric -> variant.summary(metric)
                        .map(summary -> Figures.value(metric, summary.value(), unit))
                        .orElse("-"))
                .collect(Collectors.joining(", "));
    }

    private static String index(Interval ratio) {
        String range = Figures.index(ratio.low()).equals(Figures.index(ratio.high()))
                ? ""
                : " (" + Figures.range(ratio, Figures::index) + ")";
        return Figures.index(ratio.value()) + range;
    }
}
