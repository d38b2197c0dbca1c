package io.perfscenario.cli.history;

import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.report.html.Plot;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A series as dots over time, under the levels and slopes that describe it. */
final class TrendPlot {
    /** More points than this are averaged in groups, which bounds the size of the page. */
    private static final int DOTS = 400;

    private final Trend trend;
    private final List<Series.Point> points;
    private final double low;
    private final double high;

    TrendPlot(Trend trend) {
        this.trend = trend;
        points = trend.series().points();
        DoubleSummaryStatistics range = DoubleStream.concat(
                        IntStream.range(0, dots()).mapToDouble(this::dot),
                        trend.pieces().stream()
                                .flatMapToDouble(piece -> DoubleStream.of(piece.first(), piece.last()))
                                .map(Math::exp))
                .summaryStatistics();
        // A steady series must look steady, so the scale spans a tenth of the value at least.
        double margin =
                range.getMax() == 0 ? 1 : Math.max(0.05 * range.getMax(), 0.08 * (range.getMax() - range.getMin()));
        low = Math.max(0, range.getMin() - margin);
        high = range.getMax() + margin;
    }

    Plot plot() {
        List<Plot.Trace> traces = new ArrayList<>();
        traces.add(new Plot.Trace(
                "now history",
                IntStream.range(0, dots())
                        .mapToObj(i -> Plot.line(List.of(point((start(i) + start(i + 1) - 1) / 2, dot(i)))))
                        .collect(Collectors.joining())));
        for (LeastSquares.Piece piece : trend.pieces()) {
            String from = point(piece.start(), Math.exp(piece.first()));
            String to = point(piece.end() - 1, Math.exp(piece.last()));
            traces.add(new Plot.Trace("now bold", Plot.line(List.of(from, to))));
        }
        for (ChangePoint change : trend.changes()) {
            Series.Point start = change.shape() == ChangePoint.Shape.STEP ? change.at() : change.since();
            traces.add(new Plot.Trace(
                    "change " + TrendPage.tone(change),
                    Plot.line(List.of(
                            Plot.point(across(start), up(change.before())),
                            Plot.point(across(change.at()), up(change.after()))))));
        }
        Metric metric = trend.series().metric();
        String unit = trend.series().subject().workload().unit();
        boolean isRate = metric.higherIsBetter();
        List<Plot.Tick> up = Plot.roundValues(low, high, 5)
                .mapToObj(value -> new Plot.Tick(
                        100 - 100 * up(value), isRate ? Figures.amount(value) : Figures.value(metric, value, unit)))
                .toList();
        List<Plot.Tick> across = Stream.of(points.get(0), points.get(points.size() - 1))
                .map(point -> new Plot.Tick(100 * across(point), point.day().toString()))
                .distinct()
                .toList();
        String caption = (isRate ? unit + "/s, " : metric.isLatency() ? "" : "per operation, ")
                + Figures.count(points.size(), "build");
        return new Plot(metric.label(), caption, across, up, 0, traces);
    }

    private int dots() {
        return Math.min(DOTS, points.size());
    }

    private int start(int dot) {
        return dot * points.size() / dots();
    }

    private double dot(int dot) {
        return points.subList(start(dot), start(dot + 1)).stream()
                .mapToDouble(Series.Point::value)
                .average()
                .orElseThrow();
    }

    private String point(int index, double value) {
        return Plot.point(across(points.get(index)), up(value));
    }

    private double across(Series.Point point) {
        Instant first = points.get(0).date();
        double span = (double)
                Duration.between(first, points.get(points.size() - 1).date()).toMillis();
        return span == 0 ? 0.5 : Duration.between(first, point.date()).toMillis() / span;
    }

    private double up(double value) {
        return (value - low) / (high - low);
    }
}
