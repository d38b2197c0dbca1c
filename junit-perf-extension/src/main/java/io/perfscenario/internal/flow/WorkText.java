package io.perfscenario.internal.flow;

import io.perfscenario.internal.plan.GrowthPlan;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.report.Figures;
import java.util.List;
import java.util.stream.Collectors;

/** Sentences that qualify a count. */
public final class WorkText {
    public static final String SETTLED_ALLOCATION =
            "Allocation differed from fork to fork, as escape analysis removes objects in some JVMs only. So its limit"
                    + " was judged on the exact count, which has every object.";

    private static final int NAMED = 3;

    private WorkText() {}

    public static String inPlaceOfTime(String variant, double ratio) {
        return "The work baseline holds on every machine, and " + (variant.isEmpty() ? "the scenario" : variant)
                + " does " + Figures.percent(ratio) + " of its work. To judge the floor by work: -Dperf.measure=work";
    }

    public static String doesNotExplain(Metric metric, double ratio) {
        return "The counted " + metric.label() + " is at " + Figures.percent(ratio) + ", which does not explain the"
                + " loss. Counts cannot see "
                + (metric.equals(Metric.ALLOCATION)
                        ? "objects that escape analysis no longer removes."
                        : "cache misses, contention, the length of a wait, a server or the JIT compiler's choices.");
    }

    public static String growth(GrowthPlan growth) {
        return "Work may grow as " + growth.atMost() + ", with a margin of " + Figures.times(GrowthPlan.MARGIN) + ".";
    }

    public static String notChecked(List<Limit> limits, String unit) {
        return "Not checked, because nothing was timed: "
                + limits.stream()
                        .map(limit -> limit.metric().label()
                                + (limit.kind() == Limit.Kind.FLOOR ? " at least " : " at most ")
                                + Figures.bound(limit, unit))
                        .distinct()
                        .collect(Collectors.joining(", "))
                + ".";
    }

    public static String countingFailed(Throwable cause) {
        return "Counting failed (" + cause.getClass().getSimpleName() + "), which does not affect the verdict.";
    }

    public static String varies(double spread) {
        return "The count differs by " + Figures.percent(spread) + " between JVMs, so it has an interval. Threads,"
                + " clocks, random data without a seed and the order in a Set.of or Map.of can cause that.";
    }

    public static String otherJdk(String then, String now) {
        return "The rise is inside the JDK, in calls that are as many as before, and the work baseline is from another"
                + " build of it: " + then + ", and now " + now + ". So it may be no change of code. Record again, or"
                + " compare with -Dperf.against=git:<ref>.";
    }

    public static String coarse(List<String> methods) {
        return "Too large for exact counters, and so counted whole at each call and each round of a loop: "
                + some(methods.stream().map(Figures::method).toList()) + ".";
    }

    public static String uncounted(List<String> classes) {
        return "No limit on a count can pass, because these classes cannot be given counters: " + some(classes)
                + ". A method is at the JVM's size limit, or the class file is too new for this release.";
    }

    private static String some(List<String> names) {
        return String.join(", ", names.subList(0, Math.min(NAMED, names.size())))
                + (names.size() > NAMED ? " and " + (names.size() - NAMED) + " more" : "");
    }
}
