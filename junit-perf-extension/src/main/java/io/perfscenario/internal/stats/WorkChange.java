package io.perfscenario.internal.stats;

import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.WorkKind;
import java.util.List;
import java.util.stream.Stream;

/**
 * How a variant's counted work compares with its reference's.
 *
 * @param ratio now divided by the reference, from the two forks that come out lowest
 * @param isSame whether the total and each kind differ by no more than a hundredth of the total
 * @param repeats whether some side was counted again, and no side's counts differ by more than that
 */
public record WorkChange(double ratio, boolean isSame, boolean repeats) {
    /** The two outcomes of a count that can end timing. */
    public static final WorkChange SAME = new WorkChange(1, true, true);

    public static final WorkChange FAR_MORE = new WorkChange(Double.MAX_VALUE, false, true);

    public static final double TOLERANCE = 0.01;

    /** Each side needs a count. */
    public static WorkChange between(List<ForkValues> now, List<ForkValues> reference) {
        double least = now.stream().mapToDouble(WorkChange::work).min().orElseThrow();
        double most = reference.stream().mapToDouble(WorkChange::work).max().orElseThrow();
        return new WorkChange(
                least / most,
                areAlike(Stream.concat(now.stream(), reference.stream()).toList()),
                now.size() + reference.size() > 2 && areAlike(now) && areAlike(reference));
    }

    private static double work(ForkValues count) {
        return Math.max(count.get(Metric.WORK), Double.MIN_NORMAL);
    }

    private static boolean areAlike(List<ForkValues> counts) {
        double allowed = TOLERANCE * work(counts.get(0));
        return range(counts, Metric.WORK) <= allowed
                && Stream.of(WorkKind.values())
                        .allMatch(kind -> kind.weight() * range(counts, Metric.of(kind)) <= allowed);
    }

    private static double range(List<ForkValues> counts, Metric metric) {
        var values = counts.stream().mapToDouble(count -> count.get(metric)).summaryStatistics();
        return values.getMax() - values.getMin();
    }
}
