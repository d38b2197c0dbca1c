package io.perfscenario.replay;

import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.stats.Budget;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.ForkValues;
import io.perfscenario.internal.stats.Judge;
import io.perfscenario.internal.stats.Look;
import io.perfscenario.internal.stats.ProbeReading;
import io.perfscenario.internal.stats.Samples;
import io.perfscenario.internal.stats.Stop;
import io.perfscenario.internal.stats.WorkChange;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.random.RandomGenerator;

/** Feeds the product's own decision code with noise, many times over, under the default floor and budget. */
public final class Replay {
    private static final List<List<Limit>> FLOOR = List.of(List.of(Limit.throughputFloor(Limit.Basis.REFERENCE, 90)));

    private static final Duration BUDGET = Duration.ofMinutes(3);

    /** As for the Derby scan, so that the budget buys 11 pairs. A slower fork takes longer in proportion. */
    private static final double FORK_SECONDS = 8.5;

    /** The most, as a logarithm, by which a changed machine's probe is slower or faster: 35%. */
    private static final double MOST_CHANGE = 0.3;

    private Replay() {}

    /** A baseline is always recorded on a quiet machine. */
    public enum Setup {
        SIDE_BY_SIDE_QUIET(true, Noise.Condition.QUIET),
        SIDE_BY_SIDE_BUSY(true, Noise.Condition.BUSY),
        /** Side by side and quiet: first in forks that other scenarios have used, and then in fresh ones unless it passes. */
        SHARED_QUIET(true, Noise.Condition.QUIET),
        STORED_QUIET(false, Noise.Condition.QUIET),
        STORED_BUSY(false, Noise.Condition.BUSY),
        /** Quiet, but for the whole check at another speed than when it recorded. */
        STORED_OTHER_SPEED(false, Noise.Condition.QUIET);

        private final boolean paired;
        private final Noise.Condition machine;

        Setup(boolean paired, Noise.Condition machine) {
            this.paired = paired;
            this.machine = machine;
        }
    }

    /** Percentages of the trials, and the mean number of forks a side. */
    public record Rates(double fails, double passes, double forks) {}

    /**
     * Code that has this share of its speed left, in this share of its JVMs. Where a count is named, it is what counting
     * would find; the others cannot be counted.
     */
    @SuppressWarnings("ImmutableEnumChecker")
    public enum Change {
        UNCHANGED(1, 1, Optional.empty()),
        TO_95(0.95, 1, Optional.empty()),
        TO_85(0.85, 1, Optional.empty()),
        TO_80(0.8, 1, Optional.empty()),
        HALF_TO_60(0.6, 0.5, Optional.empty()),
        SAME_WORK_UNCHANGED(1, 1, Optional.of(WorkChange.SAME)),
        SAME_WORK_TO_85(0.85, 1, Optional.of(WorkChange.SAME)),
        SAME_WORK_TO_80(0.8, 1, Optional.of(WorkChange.SAME)),
        SAME_WORK_HALF_TO_60(0.6, 0.5, Optional.of(WorkChange.SAME)),
        MORE_WORK_UNCHANGED(1, 1, Optional.of(WorkChange.FAR_MORE)),
        MORE_WORK_TO_95(0.95, 1, Optional.of(WorkChange.FAR_MORE)),
        MORE_WORK_TO_80(0.8, 1, Optional.of(WorkChange.FAR_MORE));

        private final double speed;
        private final double jvms;
        private final Optional<WorkChange> work;

        Change(double speed, double jvms, Optional<WorkChange> work) {
            this.speed = speed;
            this.jvms = jvms;
            this.work = work;
        }

        public boolean isCounted() {
            return work.isPresent();
        }
    }

    /** Each trial records its own baseline if it needs one, and judges every change on the same forks. */
    public static Map<Change, Rates> run(Noise noise, Setup setup, int trials, long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        Map<Change, List<Outcome>> outcomes = new EnumMap<>(Change.class);
        for (int i = 0; i < trials; i++) {
            Noise scenario = noise.scenario(random);
            Trial fresh = new Trial(scenario, setup, random);
            Optional<Trial> shared =
                    setup == Setup.SHARED_QUIET ? Optional.of(new Trial(scenario, setup, random)) : Optional.empty();
            for (Change change : Change.values()) {
                Outcome first =
                        shared.map(trial -> trial.check(change, true)).orElse(new Outcome(Check.Status.OPEN, 0));
                outcomes.computeIfAbsent(change, any -> new ArrayList<>())
                        .add(
                                first.status() == Check.Status.HOLDS
                                        ? first
                                        : fresh.check(change, false).after(first));
            }
        }
        Map<Change, Rates> rates = new EnumMap<>(Change.class);
        outcomes.forEach((change, all) -> rates.put(
                change,
                new Rates(
                        percent(all, Check.Status.BROKEN),
                        percent(all, Check.Status.HOLDS),
                        all.stream().mapToInt(Outcome::forks).average().orElseThrow())));
        return rates;
    }

