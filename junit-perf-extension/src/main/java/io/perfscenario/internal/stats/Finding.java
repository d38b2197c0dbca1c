package io.perfscenario.internal.stats;

import io.perfscenario.internal.model.Measure;
import io.perfscenario.internal.model.Series;
import java.util.List;

/**
 * A change in a history, with what it means.
 *
 * @param since the last point that surely precedes it
 * @param at a step's most likely first point, or a drift's last
 * @param until the first point that surely follows it
 * @param undone whether the series has since come back to its earlier level
 */
public record Finding(
        Trend.Shape shape,
        double before,
        double after,
        double ratio,
        boolean worse,
        boolean undone,
        Suspect suspect,
        Series.Point since,
        Series.Point at,
        Series.Point until) {

    public enum Suspect {
        CODE,
        /** The JVM was updated within the range, which may hold new commits as well. */
        JVM,
        /** The same commit was measured on both sides. */
        MACHINE
    }

    /** The trend's changes. One that is less than {@code smallest} from being made good counts as undone. */
    public static List<Finding> in(Trend trend, double smallest) {
        return trend.changes().stream()
                .map(change -> of(trend, change, smallest))
                .toList();
    }

    private static Finding of(Trend trend, Trend.Change change, double smallest) {
        Series.Point since = trend.series().points().get(change.lastBefore());
        Series.Point until = trend.series().points().get(change.firstAfter());
        double latest = trend.stretches().get(trend.stretches().size() - 1).to();
        boolean fell = change.ratio() < 1;
        double left = Math.log(latest / change.before()) * (fell ? -1 : 1);
        boolean sameCode = since.commit().isPresent() && since.commit().equals(until.commit());
        return new Finding(
                change.shape(),
                change.before(),
                change.after(),
                change.ratio(),
                fell == trend.series().measure().equals(Measure.THROUGHPUT),
                left < Math.log1p(smallest),
                !since.jvm().equals(until.jvm()) ? Suspect.JVM : sameCode ? Suspect.MACHINE : Suspect.CODE,
                since,
                trend.series().points().get(change.at()),
                until);
    }

    /** Whether it is a loss that still stands, and that a commit may have caused. */
    public boolean isRegression() {
        return worse && !undone && (since.commit().isEmpty() || !since.commit().equals(until.commit()));
    }
}
