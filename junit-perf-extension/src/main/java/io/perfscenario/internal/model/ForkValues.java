package io.perfscenario.internal.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One JVM as one sample.
 *
 * @param calls how many measured calls it made
 * @param metrics a value for each {@link Measure#key()}
 */
public record ForkValues(long calls, Map<String, Double> metrics, Optional<Witness> witness) {

    public ForkValues {
        requireMeasurements(metrics);
    }

    static void requireMeasurements(Map<String, Double> metrics) {
        metrics.forEach((key, value) -> {
            if (value == null || !Double.isFinite(value) || value < 0) {
                throw new PerfException(key + " is " + value + ", which is not a measurement");
            }
        });
        if (metrics.getOrDefault(Measure.THROUGHPUT.key(), 0.0) == 0) {
            throw new PerfException("a fork has no throughput");
        }
    }

    public boolean has(Measure measure) {
        return metrics.containsKey(measure.key());
    }

    /** The measure's value. A counter that this fork never wrote is zero. */
    public double get(Measure measure) {
        return metrics.getOrDefault(measure.key(), 0.0);
    }

    /** Whether these forks hold the measure: any of them for a counter, which may be rare, and otherwise all. */
    public static boolean hold(List<ForkValues> forks, Measure measure) {
        return measure.isCounter()
                ? forks.stream().anyMatch(fork -> fork.has(measure))
                : !forks.isEmpty() && forks.stream().allMatch(fork -> fork.has(measure));
    }
}
