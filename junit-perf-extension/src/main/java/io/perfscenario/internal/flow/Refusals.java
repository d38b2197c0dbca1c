package io.perfscenario.internal.flow;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.plan.Against;
import io.perfscenario.internal.plan.Metric;
import java.util.Set;

/** Errors for comparisons and limits that would mean nothing. */
public final class Refusals {
    private Refusals() {}

    public static PerfException sameVersion(Against against) {
        return new PerfException("perf.against=" + against + " names the version that this build already uses."
                + " Name another one, or use perf.against=self to compare the build with itself.");
    }

    public static PerfException variantIsThisBuild(String variant, String build) {
        return new PerfException("Variant \"" + variant + "\" loaded no class from its build (" + build
                + "), so it is this build under another name. Check its build attribute.");
    }

    public static PerfException countingNeedsForks() {
        return new PerfException("Work and calls are counted in a fork, and this scenario has forks = 0.");
    }

    public static PerfException notMeasured(Metric metric, boolean inReference) {
        if (metric.isLatency()) {
            return new PerfException("Calls were not timed one by one, so there is no " + metric.label()
                    + ". Add a @PerfLimit on a latency, or set callsPerSecond.");
        }
        String where = inReference ? " in the reference" : "";
        if (metric.equals(Metric.PROCESS_CPU_TIME)) {
            return new PerfException("There is a limit on " + metric.label() + ", which could not be measured" + where
                    + ". The CPU time of child processes is known only on Linux: run it there, or remove the limit.");
        }
        return new PerfException("There is a limit on " + metric.label()
                + (metric.isCounter()
                        ? ", which was never written" + where + ". Check its name, and call Counters.add even with 0."
                        : ", which the JVM" + where
                                + " cannot measure. Use HotSpot 17.0.9 or later, or remove the limit."));
    }

    public static IllegalArgumentException noSuchVariant(String title, String variant) {
        return new IllegalArgumentException(title + " has no variant \"" + variant + "\"");
    }

    public static IllegalArgumentException noValue(String title, Metric metric, Set<String> present) {
        return new IllegalArgumentException(
                title + " has no value for " + metric.label() + ". It has: " + String.join(", ", present));
    }

    public static PerfException constantsDiffer(String variant, String build) {
        return new PerfException("The scenario uses a constant that has another value in variant \"" + variant + "\" ("
                + build + "), and cannot be compiled against that build. Read the value through a method.");
    }
}
