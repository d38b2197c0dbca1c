package io.perfscenario.internal.report.html;

import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.result.SideResult;
import io.perfscenario.internal.stats.LatencyCurve;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Each side's latency by percentile, with the tail stretched out and time on a logarithmic scale. */
final class LatencyPlot {
    /** The slowest call is drawn where 99.999% would be. */
    private static final double NINES = 5;

    private static final List<Plot.Tick> PERCENTILES =
            List.of(tick(50, "p50"), tick(90, "p90"), tick(99, "p99"), tick(99.9, "p99.9"), tick(100, "max"));

    private LatencyPlot() {}

    static Optional<Plot> of(List<SideResult> sides) {
        List<Map<Double, Double>> curves =
                sides.stream().map(LatencyPlot::decades).toList();
        double[] all = curves.stream()
                .flatMap(curve -> curve.values().stream())
                .mapToDouble(x -> x)
                .sorted()
                .toArray();
        if (all.length == 0) {
            return Optional.empty();
        }
        double low = Math.floor(all[0]);
        double span = Math.max(1, Math.ceil(all[all.length - 1]) - low);
        List<Plot.Trace> traces = new ArrayList<>();
        for (int i = 0; i < sides.size(); i++) {
            List<String> points = curves.get(i).entrySet().stream()
                    .map(point -> Plot.point(across(point.getKey()), (point.getValue() - low) / span))
                    .toList();
            if (!points.isEmpty()) {
                traces.add(new Plot.Trace(Plot.styleOf(sides.get(i)) + " bold", Plot.line(points)));
            }
        }
        List<Plot.Tick> up = IntStream.rangeClosed(0, (int) span)
                .mapToObj(step -> new Plot.Tick(100 - 100 * step / span, Figures.time(Math.pow(10, low + step))))
                .toList();
        return Optional.of(new Plot("Latency", "by percentile, mean of the forks", PERCENTILES, up, 0, traces));
    }

    /** For each percentile, the logarithm of its mean over the forks. */
    private static Map<Double, Double> decades(SideResult side) {
        Map<Double, Double> curve = side.forks().stream()
                .flatMap(fork -> fork.latency().stream())
                .flatMap(latency -> latency.points().stream())
                .collect(Collectors.groupingBy(
                        LatencyCurve.Point::percentile,
                        TreeMap::new,
                        Collectors.averagingLong(LatencyCurve.Point::nanos)));
        if (curve.isEmpty()) {
            // A stored baseline keeps three percentiles.
            Metric.LATENCIES.forEach(metric -> side.values().stream()
                    .filter(fork -> fork.has(metric))
                    .mapToDouble(fork -> fork.get(metric))
                    .average()
                    .ifPresent(nanos -> curve.put(metric.percentile(), nanos)));
        }
        curve.replaceAll((percentile, nanos) -> Math.log10(Math.max(1, nanos)));
        return curve;
    }

    private static double across(double percentile) {
        return Math.min(1, -Math.log10(1 - percentile / 100) / NINES);
    }

    private static Plot.Tick tick(double percentile, String label) {
        return new Plot.Tick(100 * across(percentile), label);
    }
}
