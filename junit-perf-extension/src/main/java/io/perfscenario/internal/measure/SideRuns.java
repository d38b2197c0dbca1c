package io.perfscenario.internal.measure;

import io.perfscenario.internal.protocol.UserFailure;
import io.perfscenario.internal.protocol.Worker;
import io.perfscenario.internal.stats.ForkSample;
import io.perfscenario.internal.stats.ProbeSample;
import io.perfscenario.internal.stats.Run;
import io.perfscenario.internal.stats.Span;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** One live worker, and its runs so far. */
final class SideRuns {
    private static final long MIN_PROBE_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
    private static final long MAX_PROBE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final int TIME_PER_PROBE_TIME = 5;

    final int index;
    final Worker worker;
    final Warmup warmup;
    final List<Run> warmups = new ArrayList<>();
    final List<Run> runs = new ArrayList<>();

    /** When the measured runs took place, so that a profile can leave out the warm-up and the hooks. */
    final List<Span> spans = new ArrayList<>();

    long runNanos;
    long runCalls;
    long calls;
    double nanosPerCall;
    boolean settled;
    boolean fellBehind;

    private final Schedule schedule;
    private final List<ProbeSample> probes = new ArrayList<>();
    private ProbeSample runProbe = ProbeSample.NONE;
    private Instant runStart = Instant.EPOCH;
    private long unprobedNanos;
    private long jitMillis;

    SideRuns(int index, Worker worker, Schedule schedule) {
        this.index = index;
        this.worker = worker;
        this.schedule = schedule;
        warmup = new Warmup(schedule.workload().threads(), schedule.warmCalls());
    }

    void beginRun(long iterations) {
        worker.beginRun(iterations);
        runStart = Instant.now();
        runNanos = 0;
        runCalls = 0;
        runProbe = ProbeSample.NONE;
    }

    /** True if the side has made all of the calls that were counted out. */
    boolean takeTurn(long nanos, boolean measured) {
        if (Thread.interrupted()) {
            throw new UserFailure(new InterruptedException("The scenario was interrupted between two turns."));
        }
        Worker.Turn turn = worker.turn(Math.max(1, nanos));
        runNanos += turn.elapsedNanos();
        runCalls += turn.calls();
        calls += turn.calls();
        nanosPerCall = (double) turn.elapsedNanos() / Math.max(1, turn.calls());
        jitMillis = turn.jitMillis();
        if (measured && schedule.probed() && !schedule.uninterrupted()) {
            probe(turn.elapsedNanos());
        }
        return turn.complete();
    }

    private void probe(long turnNanos) {
        unprobedNanos += turnNanos;
        long owed = unprobedNanos / TIME_PER_PROBE_TIME;
        long least = schedule.inWholePeriods(MIN_PROBE_NANOS);
        if (owed >= least || (probes.isEmpty() && runProbe.calls() == 0)) {
            runProbe = runProbe.plus(worker.probe(Math.max(least, Math.min(owed, MAX_PROBE_NANOS))));
            unprobedNanos = 0;
        }
    }

    void endRun(boolean measured) {
        Instant end = Instant.now();
        Run run = worker.endRun();
        (measured ? runs : warmups).add(run);
        warmup.add(run, Math.max(runNanos, run.nanos()), jitMillis);
        if (measured) {
            spans.add(new Span(runStart, end, run));
            if (schedule.probed()) {
                probes.add(runProbe);
            }
        }
    }

    /** Ends the measuring. Calls that had to go on without a pause get their probe now. */
    ForkSample finish() {
        if (schedule.probed() && schedule.uninterrupted()) {
            probes.set(probes.size() - 1, worker.probe(MAX_PROBE_NANOS));
        }
        return new ForkSample(warmups, runs, probes, worker.latency(), settled || warmup.isSettled());
    }
}
