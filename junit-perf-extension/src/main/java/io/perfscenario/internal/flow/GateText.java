package io.perfscenario.internal.flow;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.plan.Against;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.result.Acceptance;

/** Sentences on how a change loosens its own gate. */
public final class GateText {
    public static final String BASELINE_DELETED = "A stored baseline was deleted.";
    public static final String BASELINE_RECORDED_AGAIN = "A stored baseline was recorded again.";

    public static final String OWN_BASELINE = "It is compared with a baseline that this change recorded.";

    public static final String SCENARIO_CHANGED =
            "The scenario changed, and both sides ran today's, so a loss in its own test code or data does not show.";
    public static final String NOT_COMPARED = "The scenario no longer runs on the base, so it was not compared.";

    private GateText() {}

    public static String accepted(Acceptance acceptance) {
        return "A change to " + Figures.percent(acceptance.ratio()) + " of the reference is accepted: "
                + acceptance.reason();
    }

    public static String unknown(Against target, PerfException cause) {
        return "Cannot tell whether this change removes scenarios or records baselines, without " + target.value()
                + ": " + String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
    }

    public static String variantRemoved(String name) {
        return "The variant \"" + name + "\" was removed.";
    }

    public static String limitRemoved(Limit limit, String unit) {
        return name(limit) + ", " + Figures.bound(limit, unit) + ", was removed.";
    }

    public static String limitLoosened(Limit before, Limit now, String unit) {
        return name(before) + " was " + (before.kind() == Limit.Kind.FLOOR ? "lowered" : "raised") + " from "
                + Figures.bound(before, unit) + " to " + Figures.bound(now, unit) + ".";
    }

    private static String name(Limit limit) {
        return "The " + (limit.kind() == Limit.Kind.FLOOR ? "floor" : "ceiling") + " on "
                + limit.metric().label();
    }
}
