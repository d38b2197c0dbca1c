package io.perfscenario.internal.fork.worker;

import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.protocol.UserFailure;
import io.perfscenario.internal.protocol.UserFailures;
import io.perfscenario.internal.protocol.Worker;
import io.perfscenario.internal.stats.LatencyCurve;
import io.perfscenario.internal.stats.ProbeSample;
import io.perfscenario.internal.stats.Run;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Times a scenario in this JVM. All of its methods must be called from one thread. */
public final class LocalWorker implements Worker, AutoCloseable {
    /** A shorter backlog is only the last calls' tasks ending, and counting it would add noise. */
    private static final double NOTABLE_BACKLOG = 0.05;

    /** A backlog of this many times the calls' own time is awaited after every turn, so that no wait is very long. */
    private static final int HUGE_BACKLOG = 10;

    /** A turn makes no more calls than other threads work off in about this time. */
    private static final long TURN_BACKLOG_NANOS = TimeUnit.SECONDS.toNanos(2);

    /** Turns start with one call and grow by this factor, so that a backlog shows while it can still be awaited. */
    private static final int GROWTH = 8;

    private final BoundScenario subject;
    private final Workload workload;
    private final boolean hasForkFlags = ForkFlags.apply();
    private final ScenarioThreads threads;
    private final Caller[] callers;
    private final long[] callsLeft;
    private final ScenarioThreads.Task takeTurn = this::takeTurn;
    private final AtomicInteger notYetAtStart = new AtomicInteger();
    private volatile boolean started;
    private long turnStart;
    private long turnNanos;
    private double callsPerTurn = 1;
    private boolean warm;
    private long callingNanos;
    private long unawaitedNanos;
    private long unawaitedCalls;
    private boolean awaitsEachTurn = true;
    private boolean backlogIsHuge;
    private boolean bound;
    private @Nullable Probe probe;
    private @Nullable RunMeter meter;

    public LocalWorker(BoundScenario subject, Workload workload) {
        this.subject = subject;
        this.workload = workload;
        threads = new ScenarioThreads(subject, workload.threads());
        callers = new Caller[workload.threads()];
        callsLeft = new long[workload.threads()];
    }

    @Override
    public void beginRun(long iterations) {
        if (!bound) {
            bound = true;
            Inspection.start();
            usersCode(this::bindCallers);
        }
        Arrays.fill(callsLeft, iterations);
        usersCode(threads::beginRun);
        meter = new RunMeter();
    }

    private void bindCallers() throws Throwable {
        threads.bind(() -> {}, hasForkFlags ? Blackhole::new : PortableSink::new);
        threads.onCallers(thread -> callers[thread] = new Caller(threads.state(thread), workload, thread));
    }

    @Override
    public Turn turn(long nanos) {
        for (int thread = 0; thread < callers.length; thread++) {
            callers[thread].beginTurn(Math.min(callsLeft[thread], (long) callsPerTurn));
        }
        callsPerTurn *= GROWTH;
        turnNanos = nanos;
        started = false;
        notYetAtStart.set(callers.length);
        usersCode(() -> threads.call(takeTurn));
        RunMeter run = Objects.requireNonNull(meter);
        long calls = 0;
        long begun = Long.MAX_VALUE;
        long finished = 0;
        boolean complete = true;
        for (int thread = 0; thread < callers.length; thread++) {
            Caller caller = callers[thread];
            run.addCalls(caller.totals());
            calls += caller.totals().calls;
            callsLeft[thread] -= caller.totals().calls;
            begun = Math.min(begun, caller.begunAt());
            finished = Math.max(finished, caller.finishedAt());
            complete &= callsLeft[thread] == 0;
        }
        run.addTurn(Math.max(0, finished - begun));
        callingNanos += Math.max(1, finished);
        unawaitedNanos += finished;
        unawaitedCalls += calls;
        long backlog = awaitsEachTurn ? awaitBacklog() : 0;
        if (!warm) {
            endNoticeableInspection();
        }
        // A run that was measured out by its calls' own time alone could take hours to work off.
        return new Turn(calls, Math.max(finished, backlog / HUGE_BACKLOG), Meters.jitMillis(), complete);
    }

    private long awaitBacklog() {
        if (meter == null || unawaitedNanos == 0) {
            return 0;
        }
        long nanos = threads.awaitBacklog();
        double callsPerThread = (double) unawaitedCalls / callers.length;
        // A single call, as the first is, may have started a task that never ends.
        if (callsPerThread > 1) {
            threads.requireBacklogDone();
        }
        if (nanos > 0) {
            callsPerTurn = Math.max(1, Math.min(callsPerTurn, callsPerThread * TURN_BACKLOG_NANOS / nanos));
        }
        meter.addBacklog(nanos > NOTABLE_BACKLOG * unawaitedNanos ? nanos : 0);
        backlogIsHuge = nanos > HUGE_BACKLOG * unawaitedNanos;
        unawaitedNanos = 0;
        unawaitedCalls = 0;
        return nanos;
    }

    private void endNoticeableInspection() {
        boolean noticeable = false;
        for (int thread = 0; thread < callers.length; thread++) {
            LazyValues seen = threads.state(thread).lazyValues();
            if (seen.lazyCount() > 0) {
                return;
            }
            noticeable |= Inspection.isNoticeable(seen, callingNanos);
        }
        if (noticeable) {
            Inspection.end();
        }
    }

    /** The last thread to arrive starts the clock for all. */
    @SuppressWarnings("ThreadPriorityCheck") // With more threads than cores, spinning would keep the last one out.
    private void takeTurn(int thread) throws Throwable {
        if (notYetAtStart.decrementAndGet() == 0) {
            turnStart = System.nanoTime();
            started = true;
        }
        while (!started) {
            Thread.yield();
        }
        callers[thread].turn(turnStart, turnStart + turnNanos);
    }

    @Override
    public Run endRun() {
        awaitBacklog();
        awaitsEachTurn = backlogIsHuge;
        Run run = Objects.requireNonNull(meter).read(callers, threads.drainCompanionsBytes());
        meter = null;
        usersCode(threads::endRun);
        return run.withCounters(subject.counters().drain());
    }

    @Override
    public ProbeSample probe(long nanos) {
        // Other threads would get the probe's time for nothing.
        awaitBacklog();
        if (probe == null) {
            probe = new Probe(hasForkFlags);
        }
        return probe.run(nanos);
    }

    @Override
    public void endWarmup() {
        if (bound) {
            warm = true;
            Arrays.stream(callers).forEach(Caller::endWarmup);
        }
    }

    @Override
    public Optional<LatencyCurve> latency() {
        if (!workload.timesEachCall()) {
            return Optional.empty();
        }
        Histogram all = new Histogram(3);
        Arrays.stream(callers).flatMap(caller -> caller.latencies().stream()).forEach(all::add);
        return Optional.of(new LatencyCurve(
                all.getTotalCount(),
                LatencyCurve.PERCENTILES.stream()
                        .map(percentile -> new LatencyCurve.Point(percentile, all.getValueAtPercentile(percentile)))
                        .toList()));
    }

    @Override
    public void close() {
        try (threads) {
            Arrays.stream(callers).filter(Objects::nonNull).forEach(Caller::close);
        }
    }

    private static void usersCode(UserFailures.Action action) {
        try {
            action.run();
        } catch (Throwable thrown) {
            throw new UserFailure(UserFailure.unwrap(thrown));
        }
    }
}
