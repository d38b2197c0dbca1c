package io.perfscenario.internal.flow;

import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.report.Figures;
import java.util.List;

/** Sentences that qualify a verdict. */
public final class NoteText {
    public static final String EMPTY_METHOD =
            "Calibration hit its cap: a call takes about a nanosecond or less, so the method is empty or the"
                    + " JIT compiler deleted its work. Pass results to a Sink.";
    public static final String OWN_COPY =
            "Today's scenario does not run on the base, so the base ran its own copy of it.";
    public static final String NOISE_UNKNOWN = "This build ran against itself, in too few forks to tell the noise.";
    public static final String ONE_AT_A_TIME =
            "A side works in the background and this system cannot suspend it, so the sides ran one after the"
                    + " other instead of taking turns.";
    public static final String SHORT_OF_MEMORY =
            "The container's memory limit has no room for every fork's whole heap, so forks ran one after the other,"
                    + " on heaps that were not touched in advance. That is noisier: raise the limit if you can.";
    public static final String WITHOUT_PAUSES =
            "The code is faster after a pause, as behind a rate limiter, so each fork ran without one instead of taking turns.";
    public static final String RECORDED_WITHOUT_WAITING =
            "an earlier version recorded it, without waiting for futures or for work left to other threads";
    public static final String RECORDED_WITHOUT_CHILDREN =
            "an earlier version recorded it, without the CPU time of child processes";
    public static final String RECORDED_WITH_PAUSES =
            "an earlier version recorded it, with pauses that this code gains from";

    private static final int NAMED_CLASSES = 3;

    private NoteText() {}

    public static String stillWarmingUp(long unsettled, long all, boolean countsGiven) {
        String forks = unsettled + " of " + Figures.count(all, "fork");
        return countsGiven
                ? "The given counts left " + forks + " still warming up. Raise warmups, or leave it unset."
                : "Warm-up hit its cap before " + forks
                        + " had settled: speed kept changing, or the JIT compiler stayed busy.";
    }

    public static String sameWork(Limit ruledOut) {
        return "The counted work is the same as before, so timing only had to rule out a "
                + ruledOut.metric().label() + " of " + Figures.percent(ruledOut.bound()) + ".";
    }

    public static String awaited(double share) {
        return Figures.percent(share)
                + " of this build's time went to waiting for consumed futures, or for work that calls left to other threads.";
    }

    public static String throttled(double cores, double share) {
        return "A CPU quota of " + Figures.number(cores) + (cores == 1 ? " core" : " cores")
                + " throttled the forks in "
                + Figures.percent(share) + " of its periods, and the figures include those stalls."
                + " Raise the container's CPU limit, or count work instead: -Dperf.measure=work";
    }

    public static String tooFewCalls(Metric metric) {
        return "The " + metric.label() + " needs " + Figures.count(metric.callsNeeded(), "call")
                + " in each fork, and has too few. Raise iterations or repeats, and record any baseline again.";
    }

    public static String corrected(boolean machineIsSlower, double uncorrected) {
        return "The machine is " + (machineIsSlower ? "slower or busier" : "faster or quieter")
                + " than when the baseline was recorded, and the ratio allows for that. Uncorrected, throughput is "
                + Figures.percent(uncorrected) + ".";
    }

    public static String noise(double spread, int pairs, double smallestCaught) {
        return "This build ran against itself. Noise is " + Figures.percent(spread)
                + " between pairs of forks (standard deviation). The smallest slowdown that this machine can catch"
                + " within the budget (" + pairs + " pairs) is about " + Figures.percent(smallestCaught) + ".";
    }

    public static String differingClasses(List<String> classes) {

        int more = classes.size() - NAMED_CLASSES;
        return "Loaded classes that differ between the sides: "
                + String.join(", ", classes.subList(0, Math.min(NAMED_CLASSES, classes.size())))
                + (more > 0 ? " and " + more + " more." : ".");
    }

    public static String profilingFailed(Throwable cause) {
        return "Profiling failed (" + cause.getClass().getSimpleName() + "), which does not affect the verdict.";
    }
}
