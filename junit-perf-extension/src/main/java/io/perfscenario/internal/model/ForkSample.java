package io.perfscenario.internal.model;

import java.util.List;
import java.util.Optional;

/**
 * All that one JVM measured.
 *
 * @param warmups the discarded runs, in order
 * @param probe the probe's turns between those of the measured runs, if it had any
 * @param settled whether timing and the JIT compiler had calmed down when the measured runs began
 */
public record ForkSample(
        List<Run> warmups,
        List<Run> runs,
        Optional<ProbeSample> probe,
        Optional<LatencyCurve> latency,
        boolean settled) {}
