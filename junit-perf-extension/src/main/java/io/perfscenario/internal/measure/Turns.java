package io.perfscenario.internal.measure;

import io.perfscenario.internal.protocol.UserFailure;
import io.perfscenario.internal.protocol.Worker;
import io.perfscenario.internal.stats.CallCounts;
import io.perfscenario.internal.stats.ForkSample;
import io.perfscenario.internal.stats.ProbeSample;
import io.perfscenario.internal.stats.Run;
import io.perfscenario.internal.stats.Span;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** The measuring engine: live workers warm up and then measure, taking short turns in random order. */
public final class Turns {
    private static final long MAX_WARMUP_NANOS = TimeUnit.SECONDS.toNanos(15);
    private static final long MAX_WARMUP_WITH_HOOKS_NANOS = TimeUnit.SECONDS.toNanos(20);
    private static final int MAX_WARMUP_RUNS = 300;
    private static final long MAX_EXTENSION_NANOS = TimeUnit.SECONDS.toNanos(12);
    private static final int MAX_EXTENDED_RUNS = 100;
    private static final long MIN_PROBE_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
    private static final long MAX_PROBE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final int TIME_PER_PROBE_TIME = 5;

    /** A side that is more times slower than this has failed whatever its calls, and making the same would take long. */
    private static final int MAX_LEVELLED_RATIO = 6;

    /** One side's runs so far. */
    private static final class SideState {
        final int index;
        final Worker worker;
        final Warmup warmup;
        final List<Run> warmups = new ArrayList<>();
        final List<Run> runs = new ArrayList<>();
        final List<ProbeSample> probes = new ArrayList<>();
        ProbeSample runProbe = ProbeSample.NONE;
        Instant runStart = Instant.EPOCH;
        boolean settled;
        long unprobedNanos;
        long runNanos;
        long runCalls;
        long jitMillis;
        long calls;
        double nanosPerCall;
        boolean fellBehind;

        SideState(int index, Worker worker, Schedule schedule) {
            this.index = index;
            this.worker = worker;
            warmup = new Warmup(schedule.workload().threads(), schedule.warmCalls());
        }
    }

    private final Random random;
    private final LongSupplier clock;
    private final List<SideState> sides = new ArrayList<>();
    private final List<Span> spans = new ArrayList<>();
    private Schedule schedule;
    private int patience = 1;
    private boolean keepsLevel;
    private BooleanSupplier stops = () -> false;
    private boolean stopped;

    Turns(List<? extends Worker> workers, Schedule schedule) {
        this(workers, schedule, new Random(), System::nanoTime);
    }

    public Turns(List<? extends Worker> workers, Schedule schedule, Random random, LongSupplier clock) {
        this.schedule = schedule;
        this.random = random;
        this.clock = clock;
        keepsLevel = schedule.sameCalls().fromTheStart();
        workers.forEach(worker -> sides.add(new SideState(sides.size(), worker, schedule)));
    }

    /** The runs after the warm-up, or none if there was a reason to stop. One more run shows what else it meets. */
    static List<Run> runsUntil(BooleanSupplier stops, Worker worker, Schedule schedule) {
        Turns turns = new Turns(List.of(worker), schedule);
        turns.stops = stops;
        turns.warmUp();
        turns.makeMeasuredRuns(Isolation.NONE);
        return stops.getAsBoolean() ? List.of() : turns.sides.get(0).runs;
    }

    /** An application takes longer to settle, which is worth it in forks that later scenarios use too. */
    void allowLongWarmup() {
        patience = 2;
    }

    /** All sides do the same number of runs, until the last of them has settled. */
    public void warmUp() {
        long start = clock.getAsLong();
        if (schedule.probed()) {
            // The first call warms the probe, which keeps the compiler busy: best done before watching it.
            sides.forEach(side -> side.worker.probe(0));
        }
        for (int done = 0; !stopped && needsWarming(done, clock.getAsLong() - start); done++) {
            run(Isolation.NONE, false);
            sides.forEach(side -> side.settled |= side.warmup.isSettled());
        }
        sides.forEach(side -> side.worker.endWarmup());
    }

    private boolean needsWarming(int done, long nanos) {
        if (schedule.sizes().warmups().isPresent()) {
            return done < schedule.sizes().warmups().get();
        }
        if (earlier().isPresent()) {
            return done < earlier().get().warmups().size();
        }
        long least = schedule.uninterrupted() ? PauseCheck.STRETCH_NANOS : 0;
        return sides.stream()
                        .anyMatch(side ->
                                side.warmup.elapsedNanos() < (side.settled ? least : patience * MAX_WARMUP_NANOS))
                && done < MAX_WARMUP_RUNS
                && nanos < patience * MAX_WARMUP_WITH_HOOKS_NANOS * sides.size();
    }

