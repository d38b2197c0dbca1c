package io.perfscenario.internal.fork.worker;

import io.perfscenario.internal.os.Io;
import io.perfscenario.internal.plan.Workload;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Times one thread's share of the calls. It allocates nothing during a turn. */
final class Caller {
    /** The clock is read once for each batch of calls, and batches are calibrated to last about this long. */
    private static final long BATCH_NANOS = 100_000;

    private static final int MAX_BATCH = 1 << 16;
    private static final long MAX_LATENCY_NANOS = TimeUnit.DAYS.toNanos(1);

    /** Sums over the current turn. */
    static final class Totals {
        long calls;
        long callNanos;
        long cpuNanos;
        long queuedNanos;
        long bytes;
        long untimedCpuNanos;
        long untimedBytes;
        long awaitedNanos;
    }

    private final ThreadState state;
    private final @Nullable Timetable timetable;
    private final @Nullable Histogram latencies;
    private final @Nullable AllocationJitter jitter = AllocationJitter.ifWanted();
    private final long batchNanos = jitter == null ? BATCH_NANOS : AllocationJitter.EVERY_NANOS;
    private final QueueMeter queue = new QueueMeter();
    private Totals totals = new Totals();
    private int batch = 1;
    private long remaining;
    private long begunAt;
    private long finishedAt;

    /** Must be made on the thread that will call. */
    Caller(ThreadState state, Workload workload, int thread) {
        this.state = state;
        timetable = workload.callsPerSecond().isPresent()
                ? new Timetable(workload.callsPerSecond().get(), workload.threads(), thread)
                : null;
        latencies = workload.timesEachCall() ? new Histogram(MAX_LATENCY_NANOS, 3) : null;
    }

    void beginTurn(long iterations) {
        totals = new Totals();
        remaining = iterations;
    }

    void turn(long start, long deadline) throws Throwable {
        begunAt = Long.MAX_VALUE;
        finishedAt = 0;
        if (remaining == 0) {
            return;
        }
        long queued = queue.nanos();
        long bytes = Meters.threadBytes();
        long cpu = Meters.threadCpuNanos();
        long begun = System.nanoTime();
        long callNanos = totals.callNanos;
        long end = hasUntimedParts() || latencies != null ? callOneByOne(start, deadline) : callInBatches(deadline);
        begunAt = begun - start;
        finishedAt = end - start;
        totals.cpuNanos += Meters.threadCpuNanos() - cpu;
        totals.bytes += Meters.threadBytes() - bytes;
        double timedShare = hasUntimedParts() ? (double) (totals.callNanos - callNanos) / Math.max(1, end - begun) : 1;
        totals.awaitedNanos += state.lazyValues().drainAwaitedNanos();
        totals.queuedNanos += (long) ((queue.nanos() - queued) * timedShare);
    }

    private long callInBatches(long deadline) throws Throwable {
        long now = System.nanoTime();
        do {
            long before = now;
            made(state.call((int) Math.min(batch, remaining)));
            now = System.nanoTime();
            if (now - before < batchNanos) {
                batch = Math.min(batch * 2, MAX_BATCH);
            } else if (now - before > 4 * batchNanos) {
                batch = Math.max(batch / 2, 1);
            }
        } while (goesOn(now, deadline));
        return now;
    }

    private long callOneByOne(long start, long deadline) throws Throwable {
        if (timetable != null) {
            timetable.resume(start);
        }
        long now;
        do {
            if (hasUntimedParts() && !prepare(deadline)) {
                now = System.nanoTime();
                break;
            }
            long before = System.nanoTime();
            made(state.call(1));
            now = System.nanoTime();
            totals.callNanos += now - before;
            if (timetable != null) {
                before = timetable.due();
                timetable.advance();
            }
            if (latencies != null) {
                latencies.recordValue(Math.min(Math.max(0, now - before), MAX_LATENCY_NANOS));
            }
            if (state.hasHooksAfterCall()) {
                cleanUp();
                now = System.nanoTime();
            }
        } while (goesOn(now, deadline));
        if (timetable != null) {
            timetable.pause(now);
        }
        return now;
    }

    /** Runs the hooks and waits for the call's time, unmeasured. False if no call is due in this turn. */
    private boolean prepare(long deadline) throws Throwable {
        long cpu = Meters.threadCpuNanos();
        long bytes = Meters.threadBytes();
        boolean due = timetable == null || timetable.due() - deadline < 0;
        if (due && state.hasHooks()) {
            long start = System.nanoTime();
            state.beforeCall();
            if (timetable != null) {
                timetable.excuse(start, System.nanoTime());
            }
        }
        if (timetable != null) {
            Timetable.WAIT.until(due ? timetable.due() : deadline);
        }
        totals.untimedBytes += Meters.threadBytes() - bytes;
        totals.untimedCpuNanos += Meters.threadCpuNanos() - cpu;
        return due;
    }

    private void cleanUp() throws Throwable {
        long cpu = Meters.threadCpuNanos();
        long bytes = Meters.threadBytes();
        state.afterCall();
        totals.untimedBytes += Meters.threadBytes() - bytes;
        totals.untimedCpuNanos += Meters.threadCpuNanos() - cpu;
    }

    private void made(int calls) {
        totals.calls += calls;
        remaining -= calls;
        if (jitter != null) {
            totals.untimedBytes += jitter.shift();
        }
    }

    private boolean goesOn(long now, long deadline) {
        return remaining > 0 && now - deadline < 0 && !state.isStopped();
    }

    boolean hasUntimedParts() {
        return state.hasHooks() || timetable != null;
    }

    boolean measuresQueue() {
        return queue.works();
    }

    /** When the last turn's first call began, after the meters were read, counted from the turn's start. */
    long begunAt() {
        return begunAt;
    }

    long finishedAt() {
        return finishedAt;
    }

    Totals totals() {
        return totals;
    }

    Optional<Histogram> latencies() {
        return Optional.ofNullable(latencies);
    }

    void endWarmup() {
        if (latencies != null) {
            latencies.reset();
        }
        if (timetable != null) {
            timetable.restart();
        }
    }

    void close() {
        Io.close(queue);
    }
}
