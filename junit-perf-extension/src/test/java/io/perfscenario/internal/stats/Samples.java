package io.perfscenario.internal.stats;

import io.perfscenario.internal.model.Check;
import io.perfscenario.internal.model.ForkValues;
import io.perfscenario.internal.model.Limit;
import io.perfscenario.internal.model.Measure;
import io.perfscenario.internal.model.Witness;
import io.perfscenario.internal.model.Workload;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Forks made by hand. */
final class Samples {
    static final Limit FLOOR = Limit.throughputFloor(Limit.Basis.REFERENCE, 90);

    private static final Witness QUIET = new Witness(1, 1, 1, 0, 0, Witness.Swings.NONE);

    private Samples() {}

    static List<ForkValues> of(Measure measure, double... values) {
        return Arrays.stream(values)
                .mapToObj(value -> {
                    Map<String, Double> metrics = new HashMap<>(Map.of("throughput", 1.0));
                    metrics.put(measure.key(), value);
                    return new ForkValues(100_000, metrics, Optional.of(QUIET));
                })
                .toList();
    }

    static List<ForkValues> speeds(double... values) {
        return of(Measure.THROUGHPUT, values);
    }

    static Evidence evidence(List<ForkValues> now, List<ForkValues> reference, boolean paired) {
        return new Evidence(Workload.PLAIN, List.of(new Evidence.Arm("", now, reference)), paired);
    }

    static Check check(Limit limit, Evidence evidence, Look look) {
        return new Judge(List.of(List.of(limit)), 1, false)
                .checks(evidence, look)
                .get(0);
    }
}
