package io.perfscenario.internal.plan;

import com.google.gson.annotations.SerializedName;
import java.util.Optional;

/**
 * A bound that a metric must keep.
 *
 * @param bound a ratio, so 0.9 for 90%; for an absolute limit, a value in the metric's own unit
 * @param expected for a relative limit, the ratio that means no change: 1, or one that was accepted
 */
public record Limit(@SerializedName("measure") Metric metric, Basis basis, Kind kind, double bound, double expected) {

    public Limit(Metric metric, Basis basis, Kind kind, double bound) {
        this(metric, basis, kind, bound, 1);
    }

    /** What the metric is set against. */
    public enum Basis {
        REFERENCE,
        FIRST_VARIANT,
        /** In a growth test, whose variants are its sizes. */
        FIRST_SIZE,
        SIZE_BEFORE,
        ABSOLUTE,
        /** The rate that {@code callsPerSecond} asks for. */
        TIMETABLE
    }

    public enum Kind {
        FLOOR,
        CEILING
    }

    public static Limit throughputFloor(Basis basis, double percent) {
        return new Limit(Metric.THROUGHPUT, basis, Kind.FLOOR, percent / 100);
    }

    public boolean needsReference() {
        return basis == Basis.REFERENCE;
    }

    public boolean isRelative() {
        return basis == Basis.REFERENCE || basis == Basis.FIRST_VARIANT || isOnGrowth();
    }

    public boolean isOnGrowth() {
        return basis == Basis.FIRST_SIZE || basis == Basis.SIZE_BEFORE;
    }

    /** A count has the objects that escape analysis removes, so it cannot tell whether an absolute size is kept. */
    public boolean canBeCounted() {
        return metric.isCounted() || metric.isCounter() || (metric.equals(Metric.ALLOCATION) && isRelative());
    }

    /** What takes its place where nothing is timed. A floor of 90% on throughput allows 111% of the work. */
    public Optional<Limit> whenCounting() {
        return metric.equals(Metric.THROUGHPUT) && isRelative()
                ? Optional.of(new Limit(Metric.WORK, basis, Kind.CEILING, 1 / bound, 1 / expected))
                : Optional.of(this).filter(Limit::canBeCounted);
    }

    /** The reverse, for a relative ceiling on work. */
    public Limit whenTiming() {
        return new Limit(Metric.THROUGHPUT, basis, Kind.FLOOR, 1 / bound, 1 / expected);
    }

    public Limit scaledBy(double factor) {
        return new Limit(metric, basis, kind, bound * factor, expected * factor);
    }

    /** How far a value is past the bound, as a factor: above 1 is on the wrong side. */
    public double excess(double value) {
        if (value == bound) {
            return 1;
        }
        return kind == Kind.FLOOR ? bound / value : value / bound;
    }
}
