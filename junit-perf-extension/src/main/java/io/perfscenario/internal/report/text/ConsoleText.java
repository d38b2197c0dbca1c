package io.perfscenario.internal.report.text;

import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.profile.Cause;
import io.perfscenario.internal.report.CountedCauseText;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.report.Headlines;
import io.perfscenario.internal.report.Phrases;
import io.perfscenario.internal.report.PlainText;
import io.perfscenario.internal.report.ReachText;
import io.perfscenario.internal.result.Result;
import io.perfscenario.internal.result.SideResult;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.MetricSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;

/** A result as text for the console and for a failure message. */
public final class ConsoleText {

    private static final int NAMED_DIFFERENCES = 3;

    private final Result result;
    private final String unit;
    private final List<String> lines = new ArrayList<>();

    private ConsoleText(Result result) {
        this.result = result;
        unit = result.workload().unit();
    }

    /** The result, followed by lines of advice. It is safe to print in any log. */
    public static String of(Result result, List<String> advice) {
        ConsoleText text = new ConsoleText(result);
        text.lines.add(result.headline());
        if (!result.metrics().isEmpty()) {
            text.addFigures();
            text.lines.addAll(ConsoleVariants.lines(result));
        }
        result.reached()
                .filter(met -> !met.isEmpty())
                .ifPresent(met -> text.lines.add("  Meets " + ReachText.some(met, NAMED_DIFFERENCES) + "."));
        result.notes().forEach(note -> text.lines.add("  Note: " + note));
        result.loosened().forEach(note -> text.lines.add("  Loosened: " + note));
        text.lines.addAll(advice);
        return text.lines.stream().map(PlainText::logLine).collect(Collectors.joining("\n"));
    }

    private String reference() {
        return Phrases.reference(result.sides().stream().anyMatch(SideResult::isStored));
    }

    private void addFigures() {
        Optional<Check> worst = result.checks().stream().findFirst();
        String variant = worst.map(Check::variant).orElse(result.sides().get(0).variant());
        Map<String, MetricSummary> metrics = metricsOf(variant);
        Metric metric = worst.map(Check::limit)
                .map(limit -> limit.isRelative() ? limit.metric().comparedAs(result.workload()) : limit.metric())
                .filter(limited -> metrics.containsKey(limited.key()))
                .orElse(result.mainMetric());
        ConsoleTable table = new ConsoleTable();
        if (worst.isPresent() || result.variants().isEmpty()) {
            addSides(table, variant, metric, Objects.requireNonNull(metrics.get(metric.key())));
            worst.filter(check -> check.limit().isRelative() || !isExact(check))
                    .ifPresent(check -> table.add(check.limit().isRelative() ? "ratio" : "interval", observed(check)));
            addOtherMetrics(table, metrics, metric);
        }
        result.checks().stream()
                .skip(1)
                .filter(check -> result.variants().isEmpty() || check.status() != Check.Status.HOLDS)
                .forEach(check -> table.add(
                        check.status().name().toLowerCase(Locale.ROOT),
                        (check.variant().isEmpty() ? "" : check.variant() + ": ")
                                + Headlines.finding(check, unit, reference())));
        lines.addAll(table.lines());
        ConsoleTable counted = new ConsoleTable();
        CountedCauseText.of(result).forEach(line -> counted.add(line.label(), line.text()));
        lines.addAll(counted.lines());
        result.cause().ifPresent(this::addCause);
    }

    private void addSides(ConsoleTable table, String variant, Metric metric, MetricSummary summary) {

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
        result.side(variant, SideResult.Role.REFERENCE)
                .or(() -> result.side(
                        variant,
                        metric.isCounted() || !result.isTimed()
                                ? SideResult.Role.WORK_BASELINE
                                : SideResult.Role.BASELINE))
                .filter(side -> summary.reference().isPresent())
                .ifPresent(side -> table.add(
                        side.isStored() ? "baseline" : "reference",
                        Figures.value(metric, summary.reference().orElseThrow(), unit),
                        detail(metric, summary.reference().orElseThrow()),
                        Figures.count(side.valuesOf(metric).size(), "fork") + ", " + side.build()));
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

    private String observed(Check check) {
        DoubleFunction<String> print = value -> Figures.observed(check.limit(), value, unit);
        return isExact(check) ? print.apply(check.observed().value()) : Figures.estimate(check.observed(), print);
    }

    /** Whether it is a count whose interval is too narrow to show. */
    private boolean isExact(Check check) {
        Limit limit = check.limit();
        return limit.metric().isCounted()
                && Figures.observed(limit, check.observed().low(), unit)
                        .equals(Figures.observed(limit, check.observed().high(), unit));
    }

    private void addOtherMetrics(ConsoleTable table, Map<String, MetricSummary> metrics, Metric shown) {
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
        table.add("per op", String.join(", ", perOperation));
        if (!kinds.isEmpty()) {
            table.add("work", String.join(", ", kinds));
        }
        if (!latencies.isEmpty()) {
            table.add("latency", String.join(", ", latencies));
        }
    }

    private void addCause(Cause cause) {

        boolean compared = cause.reference().filter(costs -> costs.total() > 0).isPresent();
        ConsoleTable table = new ConsoleTable();
        if (!cause.gains().isEmpty()) {
            table.add(
                    Phrases.lead(cause),
                    cause.gains().stream()
                            .map(gain -> Figures.method(gain.method())
                                    + (compared ? " +" : " ")
                                    + String.format(Locale.ROOT, "%,.0f%%", gain.share() * 100))
                            .collect(Collectors.joining(", ")));
        }
        if (!cause.under().isEmpty()) {
            table.add("under", cause.under().stream().map(Figures::method).collect(Collectors.joining(" > ")));
        }
        lines.addAll(table.lines());
    }

    private Map<String, MetricSummary> metricsOf(String variant) {
        return result.variants().stream()
                .filter(candidate -> candidate.name().equals(variant))
                .findFirst()
                .map(Result.VariantResult::metrics)
                .orElse(result.metrics());
    }
}
