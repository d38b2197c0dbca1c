package io.perfscenario.internal.report;

import io.perfscenario.internal.model.Check;
import io.perfscenario.internal.model.Limit;
import io.perfscenario.internal.model.Measure;
import io.perfscenario.internal.model.Workload;

/** The sentence that sums up a check. */
public final class ConsoleHeadlines {
    private ConsoleHeadlines() {}

    /**
     * Words a scenario's worst check.
     *
     * @param reference what a relative limit is set against, as in "56% of <i>its baseline</i> throughput"
     */
    public static String of(String title, Check check, Workload workload, String reference) {
        Limit limit = check.limit();
        String subject = title + (check.variant().isEmpty() ? "" : " (" + check.variant() + ")");
        if (limit.basis() == Limit.Basis.TIMETABLE) {
            String rate = Figures.number(workload.callsPerSecond().orElseThrow()) + " calls a second";
            String reached = ": it reaches " + Figures.number(check.observed().value() / workload.opsPerCall()) + ".";
            return switch (check.status()) {
                case HOLDS -> subject + " passed: it holds " + rate + ".";
                case OPEN -> subject + " is inconclusive on holding " + rate + reached;
                case BROKEN -> subject + " cannot hold " + rate + reached;
            };
        }
        String outcome = switch (check.status()) {
            case HOLDS -> "passed";
            case OPEN -> "is inconclusive";
            case BROKEN -> limit.isRelative() ? worse(limit) : "breaks a limit";
        };
        return subject + " " + outcome + ": " + finding(check, workload.unit(), reference) + ".";
    }

    /** Such as {@code 56% of its baseline throughput, and the floor is 90%}. */
    static String finding(Check check, String unit, String reference) {
        Limit limit = check.limit();
        String observed = Figures.observed(limit, check.observed().value(), unit);
        String other = limit.basis() == Limit.Basis.FIRST_VARIANT ? "the first variant's" : reference;
        String finding = limit.isRelative()
                ? observed + " of " + other + " " + limit.measure().label()
                : limit.measure().label() + " is " + observed;
        return finding + ", and the " + (limit.kind() == Limit.Kind.FLOOR ? "floor" : "ceiling") + " is "
                + Figures.bound(limit, unit);
    }

    private static String worse(Limit limit) {
        Measure measure = limit.measure();
        if (limit.basis() == Limit.Basis.FIRST_VARIANT || measure.isCounter()) {
            return "breaks a limit";
        }
        if (measure.equals(Measure.THROUGHPUT) || measure.isLatency()) {
            return "is slower";
        }
        return measure.equals(Measure.ALLOCATION) ? "allocates more" : "uses more CPU";
    }
}
