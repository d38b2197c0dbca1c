package io.perfscenario.internal.report;

import io.perfscenario.internal.model.Interval;
import io.perfscenario.internal.model.Measure;
import io.perfscenario.internal.model.MetricResult;
import io.perfscenario.internal.model.Result;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The tables of figures in a scenario's section. */
final class MetricTables {
    private static final int MAX_METRICS = 40;
    private static final List<Measure> ORDER = List.of(
            Measure.THROUGHPUT,
            Measure.LATENCY_P50,
            Measure.LATENCY_P99,
            Measure.LATENCY_P999,
            Measure.ALLOCATION,
            Measure.THREAD_CPU_TIME,
            Measure.PROCESS_CPU_TIME,
            Measure.GC_COUNT,
            Measure.GC_TIME);

    private MetricTables() {}

    record MetricLine(String label, String now, String reference, String change, String interval) {}

    /** {@code width} is a percentage of the fastest variant's throughput. */
    record VariantLine(String name, String now, double width, String index, String interval, String change) {}

    static List<MetricLine> metrics(Map<String, MetricResult> metrics, String unit) {
        return metrics.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(
                        Comparator.comparingInt(MetricTables::rank).thenComparing(Comparator.naturalOrder())))
                .limit(MAX_METRICS)
                .map(entry -> metric(new Measure(entry.getKey()), entry.getValue(), unit))
                .toList();
    }

    static List<VariantLine> variants(Result result) {
        double fastest = result.variants().stream()
                .flatMap(variant -> throughput(variant).stream())
                .mapToDouble(MetricResult::value)
                .max()
                .orElse(0);
        List<VariantLine> lines = new ArrayList<>();
        for (Result.VariantResult variant : result.variants()) {
            throughput(variant).ifPresent(metric -> {
                Optional<Interval> ofFirst = lines.isEmpty() ? Optional.empty() : metric.ofFirst();
                lines.add(new VariantLine(
                        variant.name(),
                        Figures.value(
                                Measure.THROUGHPUT,
                                metric.value(),
                                result.workload().unit()),
                        fastest > 0 ? 100 * metric.value() / fastest : 0,
                        lines.isEmpty()
                                ? "100"
                                : ofFirst.map(ratio -> index(ratio.value())).orElse(""),
                        ofFirst.map(ratio -> index(ratio.low()) + " to " + index(ratio.high()))
                                .orElse(""),
                        metric.ratio().map(Reading::change).orElse("")));
            });
        }
        return lines;
    }

    private static MetricLine metric(Measure measure, MetricResult metric, String unit) {
        return new MetricLine(
                measure.label(),
                Figures.value(measure, metric.value(), unit),
                metric.reference()
                        .map(value -> Figures.value(measure, value, unit))
                        .orElse(""),
                metric.ratio().map(Reading::change).orElse(""),
                Reading.ratioOf(metric)
                        .map(ratio -> Reading.change(ratio.low()) + " to " + Reading.change(ratio.high()))
                        .orElse(""));
    }

    private static Optional<MetricResult> throughput(Result.VariantResult variant) {
        return Optional.ofNullable(variant.metrics().get(Measure.THROUGHPUT.key()));
    }

    private static String index(double ratio) {
        return Figures.percent(ratio).replace("%", "");
    }

    private static int rank(String key) {
        int rank = ORDER.indexOf(new Measure(key));
        return rank < 0 ? ORDER.size() : rank;
    }
}
