package io.perfscenario.internal.stats;

import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Judges a scenario's limits, and says when to stop measuring. It looks only at planned numbers of forks: looking after
 * every one would give noise several times as many chances.
 *
 * @param limits for each variant of the samples
 * @param leastForks forks to take before passing, when more are wanted than the limits need
 * @param recording whether the forks will become a baseline, which must be precise enough to make later checks short
 */
public record Judge(List<List<Limit>> limits, int leastForks, boolean recording) {

    private static final List<Integer> LOOKS = List.of(3, 4, 6, 8, 12, 16, 24);
    public static final int MAX_FORKS = 24;

    /** What shared forks did not pass needs so many fresh ones to pass, or a loss would get two chances of early luck. */
    public static final int FORKS_OF_SECOND_TRY = 8;

    static final int MIN_RECORDED_FORKS = 6;

    /** Why measuring ends here, or empty to measure more. */
    public Optional<Stop> stop(Samples samples, Budget budget) {
        int forks = samples.forks();
        if (budget.forks().isPresent()) {
            return forks >= budget.forks().get() ? Optional.of(Stop.GIVEN_FORKS) : Optional.empty();
        }
        if (forks >= MAX_FORKS) {
            return Optional.of(Stop.MAX_FORKS);
        }
        if (budget.isOutOfTime()) {
            return outlastsBudget(samples, budget) ? Optional.empty() : Optional.of(Stop.OUT_OF_TIME);
        }
        boolean mayPass = LOOKS.contains(forks) || mayPassBetweenLooks(samples);
        if (!mayPass && forks != WorkRule.MIN_FORKS) {
            return Optional.empty();
        }
        List<Check> checks = checks(samples, Look.INTERIM);
        boolean decided = anyBroken(checks)
                ? LOOKS.contains(forks) || checks.stream().anyMatch(check -> isBrokenWithWork(samples, check))
                : mayPass && !leaveDoubt(samples, checks);
        return decided ? Optional.of(Stop.DECIDED) : Optional.empty();
    }

    private boolean leaveDoubt(Samples samples, List<Check> checks) {
        return samples.forks() < leastForks
                || (recording && !isPreciseEnough(samples))
                || checks.stream()
                        .anyMatch(check -> check.status() == Check.Status.OPEN
                                && (samples.hasCallsFor(check) || suggestsRegression(samples, check)));
    }

    /** After two forks where a full baseline shows the spread, and after any further one where the work is the same. */
    private boolean mayPassBetweenLooks(Samples samples) {
        boolean hasFullBaseline = !samples.paired()
                && samples.variants().stream()
                        .allMatch(variant -> variant.reference().size() >= MIN_RECORDED_FORKS);
        boolean hasSameWork = samples.variants().stream()
                        .allMatch(variant ->
                                variant.work().filter(WorkChange::isSame).isPresent())
                && limits.stream().flatMap(List::stream).allMatch(Limit::needsReference);
        return (hasFullBaseline && samples.forks() == 2) || (hasSameWork && samples.forks() >= WorkRule.MIN_FORKS);
    }

    private static boolean isBrokenWithWork(Samples samples, Check check) {
        return check.status() == Check.Status.BROKEN
                && samples.variant(check.variant())
                        .flatMap(Samples.Variant::work)
                        .filter(work -> work.repeats() && WorkRule.isPast(check.limit(), work))
                        .isPresent();
    }

    /** Whether to count both sides' work now: if timing leaves the limits open, and a count could decide them. */
    public boolean wantsCount(Samples samples, Budget budget) {
        return samples.forks() >= WorkRule.MIN_FORKS
                && outcome(samples, budget) == Check.Status.OPEN
                && (outcome(samples.with(WorkChange.FAR_MORE), budget) == Check.Status.BROKEN
                        || outcome(samples.with(WorkChange.SAME), budget) == Check.Status.HOLDS);
    }

    /** More work can fail a test, so it must be seen not to be chance. */
    public boolean wantsCountRepeated(Samples samples) {
        return IntStream.range(0, limits.size())
                .anyMatch(i -> samples.variants().get(i).work().stream()
                        .anyMatch(work -> !work.repeats()
                                && limits.get(i).stream().anyMatch(limit -> WorkRule.isPast(limit, work))));
    }

    /** The worst status if measuring ends here, and otherwise open. */
    private Check.Status outcome(Samples samples, Budget budget) {
        return stop(samples, budget)
                .map(why -> checks(samples, why.look()).stream()
                        .map(Check::status)
                        .findFirst()
                        .orElse(Check.Status.HOLDS))
                .orElse(Check.Status.OPEN);
    }

