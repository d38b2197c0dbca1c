package io.perfscenario.internal.flow;

import io.perfscenario.internal.compare.Scenario;
import io.perfscenario.internal.fork.worker.LocalWorker;
import io.perfscenario.internal.measure.ForkLauncher;
import io.perfscenario.internal.measure.SameCalls;
import io.perfscenario.internal.measure.Schedule;
import io.perfscenario.internal.measure.Side;
import io.perfscenario.internal.measure.TimedFork;
import io.perfscenario.internal.measure.Warmup;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.RunSizes;
import io.perfscenario.internal.result.Baseline;
import io.perfscenario.internal.stats.Budget;
import io.perfscenario.internal.stats.CallCounts;
import io.perfscenario.internal.stats.ForkSample;
import io.perfscenario.internal.stats.Judge;
import io.perfscenario.internal.stats.Run;
import io.perfscenario.internal.stats.Samples;
import java.time.Duration;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The timed forks of a trial so far. A round is one fork of each side. */
final class Timing {
    /** For a table, a health check or the user's own assertions, which no limit tells when to stop. */
    private static final int FORKS_FOR_FIGURES = 6;

    private final Trial trial;
    private final Scenario scenario;
    private final Plan plan;
    private final Comparison comparison;
    private final MachineUse machine;
    private Optional<Long> iterations = Optional.empty();
    private int rounds;
    private Duration spent = Duration.ZERO;
    private Duration startUp = Duration.ZERO;

    Timing(Trial trial) {
        this.trial = trial;
        scenario = trial.scenario();
        plan = scenario.plan();
        comparison = trial.comparison();
        machine = new MachineUse(scenario);
    }

    /** Settles what all rounds must have in common. */
    void prepare() {
        iterations = calibrate();
        if (plan.inspectsResult()
                || plan.hasVariants()
                || plan.limits().anyMatch(limit -> limit.metric().isTimed())) {
            trial.forks()
                    .checkPausesOf(trial.variants().stream()
                            .map(variant -> variant.now().side())
                            .toList());
        }
    }

    void addRound() {
        machine.exclusively(this::timeRound);
    }

    MachineUse machine() {
        return machine;
    }

    private void timeRound() {
        long start = System.nanoTime();
        Schedule schedule = schedule();
        if (plan.counts().inTestJvm()) {
            try (LocalWorker worker = scenario.code().worker(plan.workload())) {
                trial.variants().get(0).now().forks().add(ForkLauncher.inThisJvm(worker, schedule));
            }
        } else {
            Map<Side, TimedFork> round =
                    trial.forks().round(trial.sides().map(TrialSide::side).toList(), schedule, rounds == 0);
            trial.sides().forEach(side -> side.forks().add(Objects.requireNonNull(round.get(side.side()))));
        }
        rounds++;
        Duration took = Duration.ofNanos(System.nanoTime() - start);
        spent = spent.plus(took);
        long inRuns = trial.sides()
                .map(side -> side.forks().get(rounds - 1).sample())
                .flatMap(fork -> Stream.concat(fork.warmups().stream(), fork.runs().stream()))
                .mapToLong(Run::nanos)
                .sum();
        startUp = Duration.ofNanos(Math.max(0, took.toNanos() - inRuns));
    }

    /** Adds an earlier run's forks of each side, after the first round of this one. */
    void addRounds(List<List<ForkSample>> earlier, Duration took) {
        Iterator<List<ForkSample>> samples = earlier.iterator();
        for (TrialSide side : trial.sides().toList()) {
            samples.next().forEach(sample -> side.forks().add(new TimedFork(sample, side.jvm(), Map.of(), false)));
        }
        rounds += earlier.get(0).size();
        spent = spent.plus(took);
    }

    /** The time of the latest round that went into none of its runs. */
    Duration startUp() {
        return startUp;
    }

    void printRound() {
        scenario.module().print(ProgressText.round(scenario.name(), evidence()));
    }

    int rounds() {
        return rounds;
    }

