package io.perfscenario.internal.fork.worker;

import io.perfscenario.internal.stats.Run;
import java.util.Map;
import java.util.Optional;

/**
 * Adds up one run. Allocation and CPU time are read for the whole JVM from the run's start to its end, so that work
 * handed to other threads counts; what the harness and the hooks used is then taken off.
 */
final class RunMeter {
    private final Caller.Totals sum = new Caller.Totals();
    private final ChildCpu childCpu = new ChildCpu();
    private final long gcCount = Meters.gcCount();
    private final long gcMillis = Meters.gcMillis();
    private final long processCpu = Meters.processCpuNanos();
    private final long ownCpu = Meters.threadCpuNanos();
    private final long allBytes = Meters.allThreadsBytes();
    private final long ownBytes = Meters.threadBytes();
    private long elapsed;
    private long backlog;

    void addTurn(long nanos) {
        elapsed += nanos;
    }

    void addCalls(Caller.Totals one) {
        sum.calls += one.calls;
        sum.callNanos += one.callNanos;
        sum.cpuNanos += one.cpuNanos;
        sum.queuedNanos += one.queuedNanos;
        sum.bytes += one.bytes;
        sum.untimedCpuNanos += one.untimedCpuNanos;
        sum.untimedBytes += one.untimedBytes;
        sum.awaitedNanos += one.awaitedNanos;
    }

    void addBacklog(long nanos) {
        backlog += nanos;
    }

    /** Must be called on the thread that made this meter. */
    Run read(Caller[] callers, long companionsBytes) {
        long otherBytes = (Meters.allThreadsBytes() - allBytes) - (Meters.threadBytes() - ownBytes);
        long otherCpu = (Meters.processCpuNanos() - processCpu) - (Meters.threadCpuNanos() - ownCpu);
        long collections = Meters.gcCount() - gcCount;
        long collecting = Meters.gcMillis() - gcMillis;
        long nanos = Math.max(1, callers[0].hasUntimedParts() ? sum.callNanos / callers.length : elapsed);
        long threadCpu = Math.max(0, Math.min(sum.cpuNanos - sum.untimedCpuNanos, nanos * callers.length));
        boolean calledOnThisThread = callers.length == 1;
        long backgroundCpu = otherCpu - (calledOnThisThread ? 0 : sum.cpuNanos);
        long bytes = otherBytes + (calledOnThisThread ? sum.bytes : 0) - sum.untimedBytes - companionsBytes;
        long awaited = backlog + sum.awaitedNanos / callers.length;
        return new Run(
                sum.calls,
                nanos + backlog,
                ownCpu < 0 ? Run.UNMEASURED : threadCpu,
                callers[0].measuresQueue() ? sum.queuedNanos : Run.UNMEASURED,
                processCpu < 0 ? Run.UNMEASURED : Math.max(0, threadCpu + backgroundCpu),
                allBytes < 0 ? Run.UNMEASURED : Math.max(0, bytes),
                collections,
                collecting,
                Map.of(),
                childCpu.nanos(),
                awaited > 0 ? Optional.of(awaited) : Optional.empty());
    }
}
