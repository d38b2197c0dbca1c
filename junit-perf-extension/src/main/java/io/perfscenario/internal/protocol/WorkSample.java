package io.perfscenario.internal.protocol;

import io.perfscenario.internal.plan.CountedCalls;
import io.perfscenario.internal.profile.CallGraph;
import java.util.List;
import java.util.Map;

/**
 * What a counting fork found, per operation.
 *
 * @param metrics by the key of a metric
 * @param coarse the methods that ran and were too large for exact counters
 * @param uncounted the classes that have no counters at all
 */
public record WorkSample(
        CountedCalls calls,
        Map<String, Double> metrics,
        CallGraph graph,
        List<String> coarse,
        List<String> uncounted) {}