    Schedule schedule() {
        boolean probed = comparison.baseline().isPresent()
                || trial.records()
                || plan.inspectsResult()
                || plan.limits()
                        .anyMatch(limit -> !limit.isRelative() && limit.metric().isTimed());
        long callsWanted = plan.limits()
                .mapToLong(limit -> limit.metric().callsNeeded())
                .max()
                .orElse(1);
        // Growth shows neither across runs that hooks reset, nor in time for a warm-up of a given length.
        boolean fromTheStart = plan.hasRunHooks() || plan.counts().warmups().isPresent();
        SameCalls sameCalls = new SameCalls(iterations, calls(), fromTheStart);
        return new Schedule(
                plan.counts(),
                plan.workload(),
                probed,
                callsWanted,
                sameCalls,
                false,
                warmCalls(),
                machine.quotaPeriod());
    }

    /** A check warms up as its baseline's forks did, and other forks as the first round shows. */
    Optional<Long> warmCalls() {
        Optional<Baseline> baseline = comparison.baseline();
        if (rounds == 0 || baseline.isPresent()) {
            return baseline.flatMap(Baseline::warmCalls);
        }
        List<Optional<Long>> ofSides = trial.sides()
                .map(side -> Warmup.warmCalls(side.forks().get(0).sample()))
                .toList();
        return ofSides.contains(Optional.<Long>empty())
                ? Optional.empty()
                : ofSides.stream().flatMap(Optional::stream).max(Comparator.naturalOrder());
    }

    /** The calls that all forks are to make because they grow dearer: the baseline's, or those of a recording's first fork. */
    Optional<CallCounts> calls() {
        return trial.records()
                ? CallCounts.ifGrowing(trial.variants().get(0).now().forks().stream()
                        .map(TimedFork::sample)
                        .toList())
                : comparison.baseline().flatMap(Baseline::calls);
    }

    /**
     * What a run hook resets is paid for once a run, so a call's cost depends on the calls in a run. For a
     * baseline, or where a count is judged, all forks make as many as the baseline's did, or as an extra fork finds.
     */
    private Optional<Long> calibrate() {
        boolean matters = plan.hasRunHooks()
                && plan.counts().iterations().isEmpty()
                && !plan.counts().inTestJvm()
                && (plan.inspectsResult()
                        || trial.records()
                        || comparison.baseline().isPresent()
                        || plan.limits()
                                .anyMatch(limit -> limit.isRelative()
                                        && !limit.metric().isTimed()
                                        && !limit.metric().isCounted()));
        if (!matters || comparison.baseline().isPresent()) {
            return comparison.baseline().filter(any -> matters).flatMap(Baseline::iterations);
        }
        scenario.module().print(ProgressText.calibrating(scenario.name()));
        RunSizes oneRun = new RunSizes(plan.counts().warmups(), Optional.of(1), Optional.empty(), Optional.empty());
        List<Side> first = List.of(trial.variants().get(0).now().side());
        return machine
                .getExclusively(
                        () -> trial.forks().round(first, new Schedule(oneRun, plan.workload(), false, 1), false))
                .values()
                .stream()
                .map(fork -> Math.max(
                        1, fork.sample().runs().get(0).calls() / plan.workload().threads()))
                .findFirst();
    }

    Judge judge(List<List<Limit>> limits) {
        boolean figuresWanted = comparison.isHealthCheck() || plan.hasVariants() || plan.inspectsResult();
        return new Judge(limits, figuresWanted ? FORKS_FOR_FIGURES : 1, trial.records());
    }

    Samples evidence() {
        return new Samples(
                plan.workload(),
                trial.variants().stream()
                        .map(variant -> variant.evidence(plan.workload()).with(new WorkChanges(trial).of(variant)))
                        .toList(),
                comparison.reference().isPresent());
    }

    Budget budget() {
        return new Budget(plan.counts().forks(), plan.budget(), spent);
    }

    /** The calls per thread that every measured run was held to, though the user gave no count. */
    Optional<Long> iterations() {
        return iterations;
    }
}
