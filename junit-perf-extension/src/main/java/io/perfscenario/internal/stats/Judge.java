package io.perfscenario.internal.stats;

import io.perfscenario.internal.model.Check;
import io.perfscenario.internal.model.ForkValues;
import io.perfscenario.internal.model.Limit;
import io.perfscenario.internal.model.Measure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Judges a scenario's limits, and says when to stop measuring. It looks only at planned numbers of forks: looking after
 * every one would give noise several times as many chances.
 *
 * @param limits for each arm of the evidence
 * @param leastForks forks to take before passing, when more are wanted than the limits need
 * @param recording whether the forks will become a baseline, which must be precise enough to make later checks short
 */
public record Judge(List<List<Limit>> limits, int leastForks, boolean recording) {

    private static final List<Integer> LOOKS = List.of(3, 4, 6, 8, 12, 16, 24);
    public static final int MAX_FORKS = 24;

    private static final int MIN_RECORDED_FORKS = 6;

    /** A baseline's standard error should be no more than this share of the distance to its limit. */
    private static final double RECORDED_PRECISION = 0.08;

    /** The look that ends the measuring, or empty to measure more. */
    public Optional<Look> stopsAt(Evidence evidence, boolean outOfBudget) {
        int forks = evidence.forks();
        if (outOfBudget || forks >= MAX_FORKS) {
            return Optional.of(Look.LAST);
        }
        // A full baseline already shows the spread, so two forks can be enough to pass.
        boolean onlyToPass = forks == 2
                && !evidence.paired()
                && evidence.arms().stream().allMatch(arm -> arm.reference().size() >= MIN_RECORDED_FORKS);
        if (!LOOKS.contains(forks) && !onlyToPass) {
            return Optional.empty();
        }
        List<Check> checks = checks(evidence, Look.INTERIM);
        boolean broken = checks.stream().anyMatch(check -> check.status() == Check.Status.BROKEN);
        boolean wantsMore = forks < leastForks
                || (recording && !isPreciseEnough(evidence))
                || checks.stream()
                        .anyMatch(check -> check.status() == Check.Status.OPEN && evidence.hasCallsFor(check));
        return (broken ? !onlyToPass : !wantsMore) ? Optional.of(Look.INTERIM) : Optional.empty();
    }

    /** Every limit that there is something to set against, worst first. */
    public List<Check> checks(Evidence evidence, Look look) {
        List<Check> checks = new ArrayList<>();
        for (int i = 0; i < limits.size(); i++) {
            Evidence.Arm arm = evidence.arms().get(i);
            limits.get(i).forEach(limit -> check(evidence, arm, limit, look, 0).ifPresent(checks::add));
        }
        checks.sort(Check.WORST_FIRST);
        return checks;
    }

    /** Judges one limit, which shares the risk of a false alarm with the scenario's own and so many others. */
    public Optional<Check> check(Evidence evidence, Evidence.Arm arm, Limit limit, Look look, int otherLimits) {
        int count = otherLimits + limits.stream().mapToInt(List::size).sum();
        return evidence.estimate(arm, limit.measure(), limit.basis())
                .map(estimate -> new Check(
                        arm.variant(),
                        limit,
                        estimate.interval(),
                        evidence.hasCallsFor(arm, limit.measure(), limit.basis())
                                ? status(limit, estimate, evidence, look, count)
                                : Check.Status.OPEN));
    }

    private static Check.Status status(Limit limit, Estimate estimate, Evidence evidence, Look look, int count) {
        // A rate is held or not; with few forks, the spread that is assumed for speeds would leave that open for ever.
        boolean onTime = evidence.workload().callsPerSecond().isPresent()
                && limit.measure().equals(Measure.THROUGHPUT)
                && limit.excess(estimate.value()) <= 1
                && evidence.arms().stream()
                        .flatMap(arm -> arm.now().stream())
                        .allMatch(fork -> fork.get(Measure.THROUGHPUT)
                                >= evidence.workload().callsPerSecond().get()
                                        * evidence.workload().opsPerCall());
        return onTime ? Check.Status.HOLDS : Rule.judge(limit, estimate, evidence.forks(), look, count);
    }

    /** Sets the forks against themselves, which shows the error that a check against them would have. */
    private boolean isPreciseEnough(Evidence evidence) {
        for (int i = 0; i < limits.size(); i++) {
            List<ForkValues> forks = evidence.arms().get(i).now();
            Evidence.Arm mirror = new Evidence.Arm("", forks, forks);
            Evidence mirrored = new Evidence(evidence.workload(), List.of(mirror), false);
            for (Limit limit : limits.get(i)) {
                double allowed = Math.hypot(
                        Math.sqrt(2) * RECORDED_PRECISION * Math.log(limit.bound()),
                        Estimates.drift(limit.measure(), Evidence.isWitnessed(forks)));
                if (limit.basis() == Limit.Basis.REFERENCE
                        && mirrored.estimate(mirror, limit.measure(), limit.basis())
                                .filter(estimate -> estimate.standardError() > allowed + 1e-9)
                                .isPresent()) {
                    return false;
                }
            }
        }
        return evidence.forks() >= MIN_RECORDED_FORKS;
    }
}
