package io.perfscenario.internal.report.html;

import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.result.SideResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** For each side, a histogram of its measured runs above a dot for each fork. */
final class DistributionPlot {
    private static final int BINS = 40;

    private DistributionPlot() {}

    static Optional<Plot> of(List<SideResult> sides, Workload workload) {
        double[] all = sides.stream()
                .flatMapToDouble(side -> DoubleStream.concat(runs(side, workload), forks(side)))
                .sorted()
                .toArray();
        if (all.length == 0 || all[all.length - 1] == 0) {
            return Optional.empty();
        }
        // The least margin keeps a trifling spread from filling the chart.
        double margin = Math.max(0.06 * (all[all.length - 1] - all[0]), 0.03 * all[all.length - 1]);
        double low = Math.max(0, all[0] - margin);
        double high = all[all.length - 1] + margin;
        DoubleUnaryOperator across = value -> (value - low) / (high - low);
        List<Plot.Trace> traces = new ArrayList<>();
        List<Plot.Tick> up = new ArrayList<>();
        double lane = 1.0 / sides.size();
        for (int i = 0; i < sides.size(); i++) {
            SideResult side = sides.get(i);
            double base = 1 - lane * (i + 0.74);
            String style = Plot.styleOf(side);
            up.add(new Plot.Tick(100 - 100 * base, side.role() == SideResult.Role.NOW ? "now" : "ref."));
            traces.add(new Plot.Trace(
                    style + " area", histogram(runs(side, workload).map(across), base, lane * 0.64)));
            traces.add(new Plot.Trace(
                    style + " dots",
                    forks(side)
                            .mapToObj(value ->
                                    Plot.line(List.of(Plot.point(across.applyAsDouble(value), base - lane * 0.12))))
                            .collect(Collectors.joining())));
        }
        List<Plot.Tick> ticks = Plot.roundValues(low, high, 5)
                .mapToObj(value -> new Plot.Tick(100 * across.applyAsDouble(value), Plot.rate(value)))
                .toList();
        return Optional.of(
                new Plot("Distribution", workload.unit() + "/s; bars: runs, dots: forks", ticks, up, 0, traces));
    }

    private static String histogram(DoubleStream positions, double base, double height) {
        int[] bins = new int[BINS];
        positions.forEach(at -> bins[Math.min(BINS - 1, (int) (at * BINS))]++);
        int tallest = IntStream.of(bins).max().orElseThrow();
        return IntStream.range(0, BINS)
                .filter(bin -> bins[bin] > 0)
                .mapToObj(bin -> {
                    long rise = Math.max(8, Math.round(1000 * height * bins[bin] / tallest));
                    return "M" + Plot.point((double) bin / BINS, base) + "v-" + rise + "h" + (1000 / BINS - 3) + "v"
                            + rise + "z";
                })
                .collect(Collectors.joining());
    }

    private static DoubleStream runs(SideResult side, Workload workload) {
        return side.forks().stream()
                .flatMap(fork -> fork.runs().stream())
                .mapToDouble(run -> RunsPlot.rate(run.calls(), run.nanos(), workload));
    }

    private static DoubleStream forks(SideResult side) {
        return side.values().stream().mapToDouble(fork -> fork.get(Metric.THROUGHPUT));
    }
}
