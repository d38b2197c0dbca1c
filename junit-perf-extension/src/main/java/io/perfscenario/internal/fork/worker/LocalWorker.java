package io.perfscenario.internal.fork.worker;

import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.protocol.UserFailure;
import io.perfscenario.internal.protocol.Worker;
import io.perfscenario.internal.stats.LatencyCurve;
import io.perfscenario.internal.stats.ProbeSample;
import io.perfscenario.internal.stats.Run;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Calls a scenario in this JVM. All of its methods must be called from one thread. */
public final class LocalWorker implements Worker, AutoCloseable {
    /** A shorter backlog is only the last calls' tasks ending, and counting it would add noise. */
    private static final double NOTABLE_BACKLOG = 0.05;

    /** A backlog of this many times the calls' own time is awaited after every turn, so that no wait is very long. */
    private static final int HUGE_BACKLOG = 10;

    private final BoundScenario subject;
    private final Workload workload;
    private final boolean hasForkFlags = ForkFlags.apply();
    private final Loop body;
    private final CallerThreads threads;
    private final Caller[] callers;
    private final CompanionThreads companions;
    private final CallerThreads.Task takeTurn = this::takeTurn;
    private final AtomicInteger notYetAtStart = new AtomicInteger();
    private volatile boolean started;
    private long turnStart;
    private long turnNanos;
    private boolean warm;
    private long callingNanos;
    private long unawaitedNanos;
    private boolean awaitsEachTurn = true;
    private boolean backlogIsHuge;
    private boolean bound;
    private @Nullable Backlog backlog;
    private @Nullable Probe probe;
    private @Nullable RunMeter meter;

    public LocalWorker(BoundScenario subject, Workload workload) {
        this.subject = subject;
        this.workload = workload;
        Loop loop = Loop.around(subject.body().method());
        body = loop;
        threads = new CallerThreads(workload.threads(), () -> loop.stopped = true);
        callers = new Caller[workload.threads()];
        companions = new CompanionThreads(subject.companions(), () -> loop.stopped = true);
    }

    @Override
    public void beginRun(long iterations) {
        if (!bound) {
            bound = true;
            Inspection.start();
            usersCode(this::bindCallers);
        }
        for (Caller caller : callers) {
            caller.beginRun(iterations);
        }
        // Set before the hooks too, so that close() cleans up after one that threw.
        meter = new RunMeter();
        usersCode(this::beforeRun);
        if (backlog == null) {
            backlog = new Backlog();
        }
        meter = new RunMeter();
    }

    private void bindCallers() throws Throwable {
        List<Loop> before = HookCalls.loopsOf(subject.beforeIteration());
        List<Loop> after = HookCalls.loopsOf(subject.afterIteration());
        threads.run(thread -> {
            // One at a time, so that factories need not be thread-safe.
            synchronized (callers) {
                callers[thread] = new Caller(
                        body,
                        new ThreadState(subject, hasForkFlags ? Blackhole::new : PortableSink::new),
                        workload,
                        thread);
                callers[thread].bind(subject, before, after);
            }
        });
        companions.bind(() -> {});
    }

    private void beforeRun() throws Throwable {
        subject.beforeRun().run();
        if (callers[0].state().listensToRuns()) {
            threads.run(thread -> callers[thread].state().beforeRun());
        }
        companions.beforeRun();
    }

    private void afterRun() throws Throwable {
        companions.afterRun();
        if (callers[0].state().listensToRuns()) {
            threads.run(thread -> callers[thread].state().afterRun());
        }
        subject.afterRun().run();
    }

    @Override
    public Turn turn(long nanos) {
        long before = calls();
        // A backlog of one call shows which threads run out of work.
        turnNanos = callingNanos == 0 ? 1 : nanos;
        started = false;
        notYetAtStart.set(callers.length);
        usersCode(() -> companions.during(() -> threads.run(takeTurn)));
        long begun = Long.MAX_VALUE;
        long finished = 0;
        boolean complete = true;
        for (Caller caller : callers) {
            begun = Math.min(begun, caller.begunAt());
            finished = Math.max(finished, caller.finishedAt());
            complete &= caller.isComplete();
        }
        Objects.requireNonNull(meter).addTurn(Math.max(0, finished - begun));
        callingNanos += Math.max(1, finished);
        unawaitedNanos += finished;
        if (awaitsEachTurn) {
            awaitBacklog();
        }
        if (!warm) {
            endNoticeableInspection();
        }
        return new Turn(calls() - before, finished, Meters.jitMillis(), complete);
    }

    private void awaitBacklog() {
        if (meter != null && backlog != null && unawaitedNanos > 0) {
            long nanos = backlog.await();
            meter.addBacklog(nanos > NOTABLE_BACKLOG * unawaitedNanos ? nanos : 0);
            backlogIsHuge = nanos > HUGE_BACKLOG * unawaitedNanos;
            unawaitedNanos = 0;
        }
    }

    private void endNoticeableInspection() {
        boolean noticeable = false;
        for (Caller caller : callers) {
            if (caller.lazyValues().lazyCount() > 0) {
                return;
            }
            noticeable |= Inspection.isNoticeable(caller.lazyValues(), callingNanos);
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

    private long calls() {
        long calls = 0;
        for (Caller caller : callers) {
            calls += caller.totals().calls;
        }
        return calls;
    }

    @Override
    public Run endRun() {
        awaitBacklog();
        awaitsEachTurn = backlogIsHuge;
        Run run = Objects.requireNonNull(meter).read(callers, threads.isCurrentThread(), companions.bytesInRun());
        meter = null;
        usersCode(this::afterRun);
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

    /** Runs {@code @AfterRun} for a run that an exception left open, and closes each thread's state. */
    @Override
    public void close() {
        body.stopped = true;
        try {
            if (meter != null) {
                usersCode(subject.afterRun());
            }
        } finally {
            try {
                usersCode(() -> {
                    try (companions) {
                        threads.run(this::closeCaller);
                    }
                });
            } finally {
                threads.dismiss();
            }
        }
    }

    private void closeCaller(int thread) throws Exception {
        if (callers[thread] != null) {
            callers[thread].close();
        }
    }

    static void usersCode(BoundScenario.Action action) {
        try {
            action.run();
        } catch (Throwable thrown) {
            throw new UserFailure(thrown);
        }
    }
}
