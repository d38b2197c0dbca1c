package io.perfscenario.internal.stats;

import java.util.Map;
import java.util.Optional;

/**
 * One timed batch of calls. Every figure is a total over the run and its threads, or {@link #UNMEASURED}.
 *
 * @param nanos time on the clock, less hooks and waits for the timetable
 * @param queuedNanos how long the calling threads were ready to run and had no core
 * @param processCpuNanos without child processes
 * @param childCpuNanos the CPU time of child processes, if they used any
 * @param awaitedNanos the part of {@code nanos} spent waiting for consumed futures and for a backlog, if any
 */
public record Run(
        long calls,
        long nanos,
        long threadCpuNanos,
        long queuedNanos,
        long processCpuNanos,
        long allocatedBytes,
        long gcCount,
        long gcMillis,
        Map<String, Long> counters,
        Optional<Long> childCpuNanos,
        Optional<Long> awaitedNanos) {

    /** Stands for a figure that this JVM or system does not give. */
    public static final long UNMEASURED = -1;

    /** A run that left no work to other threads or processes. */
    public Run(
            long calls,
            long nanos,
            long threadCpuNanos,
            long queuedNanos,
            long processCpuNanos,
            long allocatedBytes,
            long gcCount,
            long gcMillis,
            Map<String, Long> counters) {
        this(
                calls,
                nanos,
                threadCpuNanos,
                queuedNanos,
                processCpuNanos,
                allocatedBytes,
                gcCount,
                gcMillis,
                counters,
                Optional.empty(),
                Optional.empty());
    }

    public Run withCounters(Map<String, Long> counts) {
        return new Run(
                calls,
                nanos,
                threadCpuNanos,
                queuedNanos,
                processCpuNanos,
                allocatedBytes,
                gcCount,
                gcMillis,
                counts,
                childCpuNanos,
                awaitedNanos);
    }

    public double nanosPerCall() {
        return (double) nanos / calls;
    }
}
