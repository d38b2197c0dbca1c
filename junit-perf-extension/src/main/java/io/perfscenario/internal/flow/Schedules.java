package io.perfscenario.internal.flow;

import io.perfscenario.internal.compare.Experiment;
import io.perfscenario.internal.evidence.Timings;
import io.perfscenario.internal.measure.SameCalls;
import io.perfscenario.internal.measure.Schedule;
import io.perfscenario.internal.measure.Warmup;
import io.perfscenario.internal.os.CpuQuota;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.RunSizes;
import io.perfscenario.internal.reach.Changes;
import io.perfscenario.internal.result.Baseline;
import io.perfscenario.internal.stats.CallCounts;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** How long the next fork is to warm up and measure, given those before it. */
record Schedules(Experiment experiment, Timings timings) {
    private static final int PROFILED_REPEATS = 8;

    Schedule timed() {
        Plan plan = experiment.plan();
        boolean probed = baseline().isPresent()
                || experiment.records()
                || plan.inspectsResult()
                || plan.limits()
                        .anyMatch(limit -> !limit.isRelative() && limit.metric().isTimed());
        long callsWanted = plan.limits()
                .mapToLong(limit -> limit.metric().callsNeeded())
                .max()
                .orElse(1);
        // Growth shows neither across runs that hooks reset, nor in time for a warm-up of a given length.
        boolean fromTheStart = plan.hasRunHooks() || plan.sizes().warmups().isPresent();
        return new Schedule(
                plan.sizes(),
                plan.workload(),
                probed,
                callsWanted,
                new SameCalls(fixesIterations() && baseline().isEmpty(), iterations(), calls(), fromTheStart),
                false,
                warmCalls(),
                quotaPeriod());
    }

    /** A rare path might meet a changed class long after the set-up. Any other change needs only one run. */
    Schedule watching(Changes changes) {
        Plan plan = experiment.plan();
        RunSizes oneRun =
                new RunSizes(Optional.of(0), Optional.of(1), plan.sizes().iterations(), Optional.of(1));
        return changes.touchesClassPath() ? timed() : new Schedule(oneRun, plan.workload(), false, 1);
    }

    Schedule profiling() {
        RunSizes given = experiment.plan().sizes();
        Optional<Integer> repeats = given.repeats().or(() -> Optional.of(PROFILED_REPEATS));
        RunSizes longer = new RunSizes(given.warmups(), repeats, given.iterations(), given.forks());
        return new Schedule(longer, experiment.plan().workload(), false, 1);
    }

    /** A check warms up as its baseline's forks did, and other forks as the first round shows. */
    Optional<Long> warmCalls() {
        if (timings.rounds() == 0 || baseline().isPresent()) {
            return baseline().flatMap(Baseline::warmCalls);
        }
        List<Optional<Long>> ofSides = experiment.sides().stream()
                .map(side -> Warmup.warmCalls(timings.forks(side).get(0)))
                .toList();
        return ofSides.contains(Optional.<Long>empty())
                ? Optional.empty()
                : ofSides.stream().flatMap(Optional::stream).max(Comparator.naturalOrder());
    }

    /** The calls that all forks are to make because they grow dearer: the baseline's, or those of a recording's first fork. */
    Optional<CallCounts> calls() {
        return experiment.records()
                ? CallCounts.ifGrowing(
                        timings.forks(experiment.variants().get(0).now()))
                : baseline().flatMap(Baseline::calls);
    }

    /** The calls per thread that every measured run is held to: as many as in the baseline, or in the first fork. */
    Optional<Long> iterations() {
        if (!fixesIterations() || baseline().isPresent()) {
            return experiment.plan().hasRunHooks() ? baseline().flatMap(Baseline::iterations) : Optional.empty();
        }
        return timings.forks(experiment.variants().get(0).now()).stream()
                .findFirst()
                .map(fork -> fork.runs().get(fork.runs().size() - 1))
                .map(run ->
                        Math.max(1, run.calls() / experiment.plan().workload().threads()));
    }

    /**
     * What a run hook resets is paid for once a run, so a call's cost depends on the calls in a run. That matters for a
     * baseline, and where a counter or allocation is compared.
     */
    private boolean fixesIterations() {
        Plan plan = experiment.plan();
        return plan.hasRunHooks()
                && plan.sizes().iterations().isEmpty()
                && !plan.sizes().inTestJvm()
                && (plan.inspectsResult()
                        || experiment.records()
                        || plan.limits()
                                .anyMatch(limit -> limit.isRelative()
                                        && !limit.metric().isTimed()
                                        && !limit.metric().isCounted()));
    }

    /** The period of a quota that the calling threads, with one more for the JVM's own, could use up; or else zero. */
    private Duration quotaPeriod() {
        return experiment
                .quota()
                .filter(quota -> quota.cores() < experiment.plan().workload().threads() + 1)
                .map(CpuQuota::period)
                .orElse(Duration.ZERO);
    }

    private Optional<Baseline> baseline() {
        return experiment.comparison().baseline();
    }
}
