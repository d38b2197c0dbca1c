package io.perfscenario.internal.report.html;

import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.result.SideResult;
import io.perfscenario.internal.stats.ForkSample;
import io.perfscenario.internal.stats.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Each fork's throughput over time, lined up at the moment when measuring began. */
record RunsPlot(Workload workload, int pointsPerPhase) {

    /** Neighbouring runs as one: the time at their middle, and their total work over their total time. */
    private record Stretch(double middle, double rate) {}

    Optional<Plot> of(List<SideResult> sides) {
        List<ForkSample> forks =
                sides.stream().flatMap(side -> side.forks().stream()).toList();
        double warmUp =
                forks.stream().mapToDouble(fork -> nanos(fork.warmups())).max().orElse(0);
        double measured =
                forks.stream().mapToDouble(fork -> nanos(fork.runs())).max().orElse(0);
        double top = 1.08
                * DoubleStream.concat(
                                forks.stream()
                                        .flatMap(fork -> Stream.of(fork.warmups(), fork.runs()))
                                        .flatMap(runs -> stretches(runs).stream())
                                        .mapToDouble(Stretch::rate),
                                sides.stream().flatMapToDouble(RunsPlot::storedValues))
                        .max()
                        .orElse(0);
        if (measured == 0 || top == 0) {
            return Optional.empty();
        }
        // Each phase has its own time scale, or a long warm-up would leave no room for what counts.
        double split = warmUp == 0 ? 0 : 0.45;
        List<Plot.Trace> traces = new ArrayList<>();
        for (SideResult side : sides) {
            String style = Plot.styleOf(side);
            storedValues(side)
                    .mapToObj(value -> Plot.line(List.of(Plot.point(split, value / top), Plot.point(1, value / top))))
                    .forEach(path -> traces.add(new Plot.Trace(style, path)));
            for (ForkSample fork : side.forks()) {
                double start = warmUp - nanos(fork.warmups());
                traces.addAll(
                        trace(style + " discarded", fork.warmups(), time -> split * (start + time) / warmUp, top));
                traces.addAll(trace(style, fork.runs(), time -> split + (1 - split) * time / measured, top));
            }
        }
        List<Plot.Tick> across = new ArrayList<>();
        if (warmUp > 0) {
            across.add(new Plot.Tick(0, "−" + Figures.time(warmUp)));
        }
        across.add(new Plot.Tick(100 * split, "0"));
        across.add(new Plot.Tick(100, Figures.time(measured)));
        List<Plot.Tick> up = Plot.roundValues(0, top, 6)
                .mapToObj(value -> new Plot.Tick(100 - 100 * value / top, Figures.amount(value)))
                .toList();
        return Optional.of(new Plot(
                "Runs over time", workload.unit() + "/s, one line for each fork", across, up, 100 * split, traces));
    }

    private List<Plot.Trace> trace(String style, List<Run> runs, DoubleUnaryOperator across, double top) {
        List<String> points = stretches(runs).stream()
                .map(stretch -> Plot.point(across.applyAsDouble(stretch.middle()), stretch.rate() / top))
                .toList();
        return points.isEmpty()
                ? List.of()
                : List.of(new Plot.Trace(points.size() == 1 ? style + " dots" : style, Plot.line(points)));
    }

    private List<Stretch> stretches(List<Run> runs) {
        List<Stretch> stretches = new ArrayList<>();
        int count = Math.min(runs.size(), pointsPerPhase);
        double elapsed = 0;
        for (int i = 0; i < count; i++) {
            List<Run> part = runs.subList(i * runs.size() / count, (i + 1) * runs.size() / count);
            long nanos = nanos(part);
            long calls = part.stream().mapToLong(Run::calls).sum();
            stretches.add(new Stretch(elapsed + nanos / 2.0, 1e9 * calls * workload.opsPerCall() / Math.max(1, nanos)));
            elapsed += (double) nanos;
        }
        return stretches;
    }

    /** A stored baseline has no runs, so each of its forks is a level line. */
    private static DoubleStream storedValues(SideResult side) {
        return side.forks().isEmpty()
                ? side.values().stream().mapToDouble(fork -> fork.get(Metric.THROUGHPUT))
                : DoubleStream.empty();
    }

    private static long nanos(List<Run> runs) {
        return runs.stream().mapToLong(Run::nanos).sum();
    }
}
