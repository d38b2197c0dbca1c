package io.perfscenario.internal.stats;

import io.perfscenario.internal.plan.Limit;
import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.math3.stat.StatUtils;

/** Decides one limit. The chance of a false alarm is shared out among all the limits of a scenario. */
public final class Rule {
    private static final double EARLY_FAIL_RISK = 0.005;
    private static final double EARLY_PASS_RISK = 0.01;
    private static final double LAST_FAIL_RISK = 0.001;
    private static final double LAST_PASS_RISK = 0.05;

    /**
     * JVMs can settle at two levels of speed, and a few in a row at the slow one look just like a regression. So a timed
     * measure fails early only with this many forks, or when it is past its limit by more than such levels differ.
     */
    static final int FORKS_TO_FAIL_EARLY = 6;

    static final int FORKS_TO_FAIL_AT_LAST = 3;
    private static final double GROSS = 2;

    /** Absorbs rounding, so that a value exactly on its bound holds. */
    private static final double ON_THE_BOUND = 1 + 1e-7;

    private Rule() {}

    public static Check.Status judge(Limit limit, Estimate estimate, int forks, Look look, int limits) {
        if (isBroken(limit, estimate, forks, look, limits)) {
            return Check.Status.BROKEN;
        }
        return boundFor(Check.Status.HOLDS, limit, estimate, look, limits).isPresent()
                ? Check.Status.HOLDS
                : Check.Status.OPEN;
    }

    /** The confidence bound that shows this status, if it does. */
    static Optional<Double> boundFor(Check.Status status, Limit limit, Estimate estimate, Look look, int limits) {
        return switch (status) {
            case HOLDS ->
                Optional.of(estimate.worst(limit, look == Look.INTERIM ? EARLY_PASS_RISK : LAST_PASS_RISK))
                        .filter(worst -> limit.excess(worst) <= ON_THE_BOUND);
            case BROKEN ->
                Optional.of(estimate.best(limit, EARLY_FAIL_RISK / limits))
                        .filter(best -> limit.excess(best) > ON_THE_BOUND);
            case OPEN -> Optional.empty();
        };
    }

    private static boolean isBroken(Limit limit, Estimate estimate, int forks, Look look, int limits) {
        boolean isPast =
                boundFor(Check.Status.BROKEN, limit, estimate, look, limits).isPresent();
        int forksNeeded = switch (look) {
            case INTERIM -> FORKS_TO_FAIL_EARLY;
            case LAST -> FORKS_TO_FAIL_AT_LAST;
            case ONLY -> 1;
        };
        if (limit.metric().isTimed() && forks < forksNeeded) {
            return isPast && limit.excess(estimate.best(limit, 0.5)) > GROSS;
        }
        if (isPast) {
            return true;
        }
        // With no more forks to come, it is enough that the estimate is past the limit and the change is surely real.
        Limit unchanged = new Limit(limit.metric(), limit.basis(), limit.kind(), limit.expected());
        return look != Look.INTERIM
                && limit.isRelative()
                && limit.excess(limit.expected()) < 1
                && limit.excess(estimate.best(limit, 0.5)) > ON_THE_BOUND
                && unchanged.excess(estimate.best(limit, LAST_FAIL_RISK / limits)) > ON_THE_BOUND;
    }

    /**
     * Counts are exact, so no noise explains one that is past an absolute limit. Before the last look it may still
     * average out, but not if the other forks are exactly on the bound, as under a ceiling of zero.
     */
    static boolean isBrokenByCounts(Limit limit, double[] counts, Look look) {
        double[] excess = Arrays.stream(counts).map(limit::excess).toArray();
        if (look != Look.INTERIM) {
            return limit.excess(StatUtils.mean(counts)) > ON_THE_BOUND || isBrokenByCounts(limit, counts, Look.INTERIM);
        }
        return StatUtils.max(excess) > ON_THE_BOUND && Math.abs(StatUtils.min(excess) - 1) <= ON_THE_BOUND - 1;
    }

    /** The smallest loss of throughput, as a share, that so many pairs with this spread catch nine times in ten. */
    public static double smallestCaught(double spreadOfPairs, int pairs) {
        return 1 - Math.exp(-detectable(spreadOfPairs / Math.sqrt(pairs), Math.max(2, pairs - 1)));
    }

    /** The smallest change, as a logarithm, that the last look tells from no change nine times in ten. */
    static double detectable(double standardError, int degrees) {
        return (Estimate.t(degrees, LAST_FAIL_RISK) + Estimate.t(degrees, 0.1)) * standardError;
    }
}
