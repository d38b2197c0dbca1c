package io.perfscenario.internal.measure;

import io.perfscenario.internal.model.ForkSample;
import io.perfscenario.internal.model.ProbeSample;
import io.perfscenario.internal.model.Run;
import io.perfscenario.internal.protocol.UserFailure;
import io.perfscenario.internal.protocol.Worker;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.TimeUnit;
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

    /** A side that needs longer than this for the usual calls is so much slower that their number no longer matters. */
    private static final int MAX_USUAL_RUN_LENGTHS = 10;

    /** One side's place in the dealing. */
    private static final class Seat {
        final int index;
        final Worker worker;
        final Warmup warmup;
        final List<Run> warmups = new ArrayList<>();
        final List<Run> runs = new ArrayList<>();
        final List<ProbeSample> probes = new ArrayList<>();
        ProbeSample runProbe = ProbeSample.NONE;
        boolean settled;
        long unprobedNanos;
        long runNanos;
        long runCalls;
        long jitMillis;

        Seat(int index, Worker worker, int threads) {
            this.index = index;
            this.worker = worker;
            warmup = new Warmup(threads);
        }
    }

    private final Pace pace;
    private final Random random;
    private final LongSupplier clock;
    private final List<Seat> seats = new ArrayList<>();

    public Turns(List<? extends Worker> workers, Pace pace, Random random, LongSupplier clock) {
        this.pace = pace;
        this.random = random;
        this.clock = clock;
        workers.forEach(worker ->
                seats.add(new Seat(seats.size(), worker, pace.workload().threads())));
    }

    /** All sides do the same number of runs, until the last of them has settled. */
    public void warmUp() {
        long start = clock.getAsLong();
        if (pace.probed()) {
            // The first call warms the probe, which keeps the compiler busy: best done before watching it.
            seats.forEach(seat -> seat.worker.probe(0));
        }
        for (int done = 0; needsWarming(done, clock.getAsLong() - start); done++) {
            run(Stage.OPEN, false);
            seats.forEach(seat -> seat.settled |= seat.warmup.isSettled());
        }
        seats.forEach(seat -> seat.worker.endWarmup());
    }

    private boolean needsWarming(int done, long nanos) {
        if (pace.counts().warmups().isPresent()) {
            return done < pace.counts().warmups().get();
        }
        return seats.stream().anyMatch(seat -> !seat.settled && seat.warmup.elapsedNanos() < MAX_WARMUP_NANOS)
                && done < MAX_WARMUP_RUNS
                && nanos < MAX_WARMUP_WITH_HOOKS_NANOS * seats.size();
    }

    /** Returns a sample for each worker, in their order. */
    public List<ForkSample> measure(Stage stage) {
        int repeats = pace.repeatsAfter(
                seats.stream()
                        .mapToLong(seat -> seat.warmup.elapsedNanos())
                        .min()
                        .orElseThrow(),
                seats.stream().mapToLong(seat -> seat.runNanos).max().orElseThrow());
        long start = clock.getAsLong();
        for (int done = 0; done < repeats || lacksCalls(done, clock.getAsLong() - start); done++) {
            run(stage, true);
        }
        List<ForkSample> samples = new ArrayList<>();
        for (Seat seat : seats) {
            stage.giveTo(seat.index);
            samples.add(new ForkSample(
                    seat.warmups,
                    seat.runs,
                    seat.probes,
                    seat.worker.latency(),
                    seat.settled || seat.warmup.isSettled()));
        }
        return samples;
    }

    /** Goes on for a percentile's sake, while the calls that it needs are within reach. */
    private boolean lacksCalls(int done, long nanos) {
        long fewest = seats.stream()
                .mapToLong(seat -> seat.runs.stream().mapToLong(Run::calls).sum())
                .min()
                .orElseThrow();
        double stretch = (double) pace.callsWanted() / fewest;
        return pace.counts().repeats().isEmpty()
                && pace.workload().keepFastest().isEmpty()
                && stretch > 1
                && stretch * done <= MAX_EXTENDED_RUNS
                && stretch * nanos <= MAX_EXTENSION_NANOS * seats.size();
    }

    private void run(Stage stage, boolean measured) {
        Optional<Long> iterations =
                pace.counts().iterations().map(Long::valueOf).or(() -> usualIterations(measured));
        for (Seat seat : shuffled(seats)) {
            stage.giveTo(seat.index);
            seat.worker.beginRun(iterations.orElse(Worker.UNLIMITED));
            seat.runNanos = 0;
            seat.runCalls = 0;
            seat.runProbe = ProbeSample.NONE;
        }
        List<Seat> playing = new ArrayList<>(seats);
        while (!playing.isEmpty()) {
            for (Seat seat : shuffled(playing)) {
                stage.giveTo(seat.index);
                if (takeTurn(seat, measured)) {
                    playing.remove(seat);
                }
            }
        }
        for (Seat seat : shuffled(seats)) {
            stage.giveTo(seat.index);
            Run run = seat.worker.endRun();
            (measured ? seat.runs : seat.warmups).add(run);
            seat.warmup.add(run, seat.runNanos, seat.jitMillis);
            if (measured && pace.probed()) {
                seat.probes.add(seat.runProbe);
            }
        }
    }

    /** Returns whether the seat's run is over. */
    private boolean takeTurn(Seat seat, boolean measured) {
        if (Thread.interrupted()) {
            throw new UserFailure(new InterruptedException("The scenario was interrupted between two turns."));
        }
        Worker.Turn turn = seat.worker.turn(pace.turnNanos());
        seat.runNanos += turn.elapsedNanos();
        seat.runCalls += turn.calls();
        seat.jitMillis = turn.jitMillis();
        if (measured && pace.probed()) {
            probe(seat, turn.elapsedNanos());
        }
        long longest = pace.runNanos() * (usualIterations(measured).isPresent() ? MAX_USUAL_RUN_LENGTHS : 1);
        return turn.complete()
                || (pace.counts().iterations().isEmpty() && seat.runNanos >= longest && seat.runCalls > 0);
    }

    private Optional<Long> usualIterations(boolean measured) {
        return pace.usualIterations().filter(any -> measured);
    }

    private void probe(Seat seat, long turnNanos) {
        seat.unprobedNanos += turnNanos;
        long owed = seat.unprobedNanos / TIME_PER_PROBE_TIME;
        if (owed >= MIN_PROBE_NANOS || (seat.probes.isEmpty() && seat.runProbe.calls() == 0)) {
            seat.runProbe =
                    seat.runProbe.plus(seat.worker.probe(Math.max(MIN_PROBE_NANOS, Math.min(owed, MAX_PROBE_NANOS))));
            seat.unprobedNanos = 0;
        }
    }

    private List<Seat> shuffled(List<Seat> some) {
        List<Seat> order = new ArrayList<>(some);
        Collections.shuffle(order, random);
        return order;
    }
}
