package io.perfscenario.internal.report;

import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.result.Result;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.Interval;
import io.perfscenario.internal.stats.MetricSummary;
import java.util.Optional;
import java.util.function.DoubleFunction;

/**
 * A metric as a table shows it: its share of the reference's, how sure that is, and the limit.
 *
 * @param observed a ratio, unless the limit is absolute. Once a limit is decided, it reaches only to the bound that did that
 * @param certainty that range in words, or empty text
 * @param variant empty text if the scenario has none
 */
public record Reading(
        Metric metric, Interval observed, String certainty, Optional<Limit> limit, String variant, String unit) {
    /** A baseline that is this far behind would hide a later loss. */
    private static final double CLEAR_GAIN = 1.1;

    public static boolean isClearGain(Check check) {
        return check.limit().needsReference()
                && (check.limit().kind() == Limit.Kind.FLOOR
                        ? check.observed().low() > CLEAR_GAIN
                        : check.observed().high() < 1 / CLEAR_GAIN);
    }

    /** Counted work decides a limit on time that no bound has. */
    public static Reading of(Result result, Check check) {
        String unit = result.workload().unit();
        Optional<Double> work =
                result.variant(check.variant()).summary(Metric.WORK).flatMap(MetricSummary::ratio);
        Limit limit = check.limit();
        DoubleFunction<String> print = value -> Figures.observed(limit, value, unit);
        Interval range = check.observed();
        String certainty = Figures.rangeUnlessExact(range, print);
        if (check.status() != Check.Status.OPEN && !certainty.isEmpty()) {
            double bound = check.bound().orElse(range.value());
            certainty = check.bound()
                    .map(found ->
                            print.apply(found) + (check.status() == Check.Status.HOLDS ? " at worst" : " at best"))
                    .or(() -> work.filter(ratio -> limit.metric().isTimed())
                            .map(ratio -> "with " + Figures.percent(ratio) + " of the work"))
                    .orElse("");
            range = new Interval(range.value(), Math.min(bound, range.value()), Math.max(bound, range.value()));
        }
        return new Reading(limit.metric(), range, certainty, Optional.of(limit), check.variant(), unit);
    }

    static Optional<Interval> ratioOf(MetricSummary summary) {
        return summary.ratio()
                .map(ratio -> new Interval(
                        ratio,
                        summary.ratioLow().orElse(ratio),
                        summary.ratioHigh().orElse(ratio)));
    }

    public boolean relative() {
        return limit.map(Limit::isRelative).orElse(true);
    }

    public String label() {
        return metric.label();
    }

    public String estimate() {
        return limit.map(set -> Figures.observed(set, observed.value(), unit))
                .orElseGet(() -> Figures.percent(observed.value()));
    }

    private static String basis(Limit limit) {
        return switch (limit.basis()) {
            case FIRST_VARIANT -> " of first";
            case FIRST_SIZE -> " the first size";
            case SIZE_BEFORE -> " the size before";
            case REFERENCE, ABSOLUTE, TIMETABLE -> "";
        };
    }

    public String bound() {
        return limit.map(set -> (set.kind() == Limit.Kind.FLOOR ? "≥ " : "≤ ") + Figures.bound(set, unit) + basis(set))
                .orElse("none");
    }

    /** Larger is worse. Without a limit the metric is throughput. */
    double severity() {
        return limit.map(set -> set.excess(observed.value())).orElse(-observed.value());
    }
}