    private void makeMeasuredRuns(Isolation isolation) {
        int repeats = schedule.repeatsAfter(
                sides.stream()
                        .mapToLong(side -> side.warmup.elapsedNanos())
                        .min()
                        .orElseThrow(),
                sides.stream().mapToLong(side -> side.runNanos).max().orElseThrow());
        long start = clock.getAsLong();
        for (int done = 0; !stopped && (done < repeats || lacksCalls(done, clock.getAsLong() - start)); done++) {
            long fewest = sides.stream().mapToLong(side -> side.runCalls).min().orElseThrow();
            if (fewest > 0) {
                schedule = schedule.fixedAt(
                        Math.max(1, fewest / schedule.workload().threads()));
            }
            run(isolation, true);
        }
    }

    /** Returns a sample for each worker, in their order. */
    public List<ForkSample> measure(Isolation isolation) {
        makeMeasuredRuns(isolation);
        List<ForkSample> samples = new ArrayList<>();
        for (SideState side : sides) {
            isolation.giveTo(side.index);
            if (schedule.probed() && schedule.uninterrupted()) {
                side.probes.set(side.probes.size() - 1, side.worker.probe(MAX_PROBE_NANOS));
            }
            samples.add(new ForkSample(
                    side.warmups,
                    side.runs,
                    side.probes,
                    side.worker.latency(),
                    side.settled || side.warmup.isSettled()));
        }
        return samples;
    }

    /** When the measured runs took place, so that a profile can leave out the warm-up and the hooks. */
    List<Span> measuredSpans() {
        return spans;
    }

    /** Whether the measured side was faster than it would be without its pauses. It makes more runs to find out. */
    boolean gainsFromPauses(int index, Isolation isolation) {
        if (!schedule.allowsMoreRuns() || schedule.uninterrupted() || (sides.size() == 1 && !schedule.probed())) {
            return false;
        }
        SideState side = sides.get(index);
        if (side.runs.get(side.runs.size() - 1).nanos() > side.runNanos) {
            // A backlog shrinks in a pause too, but the side has been charged for that.
            return false;
        }
        isolation.giveTo(index);
        // Alone, it paused only for the probe.
        long unpaused = sides.size() == 1 ? side.warmup.elapsedNanos() * 3 / 4 : 0;
        return new PauseCheck(side.worker, schedule, clock).gains(side.runs, unpaused);
    }

    /** Whether more runs would give a percentile the calls that it needs, within the caps on runs and time. */
    private boolean lacksCalls(int done, long nanos) {
        long fewest = sides.stream()
                .mapToLong(side -> side.runs.stream().mapToLong(Run::calls).sum())
                .min()
                .orElseThrow();
        double stretch = (double) schedule.callsWanted() / fewest;
        return schedule.sizes().repeats().isEmpty()
                && schedule.workload().keepFastest().isEmpty()
                && stretch > 1
                && stretch * done <= MAX_EXTENDED_RUNS
                && stretch * nanos <= MAX_EXTENSION_NANOS * sides.size();
    }

    private void run(Isolation isolation, boolean measured) {
        stopped = stops.getAsBoolean();
        Optional<Long> iterations = schedule.iterations(measured);
        for (SideState side : shuffled(sides)) {
            isolation.giveTo(side.index);
            side.worker.beginRun(iterations.orElse(Worker.UNLIMITED));
            side.runStart = Instant.now();
            side.runNanos = 0;
            side.runCalls = 0;
            side.runProbe = ProbeSample.NONE;
        }
        boolean open =
                iterations.isEmpty() && schedule.workload().callsPerSecond().isEmpty();
        Optional<Long> goal = open ? earlierCalls(measured) : Optional.empty();
        List<SideState> playing = new ArrayList<>(sides);
        while (!playing.isEmpty()) {
            boolean level = open && goal.isEmpty() && playing.size() == sides.size() && canKeepLevel();
            double levelCalls = level ? callsAfterSlowestTurn() : 0;
            for (SideState side : shuffled(playing)) {
                long nanos = level
                        ? Math.max(
                                schedule.turnNanos() / MAX_LEVELLED_RATIO / 2, nanosFor(side, levelCalls - side.calls))
                        : goal.map(calls -> nanosFor(side, (double) (calls - side.runCalls)))
                                .orElse(schedule.turnNanos());
                isolation.giveTo(side.index);
                boolean complete = takeTurn(side, nanos, measured);
                if (complete || (!level && endsRun(side, goal, measured))) {
                    playing.remove(side);
                }
            }
            if (level && sides.stream().mapToLong(side -> side.runNanos).sum() >= schedule.runNanos() * sides.size()) {
                playing.clear();
            }
        }
        for (SideState side : shuffled(sides)) {
            isolation.giveTo(side.index);
            Instant end = Instant.now();
            Run run = side.worker.endRun();
            if (measured) {
                spans.add(new Span(side.runStart, end, run));
            }
            (measured ? side.runs : side.warmups).add(run);
            side.warmup.add(run, Math.max(side.runNanos, run.nanos()), side.jitMillis);
            keepsLevel = keepsLevel || CallCounts.grow(side.warmups, side.runs);
            if (measured && schedule.probed()) {
                side.probes.add(side.runProbe);
            }
        }
    }