    /**
     * Slower code uses up the budget sooner, which must not save it from failing. So a suspected regression is
     * measured on to the hard cap, and always gets the forks that a failure needs. So do the user's assertions, which
     * are not known yet.
     */
    private boolean outlastsBudget(Samples samples, Budget budget) {
        int forks = samples.forks();
        if ((budget.isAtHardCap() && forks >= Rule.FORKS_TO_FAIL_EARLY) || anyBroken(checks(samples, Look.INTERIM))) {
            return false;
        }
        return forks < Math.min(leastForks, Rule.FORKS_TO_FAIL_AT_LAST)
                || checks(samples, Look.LAST).stream().anyMatch(check -> suggestsRegression(samples, check));
    }

    /** Whether the estimate is past the limit or, where more forks could also pass it, worse than no change. */
    private static boolean suggestsRegression(Samples samples, Check check) {
        Limit limit = check.limit();
        double from =
                limit.isRelative() && samples.hasCallsFor(check) ? Math.min(1, limit.excess(limit.expected())) : 1;
        return check.status() != Check.Status.HOLDS
                && limit.excess(check.observed().value()) > from;
    }

    private static boolean anyBroken(List<Check> checks) {
        return checks.stream().anyMatch(check -> check.status() == Check.Status.BROKEN);
    }

    /** Every limit that there is something to set against, worst first. */
    public List<Check> checks(Samples samples, Look look) {
        List<Check> checks = new ArrayList<>();
        for (int i = 0; i < limits.size(); i++) {
            Samples.Variant variant = samples.variants().get(i);
            limits.get(i)
                    .forEach(limit -> check(samples, variant, limit, look, 0).ifPresent(checks::add));
        }
        checks.sort(Check.WORST_FIRST);
        return checks;
    }

    /** Judges one limit, which shares the risk of a false alarm with the scenario's own and so many others. */
    public Optional<Check> check(Samples samples, Samples.Variant variant, Limit limit, Look look, int otherLimits) {
        int count = otherLimits + limits.stream().mapToInt(List::size).sum();
        return samples.estimate(variant, limit.metric(), limit.basis()).map(estimate -> {
            Check.Status status = status(samples, variant, limit, estimate, look, count);
            return new Check(
                    variant.name(),
                    limit,
                    estimate.interval(),
                    status,
                    Rule.boundFor(status, limit, estimate, look, count));
        });
    }

    private static Check.Status status(
            Samples samples, Samples.Variant variant, Limit limit, Estimate estimate, Look look, int count) {
        if (!limit.isRelative()) {
            double[] values = Samples.values(variant.now(), fork -> fork.get(limit.metric()));
            if ((limit.metric().isCounter() || limit.metric().pattern().isPresent())
                    && Rule.isBrokenByCounts(limit, values, look)) {
                return Check.Status.BROKEN;
            }
            if (isOnTime(samples.workload(), limit, StatUtils.min(values))) {
                return Check.Status.HOLDS;
            }
        }
        Check.Status status = Rule.judge(limit, estimate, samples.forks(), look, count);
        if (status == Check.Status.OPEN && variant.work().isPresent()) {
            status = WorkRule.judge(limit, estimate, variant.work().get(), samples.forks(), count);
        }
        boolean stands = status == Check.Status.BROKEN
                ? !samples.understatesReference(variant, limit)
                : samples.hasCallsFor(variant, limit.metric(), limit.basis());
        return stands ? status : Check.Status.OPEN;
    }

    /** A rate is held or not; with few forks, the spread that is assumed for speeds would leave that open for ever. */
    private static boolean isOnTime(Workload workload, Limit limit, double slowest) {
        return limit.metric().equals(Metric.THROUGHPUT)
                && limit.excess(slowest) <= 1
                && workload.callsPerSecond()
                        .filter(rate -> slowest >= rate * workload.opsPerCall())
                        .isPresent();
    }

    private boolean isPreciseEnough(Samples samples) {
        return samples.forks() >= MIN_RECORDED_FORKS
                && Precision.of(samples, limits).stream().allMatch(Precision::makesChecksShort);
    }

    /**
     * About how many forks would decide an open check, if further ones were like those so far. Empty if eight times as
     * many would not, as when the doubt comes from the machine correction or from the baseline.
     */
    public static Optional<Integer> forksToDecide(Samples samples, Check check) {
        Judge judge = new Judge(List.of(List.of(check.limit())), 1, false);
        return IntStream.of(2, 3, 4, 6, 8)
                .filter(times -> times * samples.forks() >= Rule.FORKS_TO_FAIL_EARLY)
                .mapToObj(times -> samples.extendedTo(times * samples.forks()))
                .filter(more -> more.variant(check.variant())
                        .flatMap(variant -> judge.check(more, variant, check.limit(), Look.LAST, 0))
                        .filter(then -> then.status() != Check.Status.OPEN)
                        .isPresent())
                .map(Samples::forks)
                .findFirst();
    }
}
