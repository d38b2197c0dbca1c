package io.perfscenario.internal.model;

import io.perfscenario.Metric;
import java.util.List;

/** A quantity that forks report: a {@link Metric}, a figure on garbage collection, or a counter. */
public record Measure(String key) {

    public static final Measure THROUGHPUT = new Measure("throughput");
    public static final Measure THREAD_CPU_TIME = new Measure("threadCpuTime");
    public static final Measure PROCESS_CPU_TIME = new Measure("processCpuTime");
    public static final Measure ALLOCATION = new Measure("allocation");
    public static final Measure GC_COUNT = new Measure("gcCount");
    public static final Measure GC_TIME = new Measure("gcTime");
    public static final Measure LATENCY_P50 = new Measure("latencyP50");
    public static final Measure LATENCY_P99 = new Measure("latencyP99");
    public static final Measure LATENCY_P999 = new Measure("latencyP999");
    public static final List<Measure> LATENCIES = List.of(LATENCY_P50, LATENCY_P99, LATENCY_P999);

    private static final String COUNTER = "counter.";

    /** What a value is counted in: units a second, nanoseconds, bytes, or plain numbers. */
    public enum Dimension {
        RATE,
        TIME,
        BYTES,
        COUNT
    }

    public static Measure of(Metric metric) {
        return switch (metric) {
            case THROUGHPUT -> THROUGHPUT;
            case THREAD_CPU_TIME -> THREAD_CPU_TIME;
            case PROCESS_CPU_TIME -> PROCESS_CPU_TIME;
            case ALLOCATION -> ALLOCATION;
            case LATENCY_P50 -> LATENCY_P50;
            case LATENCY_P99 -> LATENCY_P99;
            case LATENCY_P999 -> LATENCY_P999;
        };
    }

    public static Measure counter(String name) {
        return new Measure(COUNTER + name);
    }

    public boolean isCounter() {
        return key.startsWith(COUNTER);
    }

    public boolean isLatency() {
        return LATENCIES.contains(this);
    }

    public Dimension dimension() {
        if (equals(THROUGHPUT)) {
            return Dimension.RATE;
        }
        if (equals(ALLOCATION)) {
            return Dimension.BYTES;
        }
        return isCounter() || equals(GC_COUNT) ? Dimension.COUNT : Dimension.TIME;
    }

    /** Whether it is read from a clock, and so depends on the machine and on how each JVM compiled the code. */
    public boolean isTimed() {
        return dimension() == Dimension.RATE || dimension() == Dimension.TIME;
    }

    /** For a latency, its percentile. */
    public double percentile() {
        return equals(LATENCY_P50) ? 50 : equals(LATENCY_P99) ? 99 : 99.9;
    }

    /** The calls that a fork needs for this measure to mean something: ten beyond a percentile. */
    public long callsNeeded() {
        return isLatency() ? Math.round(10 / (1 - percentile() / 100)) : 1;
    }

    /** Its name in a sentence. */
    public String label() {
        return switch (key) {
            case "threadCpuTime" -> "thread CPU time";
            case "processCpuTime" -> "process CPU time";
            case "gcCount" -> "GC count";
            case "gcTime" -> "GC time";
            case "latencyP50" -> "p50 latency";
            case "latencyP99" -> "p99 latency";
            case "latencyP999" -> "p99.9 latency";
            default -> isCounter() ? "counter \"" + key.substring(COUNTER.length()) + "\"" : key;
        };
    }
}
