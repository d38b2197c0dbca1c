package io.perfscenario.cli.history;

import io.perfscenario.cli.history.ChangePoint.Shape;
import io.perfscenario.cli.history.ChangePoint.Suspect;
import io.perfscenario.cli.history.LeastSquares.Piece;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Finds the steps and the drift in a series. */
public record ChangePoints(Series series, Segmentation fit, double smallest) {
    /** How many standard errors a change must span. */
    private static final double SURE = 3.5;
    /** A step may lie anywhere that is at least a twentieth as likely as its best place. */
    private static final double PLAUSIBLE = 2 * Math.log(20);

    /** Finds the changes of at least {@code smallest}, as a share: 0.03 for 3%. */
    public static Trend in(Series series, double smallest) {
        if (series.points().size() < Trend.FEWEST_POINTS) {
            return new Trend(series, List.of(), List.of());
        }
        double resolution = series.metric().resolution(series.subject().workload());
        Segmentation fit = Segmentation.of(series.points().stream()
                .mapToDouble(point -> Math.log(Math.max(point.value(), resolution)))
                .toArray());
        return new Trend(series, fit.pieces(), new ChangePoints(series, fit, smallest).changes());
    }

    private List<ChangePoint> changes() {
        List<ChangePoint> changes = new ArrayList<>();
        Piece afterLastStep = fit.pieces().get(0);
        for (int i = 1; i < fit.pieces().size(); i++) {
            Piece left = fit.pieces().get(i - 1);
            Piece right = fit.pieces().get(i);
            if (matters(right.first() - left.last(), left, right)) {
                drift(afterLastStep, left).ifPresent(changes::add);
                changes.add(step(left, right));
                afterLastStep = right;
            }
        }
        drift(afterLastStep, latest()).ifPresent(changes::add);
        return changes;
    }

    private ChangePoint step(Piece left, Piece right) {
        IntToDoubleFunction misfit =
                split -> fit.lines().fit(left.start(), split, left.sloped()).misfit()
                        + fit.lines().fit(split, right.end(), right.sloped()).misfit();
        double limit = misfit.applyAsDouble(right.start()) + PLAUSIBLE * fit.variance();
        int[] plausible = IntStream.rangeClosed(left.start() + 2, right.end() - 2)
                .filter(split -> misfit.applyAsDouble(split) <= limit)
                .toArray();
        return change(
                Shape.STEP,
                plausible[0] - 1,
                right.start(),
                plausible[plausible.length - 1],
                left.last(),
                right.first());
    }

    /** The net change between two steps, whether it came as a slope or as several small steps. */
    private Optional<ChangePoint> drift(Piece from, Piece to) {
        int start = from.sloped() ? from.start() : from.end() - 1;
        int end = to.sloped() ? to.end() - 1 : to.start();
        return matters(to.last() - from.first(), from, to)
                ? Optional.of(change(Shape.DRIFT, start, end, end, from.first(), to.last()))
                : Optional.empty();
    }

    private boolean matters(double change, Piece from, Piece to) {
        double standardError = Math.sqrt(fit.variance() * (from.leverage() + to.leverage()));
        return Math.abs(change) >= Math.max(Math.log1p(smallest), SURE * standardError);
    }

    /** A change counts as undone if less than {@code smallest} of it remains at the end of the series. */
    private ChangePoint change(Shape shape, int lastBefore, int at, int firstAfter, double logBefore, double logAfter) {
        Series.Point since = series.points().get(lastBefore);
        Series.Point until = series.points().get(firstAfter);
        boolean fell = logAfter < logBefore;
        double remains = (latest().last() - logBefore) * (fell ? -1 : 1);
        boolean sameCode = since.commit().isPresent() && since.commit().equals(until.commit());
        return new ChangePoint(
                shape,
                Math.exp(logBefore),
                Math.exp(logAfter),
                Math.exp(logAfter - logBefore),
                fell == series.metric().higherIsBetter(),
                remains < Math.log1p(smallest),
                !since.jvm().equals(until.jvm()) ? Suspect.JVM : sameCode ? Suspect.MACHINE : Suspect.CODE,
                since,
                series.points().get(at),
                until);
    }

    private Piece latest() {
        return fit.pieces().get(fit.pieces().size() - 1);
    }
}
