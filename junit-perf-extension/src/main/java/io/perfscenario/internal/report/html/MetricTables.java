package io.perfscenario.internal.report.html;

import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.report.Reading;
import io.perfscenario.internal.result.Result;
import io.perfscenario.internal.stats.Interval;
import io.perfscenario.internal.stats.MetricSummary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The tables of figures in a scenario's section. */
final class MetricTables {
    private static final int MAX_METRICS = 40;

    private MetricTables() {}

    record MetricLine(String label, String now, String reference, String change, String interval) {}

    /** {@code width} is a percentage of the highest variant's throughput or work. */
    record VariantLine(String name, String now, double width, String index, String interval, String change) {}

    static List<MetricLine> metrics(Map<String, MetricSummary> metrics, String unit) {
        return metrics.entrySet().stream()
                .filter(entry -> !Metric.withKey(entry.getKey()).isKindOfWork()
                        || entry.getValue().value()
                                        + entry.getValue().reference().orElse(0.0)
                                > 0)
                .sorted(Map.Entry.comparingByKey(
                        Comparator.comparingInt(MetricTables::rank).thenComparing(Comparator.naturalOrder())))
                .limit(MAX_METRICS)
                .map(entry -> metric(Metric.withKey(entry.getKey()), entry.getValue(), unit))
                .toList();
    }

    static List<VariantLine> variants(Result result) {
        String unit = result.workload().unit();
        double fastest = result.variants().stream()
                .flatMap(variant -> variant.summary(result.mainMetric()).stream())
                .mapToDouble(MetricSummary::value)
                .max()
                .orElse(0);
        List<VariantLine> lines = new ArrayList<>();
        for (Result.VariantResult variant : result.variants()) {
            variant.summary(result.mainMetric()).ifPresent(summary -> {
                Optional<Interval> ofFirst = lines.isEmpty() ? Optional.empty() : summary.ofFirst();
                lines.add(new VariantLine(
                        variant.name(),
                        Figures.value(result.mainMetric(), summary.value(), unit),
                        fastest > 0 ? 100 * summary.value() / fastest : 0,
                        lines.isEmpty()
                                ? "100"
                                : ofFirst.map(Interval::value)
                                        .map(Figures::index)
                                        .orElse(""),
                        ofFirst.map(ratio -> Figures.range(ratio, Figures::index))
                                .orElse(""),
                        summary.ratio().map(Reading::change).orElse("")));
            });
        }
        return lines;
    }

    private static MetricLine metric(Metric metric, MetricSummary summary, String unit) {
        return new MetricLine(
                metric.label(),
                Figures.value(metric, summary.value(), unit),
                summary.reference()
                        .map(value -> Figures.value(metric, value, unit))
                        .orElse(""),
                summary.ratio().map(Reading::change).orElse(""),
                Reading.ratioOf(summary)
                        .map(ratio -> Figures.rangeUnlessExact(ratio, Reading::change))
                        .orElse(""));
    }

    private static int rank(String key) {
        int rank = Metric.BUILT_IN.indexOf(Metric.withKey(key));
        return rank < 0 ? Metric.BUILT_IN.size() : rank;
    }
}