    private static double percent(List<Outcome> all, Check.Status status) {
        return 100.0 * all.stream().filter(one -> one.status() == status).count() / all.size();
    }

    private record Outcome(Check.Status status, int forks) {
        Outcome after(Outcome earlier) {
            return new Outcome(status, earlier.forks + forks);
        }
    }

    private static final class Trial {
        private final Noise noise;
        private final Setup setup;
        private final RandomGenerator random;
        private final List<ForkValues> baseline = new ArrayList<>();
        private final List<ForkValues> today = new ArrayList<>();
        private final List<ForkValues> beside = new ArrayList<>();
        private final double probeSpeed;
        private final double speed;

        Trial(Noise noise, Setup setup, RandomGenerator random) {
            this.noise = noise;
            this.setup = setup;
            this.random = random;
            probeSpeed = setup == Setup.STORED_OTHER_SPEED ? Math.exp(random.nextDouble(-MOST_CHANGE, MOST_CHANGE)) : 1;
            speed = noise.drift(random) * Math.pow(probeSpeed, noise.sensitivity());
            if (!setup.paired) {
                double drift = noise.drift(random);
                measure(new Judge(FLOOR, 1, true), evidence(baseline, List.of()), Optional.empty(), false, () -> {
                    baseline.add(faster(
                            noise.pair(random, Noise.Condition.QUIET).get(0).values(), drift, 1));
                    return FORK_SECONDS;
                });
            }
        }

        Outcome check(Change change, boolean isShared) {
            List<ForkValues> now = new ArrayList<>();
            List<ForkValues> reference = new ArrayList<>(baseline);
            Samples evidence = evidence(now, reference);
            int leastForks = setup == Setup.SHARED_QUIET && !isShared ? Judge.FORKS_OF_SECOND_TRY : 1;
            return measure(new Judge(FLOOR, leastForks, false), evidence, change.work, isShared, () -> {
                int round = now.size();
                if (round == today.size()) {
                    List<Noise.Fork> pair = noise.pair(random, setup.machine);
                    today.add(pair.get(0).values());
                    if (setup.paired) {
                        beside.add(faster(pair.get(1).values(), speed, probeSpeed));
                    }
                }
                double left = random.nextDouble() < change.jvms ? change.speed : 1;
                now.add(faster(today.get(round), speed * left, probeSpeed));
                if (setup.paired) {
                    reference.add(beside.get(round));
                }
                return FORK_SECONDS / left + (setup.paired ? FORK_SECONDS : 0);
            });
        }

        private Samples evidence(List<ForkValues> now, List<ForkValues> reference) {
            return new Samples(Workload.PLAIN, List.of(new Samples.Variant("", now, reference)), setup.paired);
        }
    }

    /** {@code round} adds to the evidence, and returns the seconds that it took. */
    private static Outcome measure(
            Judge judge, Samples timed, Optional<WorkChange> work, boolean isShared, DoubleSupplier round) {
        Samples evidence = timed;
        Duration spent = Duration.ZERO;
        Optional<Stop> stop = Optional.empty();
        while (stop.isEmpty()) {
            spent = spent.plusMillis(Math.round(1000 * round.getAsDouble()));
            if (isShared
                    && evidence.forks() >= 2
                    && judge.checks(evidence, Look.INTERIM).stream().anyMatch(Check::looksBroken)) {
                return new Outcome(Check.Status.OPEN, evidence.forks());
            }
            Budget budget = new Budget(Optional.empty(), BUDGET, spent);
            if (work.isPresent() && evidence.variants().get(0).work().isEmpty() && judge.wantsCount(evidence, budget)) {
                evidence = evidence.with(work.get());
            }
            stop = judge.stop(evidence, budget);
        }
        Check.Status status = judge.checks(evidence, stop.get().look()).stream()
                .map(Check::status)
                .findFirst()
                .orElse(Check.Status.HOLDS);
        return new Outcome(status, evidence.forks());
    }

    private static ForkValues faster(ForkValues fork, double speed, double probeSpeed) {
        return new ForkValues(
                fork.calls(),
                Map.of(
                        Metric.THROUGHPUT.key(),
                        fork.get(Metric.THROUGHPUT) * speed,
                        Metric.THREAD_CPU_TIME.key(),
                        fork.get(Metric.THREAD_CPU_TIME) / speed),
                fork.probe()
                        .map(probe -> new ProbeReading(
                                probe.probeNanos() / probeSpeed,
                                probe.probeCpuNanos() / probeSpeed,
                                probe.computing(),
                                probe.waiting(),
                                probe.backgroundCpu(),
                                probe.swings())));
    }
}
