package io.perfscenario.internal.stats;

import io.perfscenario.internal.plan.Limit;
import java.util.Comparator;
import java.util.Optional;

/**
 * One limit, judged.
 *
 * @param variant the variant that it was judged on; empty text if the scenario has none
 * @param observed what the limit's bound was set against: a ratio, or a value if the limit is absolute
 * @param bound the confidence bound that decided it; empty if it is open, or if counted work helped to decide
 */
public record Check(String variant, Limit limit, Interval observed, Status status, Optional<Double> bound) {
    public Check(String variant, Limit limit, Interval observed, Status status) {
        this(variant, limit, observed, status, Optional.empty());
    }

    /** In rising order of severity. */
    public enum Status {
        HOLDS,
        OPEN,
        BROKEN
    }

    /** Broken before open before holding; then the one furthest past, or nearest to, its bound. */
    public static final Comparator<Check> WORST_FIRST = Comparator.comparing(Check::status)
            .thenComparingDouble(check -> check.limit().excess(check.observed().value()))
            .reversed();

    /** Whether it does not hold yet, and its estimate is past the limit. */
    public boolean looksBroken() {
        return status != Status.HOLDS && limit.excess(observed.value()) > 1;
    }

    public Check undecided() {
        return new Check(variant, limit, observed, Status.OPEN);
    }
}
