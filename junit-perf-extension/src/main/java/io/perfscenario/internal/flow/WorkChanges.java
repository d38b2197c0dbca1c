package io.perfscenario.internal.flow;

import io.perfscenario.internal.measure.TimedFork;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.plan.WorkKind;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.result.Baseline;
import io.perfscenario.internal.stats.ForkValues;
import io.perfscenario.internal.stats.Judge;
import io.perfscenario.internal.stats.Run;
import io.perfscenario.internal.stats.WorkChange;
import io.perfscenario.internal.stats.WorkRule;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Compares each variant's counted work with that of the code that it is timed against, where that can end timing. */
record WorkChanges(Trial trial) {
    /** Counts say too little of a scenario that computes for less than this share of its time. */
    private static final double LEAST_COMPUTING = 0.75;

    /** Putting counters into the JDK takes about this long, and set-up takes half as long again with them. */
    private static final Duration REWRITING = Duration.ofSeconds(1);

    /** A count makes at least three calls, each about seven times slower. */
    private static final int CALL_TIMES = 21;

    Optional<WorkChange> of(TrialVariant variant) {
        List<ForkValues> now = variant.now().countedValues();
        List<ForkValues> reference =
                variant.reference().map(TrialSide::countedValues).orElseGet(() -> recorded(variant));
        return now.isEmpty()
                        || reference.isEmpty()
                        || !trial.counting().uncounted().isEmpty()
                        || !areTelling()
                ? Optional.empty()
                : Optional.of(WorkChange.between(now, reference));
    }

    private static List<ForkValues> recorded(TrialVariant variant) {
        return variant.recorded()
                .flatMap(Baseline.Recorded::work)
                .filter(work -> work.weights() == WorkKind.VERSION)
                .map(Baseline.Work::forks)
                .orElse(List.of());
    }

    /** Counts, if the judge expects that to save time. */
    void countIfWanted(Judge judge) {
        Timing timing = trial.timing();
        Counting counting = trial.counting();
        if (counting.rounds() == 0
                && trial.variants().stream()
                        .allMatch(variant -> variant.reference().isPresent()
                                || !recorded(variant).isEmpty())
                && areTelling()
                && judge.wantsCount(timing.evidence(), timing.budget(), timeToCount())) {
            counting.offerRound(true);
        }
        // More work can fail a test, so it must be seen not to be chance.
        if (counting.rounds() == 1 && trial.variants().stream().anyMatch(variant -> awaitsRepeat(variant, judge))) {
            counting.offerRound(false);
        }
    }

    private boolean awaitsRepeat(TrialVariant variant, Judge judge) {
        List<Limit> limits = judge.limits().get(trial.variants().indexOf(variant));
        return of(variant)
                .filter(work -> !work.repeats() && limits.stream().anyMatch(limit -> WorkRule.isPast(limit, work)))
                .isPresent();
    }

    /** An accepted slowdown becomes a limit, so it needs a precise figure. A count leaves out a group's other members. */
    private boolean areTelling() {
        Workload workload = trial.scenario().plan().workload();
        return !trial.scenario().isIn(Settings.Mode.ACCEPT)
                && workload.companions().isEmpty()
                && (trial.comparison().comparesCode()
                        || trial.comparison().baseline().isPresent())
                && trial.sides().allMatch(side -> computes(runs(side), workload.threads()));
    }

    private static List<Run> runs(TrialSide side) {
        return side.forks().stream()
                .flatMap(fork -> fork.sample().runs().stream())
                .toList();
    }

    static boolean computes(List<Run> runs, int threads) {
        return !runs.isEmpty()
                && runs.stream()
                                .mapToLong(run -> Math.max(run.processCpuNanos(), run.threadCpuNanos())
                                        + Math.max(0, run.queuedNanos()))
                                .sum()
                        >= LEAST_COMPUTING
                                * threads
                                * runs.stream().mapToLong(Run::nanos).sum();
    }

    private Duration timeToCount() {
        Duration startUp = trial.timing().startUp().multipliedBy(3).dividedBy(2);
        return trial.sides()
                .map(side -> side.forks().get(0))
                .map(TimedFork::sample)
                .map(fork -> (long) (CALL_TIMES * fork.runs().get(0).nanosPerCall()))
                .map(startUp.plus(REWRITING)::plusNanos)
                .reduce(Duration.ZERO, Duration::plus);
    }
}
