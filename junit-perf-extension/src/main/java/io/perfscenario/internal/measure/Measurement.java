package io.perfscenario.internal.measure;

import io.perfscenario.internal.protocol.Worker;
import io.perfscenario.internal.stats.ForkSample;
import io.perfscenario.internal.stats.Run;
import io.perfscenario.internal.stats.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** Warms live workers up and then measures them, and decides how many runs each of these takes. */
final class Measurement {
    private static final long MAX_WARMUP_NANOS = TimeUnit.SECONDS.toNanos(15);
    private static final long MAX_WARMUP_WITH_HOOKS_NANOS = TimeUnit.SECONDS.toNanos(20);
    private static final int MAX_WARMUP_RUNS = 300;
    private static final long MAX_EXTENSION_NANOS = TimeUnit.SECONDS.toNanos(12);
    private static final int MAX_EXTENDED_RUNS = 100;

    private final List<SideRuns> sides = new ArrayList<>();
    private final Schedule schedule;
    private final Turns turns;
    private final LongSupplier clock;
    private int patience = 1;
    private BooleanSupplier stops = () -> false;
    private boolean stopped;

    Measurement(List<? extends Worker> workers, Schedule schedule) {
        this(workers, schedule, new Random(), System::nanoTime);
    }

    Measurement(List<? extends Worker> workers, Schedule schedule, Random random, LongSupplier clock) {
        this.schedule = schedule;
        this.clock = clock;
        workers.forEach(worker -> sides.add(new SideRuns(sides.size(), worker, schedule)));
        turns = new Turns(sides, schedule, random);
    }

    /** The runs after the warm-up, or none if there was a reason to stop. One more run shows what else it meets. */
    static List<Run> runsUntil(BooleanSupplier stops, Worker worker, Schedule schedule) {
        Measurement measurement = new Measurement(List.of(worker), schedule);
        measurement.stops = stops;
        measurement.warmUp();
        measurement.makeMeasuredRuns(Isolation.NONE);
        return stops.getAsBoolean() ? List.of() : measurement.sides.get(0).runs;
    }

    /** An application takes longer to settle, which is worth it in forks that later scenarios use too. */
    void allowLongWarmup() {
        patience = 2;
    }

    /** All sides do the same number of runs, until the last of them has settled. */
    void warmUp() {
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
        if (turns.earlier().isPresent()) {
            return done < turns.earlier().get().warmups().size();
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
            run(isolation, true);
        }
    }

    /** Returns a sample for each worker, in their order. */
    List<ForkSample> measure(Isolation isolation) {
        makeMeasuredRuns(isolation);
        List<ForkSample> samples = new ArrayList<>();
        for (SideRuns side : sides) {
            isolation.giveTo(side.index);
            samples.add(side.finish());
        }
        return samples;
    }

    List<Span> measuredSpans() {
        return sides.get(0).spans;
    }

    /** Whether the measured side was faster than it would be without its pauses. It makes more runs to find out. */
    boolean gainsFromPauses(int index, Isolation isolation) {
        if (!schedule.allowsMoreRuns() || schedule.uninterrupted() || (sides.size() == 1 && !schedule.probed())) {
            return false;
        }
        SideRuns side = sides.get(index);
        if (side.runs.get(side.runs.size() - 1).nanos() > side.runNanos) {
            // A backlog shrinks in a pause too, but the side has been charged for that.
            return false;
        }
        isolation.giveTo(index);
        // Alone, it paused only for the probe.
        long unpaused = sides.size() == 1 ? side.warmup.elapsedNanos() * 3 / 4 : 0;
        return new PauseCheck(side.worker, turns.schedule(), clock).gains(side.runs, unpaused);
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
        turns.run(isolation, measured);
    }
}
