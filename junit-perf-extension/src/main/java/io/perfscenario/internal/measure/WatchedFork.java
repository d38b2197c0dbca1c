package io.perfscenario.internal.measure;

import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.result.Difference;
import java.util.List;
import java.util.Set;

/** What a watching fork and its set-up JVM met, and the counters that it reported if they met nothing. */
public record WatchedFork(List<Difference> met, Set<Metric> counters, boolean ranMainCode) {}
