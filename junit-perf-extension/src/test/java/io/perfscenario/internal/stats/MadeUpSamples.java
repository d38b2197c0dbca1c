package io.perfscenario.internal.stats;

import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Workload;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Forks made by hand. */
final class MadeUpSamples {
    static final Limit FLOOR = Limit.throughputFloor(Limit.Basis.REFERENCE, 90);

    private static final ProbeReading QUIET = new ProbeReading(1, 1, 1, 0, 0, ProbeReading.Swings.NONE);

    private MadeUpSamples() {}

    static List<ForkValues> of(Metric metric, double... values) {
        return Arrays.stream(values)
                .mapToObj(value -> {
                    Map<String, Double> metrics = new HashMap<>(Map.of("throughput", 1.0));
                    metrics.put(metric.key(), value);
                    return new ForkValues(100_000, metrics, Optional.of(QUIET));
                })
                .toList();
    }

    static List<ForkValues> speeds(double... values) {
        return of(Metric.THROUGHPUT, values);
    }

    static Samples evidence(List<ForkValues> now, List<ForkValues> reference, boolean paired) {
        return new Samples(Workload.PLAIN, List.of(new Samples.Variant("", now, reference)), paired);
    }

    static Check check(Limit limit, Samples evidence, Look look) {
        return new Judge(List.of(List.of(limit)), 1, false)
                .checks(evidence, look)
                .get(0);
    }
}
