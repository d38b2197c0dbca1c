package io.perfscenario.cli.history;

/**
 * A step or a drift in a series, from the level {@code before} to the level {@code after}.
 *
 * @param since the last point that surely precedes it
 * @param at a step's most likely first point, or a drift's last
 * @param until the first point that surely follows it
 * @param undone whether the series has since come back to its earlier level
 */
public record ChangePoint(
        Shape shape,
        double before,
        double after,
        double ratio,
        boolean worse,
        boolean undone,
        Suspect suspect,
        Series.Point since,
        Series.Point at,
        Series.Point until) {

    public enum Shape {
        STEP,
        /** Many changes, each too small to show. */
        DRIFT
    }

    public enum Suspect {
        CODE,
        /** The JVM was updated within the range, which may hold new commits as well. */
        JVM,
        /** The same commit was measured on both sides. */
        MACHINE
    }

    /** True if the change is a loss that still stands, and that a commit may have caused. */
    boolean isRegression() {
        return worse && !undone && (since.commit().isEmpty() || !since.commit().equals(until.commit()));
    }
}
