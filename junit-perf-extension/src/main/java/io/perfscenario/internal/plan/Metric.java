package io.perfscenario.internal.plan;

import io.perfscenario.internal.PerfException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A quantity that forks report: one of the constants here, or a counter.
 *
 * @param key its name in files and on the command line
 * @param label its name in a sentence
 * @param percentile for a latency, which one; otherwise 0
 */
public record Metric(String key, String label, Unit unit, Noise noise, double percentile) {
    public static final Metric THROUGHPUT = new Metric("throughput", "throughput", Unit.RATE, Noise.ELAPSED, 0);

    /** The time inside the calls, without waits for the timetable. Forks report it only under {@code callsPerSecond}. */
    public static final Metric CALL_TIME = new Metric("callTime", "call time", Unit.TIME, Noise.ELAPSED, 0);

    public static final Metric LATENCY_P50 = new Metric("latencyP50", "p50 latency", Unit.TIME, Noise.ELAPSED, 50);
    public static final Metric LATENCY_P99 = new Metric("latencyP99", "p99 latency", Unit.TIME, Noise.TAIL, 99);
    public static final Metric LATENCY_P999 = new Metric("latencyP999", "p99.9 latency", Unit.TIME, Noise.TAIL, 99.9);
    public static final Metric ALLOCATION = new Metric("allocation", "allocation", Unit.BYTES, Noise.NONE, 0);
    public static final Metric THREAD_CPU_TIME =
            new Metric("threadCpuTime", "thread CPU time", Unit.TIME, Noise.CPU, 0);
    public static final Metric PROCESS_CPU_TIME =
            new Metric("processCpuTime", "process CPU time", Unit.TIME, Noise.CPU, 0);
    public static final Metric GC_COUNT = new Metric("gcCount", "GC count", Unit.COUNT, Noise.SPARSE, 0);
    public static final Metric GC_TIME = new Metric("gcTime", "GC time", Unit.TIME, Noise.SPARSE, 0);
    public static final Metric WORK = new Metric("work", "work", Unit.COUNT, Noise.NONE, 0);

    /** All but counters, calls and kinds of work, in the order that tables list them. */
    public static final List<Metric> BUILT_IN = List.of(
            THROUGHPUT,
            CALL_TIME,
            LATENCY_P50,
            LATENCY_P99,
            LATENCY_P999,
            ALLOCATION,
            THREAD_CPU_TIME,
            PROCESS_CPU_TIME,
            GC_COUNT,
            GC_TIME,
            WORK);

    public static final List<Metric> LATENCIES =
            BUILT_IN.stream().filter(Metric::isLatency).toList();

    private static final String COUNTER = "counter.";
    private static final String CALLS = "calls.";
    private static final String KIND = "work.";

    /** Operations a second, nanoseconds, bytes, or plain numbers. */
    public enum Unit {
        RATE,
        TIME,
        BYTES,
        COUNT
    }

    /** What makes values differ between forks of the same code. */
    public enum Noise {
        /** The JIT compiler's choices, the machine's speed, and waits for a core. */
        ELAPSED,
        /** The same, and above all the few slowest calls. */
        TAIL,
        /** The JIT compiler's choices and the machine's speed. */
        CPU,
        /** Next to nothing, as it is counted. */
        NONE,
        /** A fork sees so few events that neither a ratio nor a trend means anything. */
        SPARSE
    }

    public static Metric of(io.perfscenario.Metric metric) {
        return switch (metric) {
            case THROUGHPUT -> THROUGHPUT;
            case THREAD_CPU_TIME -> THREAD_CPU_TIME;
            case PROCESS_CPU_TIME -> PROCESS_CPU_TIME;
            case ALLOCATION -> ALLOCATION;
            case WORK -> WORK;
            case LATENCY_P50 -> LATENCY_P50;
            case LATENCY_P99 -> LATENCY_P99;
            case LATENCY_P999 -> LATENCY_P999;
        };
    }

    public static Metric counter(String name) {
        return new Metric(COUNTER + name, "counter \"" + name + "\"", Unit.COUNT, Noise.NONE, 0);
    }

    public static Metric calls(CallPattern pattern) {
        return new Metric(
                CALLS + pattern,
                pattern.isOfSql() ? "SQL statements" : "calls of " + pattern,
                Unit.COUNT,
                Noise.NONE,
                0);
    }

    public static Metric of(WorkKind kind) {
        return new Metric(KIND + kind.key(), kind.label(), Unit.COUNT, Noise.NONE, 0);
    }

    public static Metric withKey(String key) {
        if (key.startsWith(CALLS)) {
            return calls(CallPattern.parse(key.substring(CALLS.length())));
        }
        if (key.startsWith(COUNTER)) {
            return counter(key.substring(COUNTER.length()));
        }
        return Stream.concat(BUILT_IN.stream(), Stream.of(WorkKind.values()).map(Metric::of))
                .filter(metric -> metric.key.equals(key))
                .findFirst()
                .orElseThrow(() -> new PerfException("\"" + key + "\" is none of the metrics "
                        + BUILT_IN.stream().map(Metric::key).collect(Collectors.joining(", "))
                        + ", work.<kind>, calls.<type#method> and counter.<name>"));
    }

    public boolean higherIsBetter() {
        return unit == Unit.RATE;
    }

    public boolean isCounter() {
        return key.startsWith(COUNTER);
    }

    /** Whether only a counting fork gives it. */
    public boolean isCounted() {
        return isCounted(key);
    }

    public static boolean isCounted(String key) {
        return key.equals(WORK.key) || key.startsWith(KIND) || key.startsWith(CALLS);
    }

    public boolean isKindOfWork() {
        return key.startsWith(KIND);
    }

    public Optional<CallPattern> pattern() {
        return Optional.of(key)
                .filter(it -> it.startsWith(CALLS))
                .map(it -> CallPattern.parse(it.substring(CALLS.length())));
    }

    public boolean isLatency() {
        return percentile > 0;
    }

    /** Whether it is read from a clock, and so depends on the machine and on how each JVM compiled the code. */
    public boolean isTimed() {
        return unit == Unit.RATE || unit == Unit.TIME;
    }

    /** What a ratio of this metric is taken from. A timetable fixes throughput, however long the calls take. */
    public Metric comparedAs(Workload workload) {
        return equals(THROUGHPUT) && workload.callsPerSecond().isPresent() ? CALL_TIME : this;
    }

    public boolean isComparable() {
        return noise != Noise.SPARSE;
    }

    /** The calls that a fork needs for this metric to mean something: ten beyond a percentile. */
    public long callsNeeded() {
        return isLatency() ? Math.round(10 / (1 - percentile / 100)) : 1;
    }

    /** Values under this count as this in a ratio, so that zero has a ratio, and next to nothing never doubles. */
    public double resolution(Workload workload) {
        double perCall = switch (unit) {
            case RATE -> 0;
            case TIME -> 0.1;
            case BYTES -> 1;
            case COUNT -> 1e-9;
        };
        return perCall / workload.opsPerCall();
    }
}
