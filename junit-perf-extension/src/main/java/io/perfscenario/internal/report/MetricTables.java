package io.perfscenario.internal.report;

import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.result.Result;
import io.perfscenario.internal.stats.Interval;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A result's figures as tables. */
public final class MetricTables {
    private static final int MAX_METRICS = 40;

    private MetricTables() {}

    /** Each metric of a variant beside the reference's, the built-in ones first. */
    public static Table metrics(Result.VariantResult variant, String unit) {
        List<List<String>> rows = new ArrayList<>();
        Set<Metric> metrics = new LinkedHashSet<>(Metric.BUILT_IN);
        variant.metrics().keySet().stream().sorted().map(Metric::withKey).forEach(metrics::add);
        for (Metric metric : metrics) {
            DoubleFunction<String> print = value -> Figures.value(metric, value, unit);
            variant.summary(metric)
                    .filter(summary -> !metric.isKindOfWork()
                            || summary.value() + summary.reference().orElse(0.0) > 0)
                    .ifPresent(summary -> rows.add(List.of(
                            metric.label(),
                            print.apply(summary.value()),
                            summary.reference().map(print::apply).orElse(""),
                            summary.ratio().map(Figures::percent).orElse(""),
                            Reading.ratioOf(summary)
                                    .map(ratio -> Figures.rangeUnlessExact(ratio, Figures::percent))
                                    .orElse(""))));
        }
        return Table.of(
                List.of("metric", "now", "reference", "now ÷ reference", "99% interval"),
                rows.stream().limit(MAX_METRICS).toList());
    }

    /** The variants side by side: a table for throughput or work, for each limited metric and for each counter. */
    public static List<Table> variants(Result result) {
        Set<Metric> metrics = new LinkedHashSet<>(List.of(result.mainMetric()));
        result.checks().forEach(check -> metrics.add(check.limit().metric()));
        result.metrics().keySet().stream()
                .map(Metric::withKey)
                .filter(Metric::isCounter)
                .forEach(metrics::add);
        return metrics.stream()
                .map(metric ->
                        variants(result.variants(), metric, result.workload().unit()))
                .filter(table -> !table.rows().isEmpty())
                .limit(MAX_METRICS)
                .toList();
    }

    private static Table variants(List<Result.VariantResult> variants, Metric metric, String unit) {
        DoubleFunction<String> print = value -> Figures.value(metric, value, unit);
        boolean exact = metric.isCounted()
                && variants.stream()
                        .flatMap(variant -> variant.summary(metric).stream())
                        .allMatch(summary -> print.apply(summary.low()).equals(print.apply(summary.high())));
        List<List<String>> rows = new ArrayList<>();
        for (Result.VariantResult variant : variants) {
            variant.summary(metric)
                    .ifPresent(summary -> rows.add(List.of(
                            variant.name(),
                            exact ? "" : String.valueOf(summary.count()),
                            print.apply(summary.value()),
                            exact ? "" : summary.count() < 2 ? "-" : print.apply(summary.sd()),
                            exact ? "" : print.apply(summary.low()) + " to " + print.apply(summary.high()),
                            summary.ofFirst().map(MetricTables::index).orElse("-"),
                            metric.equals(Metric.THROUGHPUT) ? costs(variant, unit) : "")));
        }
        String mean = exact ? "per op" : "mean";
        String costs = "thread CPU and allocation per op";
        return Table.of(List.of(metric.label(), "forks", mean, "sd", "99% interval", "first = 100", costs), rows);
    }

    private static String costs(Result.VariantResult variant, String unit) {
        return Stream.of(Metric.THREAD_CPU_TIME, Metric.ALLOCATION)
                .map(metric -> variant.summary(metric)
                        .map(summary -> Figures.value(metric, summary.value(), unit))
                        .orElse("-"))
                .collect(Collectors.joining(", "));
    }

    /** A ratio to the first variant, which is 100. */
    private static String index(Interval ratio) {
        String range = Figures.rangeUnlessExact(ratio, Figures::percent);
        return (Figures.percent(ratio.value()) + (range.isEmpty() ? "" : " (" + range + ")")).replace("%", "");
    }
}
