package io.perfscenario.internal.report.text;

import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.report.CauseText;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.report.Headlines;
import io.perfscenario.internal.report.MetricTables;
import io.perfscenario.internal.report.Phrases;
import io.perfscenario.internal.report.PlainText;
import io.perfscenario.internal.report.ReachText;
import io.perfscenario.internal.report.Reading;
import io.perfscenario.internal.report.Table;
import io.perfscenario.internal.result.Result;
import io.perfscenario.internal.result.SideResult;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.MetricSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A result as text for the console and for a failure message. */
public final class ConsoleText {
    private static final int NAMED_DIFFERENCES = 3;

    private final Result result;
    private final String unit;
    private final ConsoleTable table = new ConsoleTable();

    private ConsoleText(Result result) {
        this.result = result;
        unit = result.workload().unit();
    }

    /** The result, followed by lines of advice. It is safe to print in any log. */
    public static String of(Result result, List<String> advice) {
        List<String> lines = new ArrayList<>(List.of(result.headline()));
        if (!result.metrics().isEmpty()) {
            lines.addAll(new ConsoleText(result).figures());
        }
        lines.addAll(ConsoleTable.lines(CauseText.of(result)));
        for (Table variants : MetricTables.variants(result)) {
            lines.add("");
            lines.addAll(ConsoleTable.lines(variants));
        }
        result.reached()
                .filter(met -> !met.isEmpty())
                .ifPresent(met -> lines.add("  Meets " + ReachText.some(met, NAMED_DIFFERENCES) + "."));
        result.notes().forEach(note -> lines.add("  Note: " + note));
        result.loosened().forEach(note -> lines.add("  Loosened: " + note));
        lines.addAll(advice);
        return lines.stream().map(PlainText::logLine).collect(Collectors.joining("\n"));
    }

    /** The worst check in detail, and a line for each of the others. */
    private List<String> figures() {
        Optional<Check> worst = result.checks().stream().findFirst();
        if (worst.isPresent() || result.variants().isEmpty()) {
            String name = worst.map(Check::variant).orElse("");
            Result.VariantResult variant = result.variant(name);
            Metric limited = result.metricOf(worst);
            Metric metric = variant.summary(limited).isPresent() ? limited : result.mainMetric();
            addSides(name, metric, variant.summary(metric).orElseThrow());
            worst.map(check -> Reading.of(result, check)).ifPresent(this::addObserved);
            addOtherMetrics(variant.metrics(), metric);
        }
        String reference = Phrases.reference(result.sides().stream().anyMatch(SideResult::isStored));
        result.checks().stream()
                .skip(1)
                .filter(check -> result.variants().isEmpty() || check.status() != Check.Status.HOLDS)
                .forEach(check -> table.add(
                        check.status().name().toLowerCase(Locale.ROOT),
                        (check.variant().isEmpty() ? "" : check.variant() + ": ")
                                + Headlines.finding(
                                        check,
                                        result.workload(),
                                        reference,
                                        result.variant(check.variant())
                                                .summary(check.limit().metric()))));
        return table.lines();
    }

    private void addSides(String variant, Metric metric, MetricSummary summary) {
        String change = summary.reference()
                .map(old -> cost(metric, summary.value()) - cost(metric, old))
                .filter(difference -> Math.abs(difference) > cost(metric, summary.value()) / 10_000)
                .map(difference -> " (" + (difference >= 0 ? "+" : "") + costText(metric, difference) + ")")
                .orElse("");
        table.add(
                "now",
                Figures.value(metric, summary.value(), unit),
                detail(metric, summary.value()) + change,
                Figures.count(metric.isCounted() ? summary.count() : result.forks(), "fork"));
        boolean ofWork = metric.isCounted() || !result.hasTimings();
        Optional<SideResult> other = result.side(variant, SideResult.Role.REFERENCE)
                .or(() -> result.side(variant, ofWork ? SideResult.Role.WORK_BASELINE : SideResult.Role.BASELINE));
        if (other.isPresent() && summary.reference().isPresent()) {
            table.add(
                    other.get().isStored() ? "baseline" : "reference",
                    Figures.value(metric, summary.reference().get(), unit),
                    detail(metric, summary.reference().get()),
                    Figures.count(other.get().valuesOf(metric).size(), "fork") + ", "
                            + other.get().build());
        }
    }

    /** Throughput is also shown as the time of a call, in which a difference is easier to read. */
    private double cost(Metric metric, double value) {
        Workload workload = result.workload();
        return metric.equals(Metric.THROUGHPUT) ? 1e9 * workload.opsPerCall() * workload.threads() / value : value;
    }

    private String costText(Metric metric, double cost) {
        return metric.equals(Metric.THROUGHPUT) ? Figures.time(cost) : Figures.value(metric, cost, unit);
    }

    private String detail(Metric metric, double value) {
        if (!metric.equals(Metric.THROUGHPUT)) {
            return metric.label() + (metric.isLatency() ? "" : " per op");
        }
        boolean paced = result.workload().callsPerSecond().isPresent();
        return Figures.time(cost(metric, value)) + (paced ? " between calls" : "/call");
    }

    private void addObserved(Reading reading) {
        if (reading.relative() || !reading.certainty().isEmpty()) {
            table.add(
                    reading.relative() ? "ratio" : "estimate",
                    reading.estimate() + (reading.certainty().isEmpty() ? "" : " (" + reading.certainty() + ")"));
        }
    }

    private void addOtherMetrics(Map<String, MetricSummary> metrics, Metric shown) {
        List<String> perOperation = new ArrayList<>();
        List<String> latencies = new ArrayList<>();
        List<String> kinds = new ArrayList<>();
        metrics.forEach((key, summary) -> {
            Metric metric = Metric.withKey(key);
            String value = Figures.value(metric, summary.value(), unit);
            if (metric.isLatency()) {
                latencies.add(metric.label().replace(" latency", " ") + value);
            } else if (metric.equals(Metric.THROUGHPUT)) {
                if (!metric.equals(shown)) {
                    table.add("throughput", value);
                }
            } else if (metric.isKindOfWork()) {
                if (summary.value() > 0 && shown.equals(Metric.WORK)) {
                    kinds.add(value + " " + metric.label());
                }
            } else if (!metric.equals(Metric.GC_COUNT) && !(metric.equals(Metric.GC_TIME) && summary.value() == 0)) {
                perOperation.add(metric.label().replace("CPU time", "CPU").replace("GC time", "GC") + " " + value);
            }
        });
        if (!perOperation.isEmpty()) {
            table.add("per op", String.join(", ", perOperation));
        }
        if (!kinds.isEmpty()) {
            table.add("work", String.join(", ", kinds));
        }
        if (!latencies.isEmpty()) {
            table.add("latency", String.join(", ", latencies));
        }
    }
}
