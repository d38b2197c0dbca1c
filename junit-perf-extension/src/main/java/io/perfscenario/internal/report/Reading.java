package io.perfscenario.internal.report;

import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.Interval;
import io.perfscenario.internal.stats.MetricSummary;
import java.util.Locale;
import java.util.Optional;

/**
 * A metric as a table shows it: the change, how sure that is, and the limit.
 *
 * @param observed a ratio, unless the limit is absolute
 * @param variant empty text if the scenario has none
 */
public record Reading(Metric metric, Interval observed, Optional<Limit> limit, String variant, String unit) {
    /** A baseline that is this far behind would hide a later loss. */
    private static final double CLEAR_GAIN = 1.1;

    public static boolean isClearGain(Check check) {
        return check.limit().needsReference()
                && (check.limit().kind() == Limit.Kind.FLOOR
                        ? check.observed().low() > CLEAR_GAIN
                        : check.observed().high() < 1 / CLEAR_GAIN);
    }

    public static Reading of(Check check, String unit) {
        return new Reading(check.limit().metric(), check.observed(), Optional.of(check.limit()), check.variant(), unit);
    }

    static Optional<Interval> ratioOf(MetricSummary summary) {
        return summary.ratio()
                .map(ratio -> new Interval(
                        ratio,
                        summary.ratioLow().orElse(ratio),
                        summary.ratioHigh().orElse(ratio)));
    }

    /** A ratio as a change: {@code −44%}, {@code +2.5%}, or {@code ×12} once a percentage is hard to read. */
    static String change(double ratio) {
        if (ratio >= 3) {
            return ratio >= 1000 ? "over ×1,000" : "×" + Figures.number(ratio);
        }
        double size = Math.abs(ratio - 1) * 100;
        if (size < 0.05) {
            return "±0%";
        }
        boolean fine = size < 15 || (ratio > 0 && ratio < 0.01);
        return (ratio < 1 ? "−" : "+") + String.format(Locale.ROOT, fine ? "%.1f%%" : "%.0f%%", size);
    }

    public boolean relative() {
        return limit.map(Limit::isRelative).orElse(true);
    }

    /** The change, or under an absolute limit the value itself. */
    public String figure() {
        return relative() ? change(observed.value()) : shown(observed.value());
    }

    public String label() {
        return metric.label();
    }

    public String estimate() {
        return shown(observed.value());
    }

    /** The interval in the terms of {@link #observed}; empty text for an exact figure. */
    public String interval() {
        return Figures.rangeUnlessExact(observed, this::shown);
    }

    /** The interval in the terms of {@link #figure}. */
    public String figureInterval() {
        return relative() ? Figures.rangeUnlessExact(observed, Reading::change) : interval();
    }

    /** The limit in the terms of {@link #figure}. */
    public String figureBound() {
        return limit.filter(Limit::isRelative)
                .map(set -> change(set.bound()).replace(".0%", "%") + basis(set))
                .orElseGet(this::bound);
    }

    private static String basis(Limit limit) {
        return switch (limit.basis()) {
            case FIRST_VARIANT -> " of first";
            case FIRST_SIZE -> " the first size";
            case SIZE_BEFORE -> " the size before";
            case REFERENCE, ABSOLUTE, TIMETABLE -> "";
        };
    }

    String bound() {
        return limit.map(set -> (set.kind() == Limit.Kind.FLOOR ? "≥ " : "≤ ") + Figures.bound(set, unit) + basis(set))
                .orElse("none");
    }

    /** Larger is worse. Without a limit the metric is throughput. */
    double severity() {
        return limit.map(set -> set.excess(observed.value())).orElse(-observed.value());
    }

    /** A value in the terms of {@link #observed}. */
    public String shown(double value) {
        return limit.map(set -> Figures.observed(set, value, unit)).orElseGet(() -> Figures.percent(value));
    }
}
