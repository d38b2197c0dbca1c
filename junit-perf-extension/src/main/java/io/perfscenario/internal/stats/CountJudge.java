package io.perfscenario.internal.stats;

import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Says when to stop counting. A count that another JVM repeats needs no statistics. Where threads, random data or hash
 * order make counts differ, forks are samples, as they are in timing.
 *
 * @param limits for each variant of the samples
 * @param recording whether the counts will become a baseline
 */
public record CountJudge(List<List<Limit>> limits, boolean recording) {
    /** Counts that differ by less than this share are the same. */
    private static final double REPEATS = 0.001;

    /**
     * Identity hashes can put the entries of a map in another order, and two JVMs can agree on one by luck. So only a
     * limit that is not on work, and is broken by this factor, fails without a third.
     */
    private static final double GROSS = 1.5;

    /** Collisions in a map can feign a rise up to this, so it takes six forks to fail. */
    private static final double SLIGHT = 1.05;

    public static final int FORKS_TO_FAIL = 3;
    private static final int FORKS_FOR_SPREAD = 6;
    private static final int MAX_FORKS = 12;

    /** Why counting ends here, or empty to count more. */
    public Optional<Stop> stop(Samples counts, Budget budget) {
        int forks = counts.forks();
        if (budget.forks().isPresent()) {
            return forks >= budget.forks().get() ? Optional.of(Stop.GIVEN_FORKS) : Optional.empty();
        }
        if (forks > 0 && isDecided(counts)) {
            return Optional.of(Stop.DECIDED);
        }
        if (forks >= MAX_FORKS) {
            return Optional.of(Stop.MAX_FORKS);
        }
        return forks >= FORKS_TO_FAIL && budget.isOutOfTime() ? Optional.of(Stop.OUT_OF_TIME) : Optional.empty();
    }

    private boolean isDecided(Samples counts) {
        int forks = counts.forks();
        List<Check> checks = new Judge(limits, 1, false).checks(counts, Look.INTERIM);
        boolean holds = checks.stream().allMatch(check -> check.status() == Check.Status.HOLDS);
        if (forks == 1) {
            // The reference's count is the repetition.
            return holds
                    && !recording
                    && counts.variants().stream()
                            .allMatch(variant -> !variant.reference().isEmpty()
                                    && repeats(Stream.concat(variant.now().stream(), variant.reference().stream())
                                            .toList()));
        }
        boolean repeats = repeats(counts);
        if (checks.stream().anyMatch(check -> check.status() == Check.Status.BROKEN && isGross(check))) {
            return true;
        }
        if (forks < FORKS_TO_FAIL) {
            return repeats && holds && !recording;
        }
        boolean isLook = forks == FORKS_FOR_SPREAD || (forks == FORKS_TO_FAIL && (repeats || !recording));
        boolean fails = checks.stream()
                .anyMatch(
                        check -> check.status() == Check.Status.BROKEN && (forks > FORKS_TO_FAIL || !isSlight(check)));
        return isLook && (holds || fails);
    }

    private static boolean isSlight(Check check) {
        Limit limit = check.limit();
        return limit.metric().equals(Metric.WORK)
                && limit.excess(check.observed().value()) < SLIGHT;
    }

    private static boolean isGross(Check check) {
        Limit limit = check.limit();
        return !limit.metric().equals(Metric.WORK)
                && Math.min(
                                limit.excess(check.observed().low()),
                                limit.excess(check.observed().high()))
                        > GROSS;
    }

    /** Judges one limit by the same rule as anything else that is not timed; empty if it lacks the other side. */
    public static Optional<Check> check(
            Samples counts, Samples.Variant variant, Limit limit, Stop stop, int otherLimits) {
        return new Judge(List.of(List.of(limit)), 1, false).check(counts, variant, limit, stop.look(), otherLimits);
    }

    /** Whether on each side all forks did the same work. */
    public static boolean repeats(Samples counts) {
        return spread(counts) <= REPEATS;
    }

    /** The most by which two forks of one side differ in work, as a share. */
    public static double spread(Samples counts) {
        return counts.variants().stream()
                .flatMap(variant -> Stream.of(variant.now(), variant.reference()))
                .mapToDouble(side -> spread(side.stream()))
                .max()
                .orElse(0);
    }

    private static boolean repeats(List<ForkValues> forks) {
        return spread(forks.stream()) <= REPEATS;
    }

    private static double spread(Stream<ForkValues> forks) {
        DoubleSummaryStatistics work =
                forks.mapToDouble(fork -> fork.get(Metric.WORK)).summaryStatistics();
        return work.getMax() > 0 ? 1 - work.getMin() / work.getMax() : 0;
    }
}
