package io.perfscenario.internal.report;

import io.perfscenario.internal.model.Cause;
import io.perfscenario.internal.model.Check;
import io.perfscenario.internal.model.Interval;
import io.perfscenario.internal.model.Limit;
import io.perfscenario.internal.model.Measure;
import io.perfscenario.internal.model.MetricResult;
import io.perfscenario.internal.model.Result;
import io.perfscenario.internal.model.SideResult;
import io.perfscenario.internal.model.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** A result as text for the console and for a failure message. */
public final class ConsoleText {
    /** What a relative limit was set against, as in "56% of <i>its baseline</i> throughput". */
    public static final String BASELINE = "its baseline";

    public static final String REFERENCE = "the reference's";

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
            text.lines.addAll(new ConsoleVariants(result).lines());
        }
        result.notes().forEach(note -> text.lines.add("  Note: " + note));
        result.loosened().forEach(note -> text.lines.add("  Loosened: " + note));
        text.lines.addAll(advice);
        return text.lines.stream().map(PlainText::logLine).collect(Collectors.joining("\n"));
    }

    private String reference() {
        return result.sides().stream().anyMatch(side -> side.role() == SideResult.Role.BASELINE) ? BASELINE : REFERENCE;
    }

    private void addFigures() {
        Optional<Check> worst = result.checks().stream().findFirst();
        String variant = worst.map(Check::variant).orElse(result.sides().get(0).variant());
        Map<String, MetricResult> metrics = metricsOf(variant);
        Measure measure = worst.map(check -> check.limit().measure())
                .filter(limited -> metrics.containsKey(limited.key()))
                .orElse(Measure.THROUGHPUT);
        ConsoleTable table = new ConsoleTable();
        if (worst.isPresent() || result.variants().isEmpty()) {
            addSides(table, variant, measure, Objects.requireNonNull(metrics.get(measure.key())));
            worst.ifPresent(check -> table.add(check.limit().isRelative() ? "ratio" : "interval", observed(check)));
            addOtherMetrics(table, metrics, measure);
        }
        result.checks().stream()
                .skip(1)
                .filter(check -> result.variants().isEmpty() || check.status() != Check.Status.HOLDS)
                .forEach(check -> table.add(
                        check.status().name().toLowerCase(Locale.ROOT),
                        (check.variant().isEmpty() ? "" : check.variant() + ": ")
                                + ConsoleHeadlines.finding(check, unit, reference())));
        lines.addAll(table.lines());
        result.cause().ifPresent(this::addCause);
    }

    private void addSides(ConsoleTable table, String variant, Measure measure, MetricResult metric) {
        Optional<SideResult> other = result.sides().stream()
                .filter(side -> side.variant().equals(variant) && side.role() != SideResult.Role.NOW)
                .findFirst()
                .filter(side -> metric.reference().isPresent());
        String change = metric.reference()
                .map(old -> cost(measure, metric.value()) - cost(measure, old))
                .filter(difference -> Math.abs(difference) > cost(measure, metric.value()) / 10_000)
                .map(difference -> " (" + (difference >= 0 ? "+" : "") + costText(measure, difference) + ")")
                .orElse("");
        table.add(
                "now",
                Figures.value(measure, metric.value(), unit),
                second(measure, metric.value()) + change,
                Figures.count(result.forks(), "fork"));
        other.ifPresent(side -> table.add(
                side.role() == SideResult.Role.BASELINE ? "baseline" : "reference",
                Figures.value(measure, metric.reference().orElseThrow(), unit),
                second(measure, metric.reference().orElseThrow()),
                Figures.count(side.values().size(), "fork") + ", " + side.build()));
    }

    /** Throughput is also shown as the time of a call, which is what changes add to. */
    private double cost(Measure measure, double value) {
        Workload workload = result.workload();
        return measure.equals(Measure.THROUGHPUT) ? 1e9 * workload.opsPerCall() * workload.threads() / value : value;
    }

    private String costText(Measure measure, double cost) {
        return measure.equals(Measure.THROUGHPUT) ? Figures.time(cost) : Figures.value(measure, cost, unit);
    }

    private String second(Measure measure, double value) {
        if (!measure.equals(Measure.THROUGHPUT)) {
            return measure.label() + (measure.isLatency() ? "" : " per op");
        }
        boolean paced = result.workload().callsPerSecond().isPresent();
        return Figures.time(cost(measure, value)) + (paced ? " between calls" : "/call");
    }

    private String observed(Check check) {
        Interval seen = check.observed();
        Limit limit = check.limit();
        return Figures.observed(limit, seen.value(), unit) + " (99% interval "
                + Figures.observed(limit, seen.low(), unit) + " to " + Figures.observed(limit, seen.high(), unit) + ")";
    }

    private void addOtherMetrics(ConsoleTable table, Map<String, MetricResult> metrics, Measure shown) {
        List<String> perOperation = new ArrayList<>();
        List<String> latencies = new ArrayList<>();
        metrics.forEach((key, metric) -> {
            Measure measure = new Measure(key);
            String value = Figures.value(measure, metric.value(), unit);
            if (measure.isLatency()) {
                latencies.add(measure.label().replace(" latency", " ") + value);
            } else if (measure.equals(Measure.THROUGHPUT)) {
                if (!measure.equals(shown)) {
                    table.add("throughput", value);
                }
            } else if (!measure.equals(Measure.GC_COUNT) && !(measure.equals(Measure.GC_TIME) && metric.value() == 0)) {
                perOperation.add(measure.label().replace(" time", "") + " " + value);
            }
        });
        table.add("per op", String.join(", ", perOperation));
        if (!latencies.isEmpty()) {
            table.add("latency", String.join(", ", latencies));
        }
    }

    private void addCause(Cause cause) {
        boolean time = cause.dimension() == Measure.Dimension.TIME;
        boolean compared = cause.reference().filter(costs -> costs.total() > 0).isPresent();
        ConsoleTable table = new ConsoleTable();
        if (!cause.gains().isEmpty()) {
            table.add(
                    (cause.reference().isPresent() ? "more " : "most ") + (time ? "time in" : "allocation in"),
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

    private Map<String, MetricResult> metricsOf(String variant) {
        return result.variants().stream()
                .filter(candidate -> candidate.name().equals(variant))
                .findFirst()
                .map(Result.VariantResult::metrics)
                .orElse(result.metrics());
    }
}
