package io.perfscenario.internal.result;

/**
 * A scenario that exists, or that the base has, and that was not run.
 *
 * @param flagged whether it is a gap in the gate, as opposed to a scenario that the base does not run either
 */
public record NotRun(String scenario, String title, Reason reason, boolean flagged) {
    public enum Reason {
        /** Or renamed. */
        REMOVED,
        /** The build did not hand it to JUnit, or ended before its turn. */
        NEVER_RUN,
        DISABLED,
        ASSUMPTION
    }

    /** True if it exists and is not disabled, and yet the build never came to it. */
    public boolean isLeftOut() {
        return reason == Reason.NEVER_RUN && flagged;
    }

    public static NotRun removed(String scenario, String title) {
        return new NotRun(scenario, title, Reason.REMOVED, true);
    }

    public static NotRun never(String scenario, String title) {
        return new NotRun(scenario, title, Reason.NEVER_RUN, true);
    }
}