    /** The calls that an earlier fork made, as long as all sides can keep up with it. */
    private Optional<CallCounts> earlier() {
        return sides.stream().anyMatch(side -> side.fellBehind)
                ? Optional.empty()
                : schedule.sameCalls().earlier();
    }

    /** The earlier fork's calls in the run that corresponds to the next. */
    private Optional<Long> earlierCalls(boolean measured) {
        int done = (measured ? sides.get(0).runs : sides.get(0).warmups).size();
        return earlier()
                .map(measured ? CallCounts::runs : CallCounts::warmups)
                .filter(calls -> done < calls.size())
                .map(calls -> calls.get(done));
    }

    /** Whether the faster sides' turns are to be cut short, so that all have made the same calls. */
    private boolean canKeepLevel() {
        DoubleSummaryStatistics costs =
                sides.stream().mapToDouble(side -> side.nanosPerCall).summaryStatistics();
        return keepsLevel && sides.size() > 1 && costs.getMax() < MAX_LEVELLED_RATIO * costs.getMin();
    }

    private double callsAfterSlowestTurn() {
        return sides.stream()
                .mapToDouble(side -> side.calls + Math.ceil(schedule.turnNanos() / side.nanosPerCall))
                .min()
                .orElseThrow();
    }

    /** The length of a turn for so many calls, or of a whole one. A turn ends with the call that passes its end. */
    private long nanosFor(SideState side, double calls) {
        return Math.min(schedule.turnNanos(), (long) ((calls - 0.5) * side.nanosPerCall));
    }

    private boolean endsRun(SideState side, Optional<Long> goal, boolean measured) {
        if (goal.isEmpty()) {
            return side.runNanos >= schedule.longestRunNanos(measured) && side.runCalls > 0;
        }
        if (side.runCalls >= goal.get()) {
            return true;
        }
        side.fellBehind = side.runNanos >= MAX_LEVELLED_RATIO * schedule.runNanos();
        return side.fellBehind;
    }

    /** True if the side has made all of the calls that were counted out. */
    private boolean takeTurn(SideState side, long nanos, boolean measured) {
        if (Thread.interrupted()) {
            throw new UserFailure(new InterruptedException("The scenario was interrupted between two turns."));
        }
        Worker.Turn turn = side.worker.turn(Math.max(1, nanos));
        side.runNanos += turn.elapsedNanos();
        side.runCalls += turn.calls();
        side.calls += turn.calls();
        side.nanosPerCall = (double) turn.elapsedNanos() / Math.max(1, turn.calls());
        side.jitMillis = turn.jitMillis();
        if (measured && schedule.probed() && !schedule.uninterrupted()) {
            probe(side, turn.elapsedNanos());
        }
        return turn.complete();
    }

    private void probe(SideState side, long turnNanos) {
        side.unprobedNanos += turnNanos;
        long owed = side.unprobedNanos / TIME_PER_PROBE_TIME;
        long least = schedule.inWholePeriods(MIN_PROBE_NANOS);
        if (owed >= least || (side.probes.isEmpty() && side.runProbe.calls() == 0)) {
            side.runProbe = side.runProbe.plus(side.worker.probe(Math.max(least, Math.min(owed, MAX_PROBE_NANOS))));
            side.unprobedNanos = 0;
        }
    }

    private List<SideState> shuffled(List<SideState> some) {
        List<SideState> order = new ArrayList<>(some);
        Collections.shuffle(order, random);
        return order;
    }
}
