package io.perfscenario.internal.measure;

import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.result.Difference;
import java.util.List;
import java.util.Set;

/** An untimed fork of this build and its set-up JVM, with a trip wire on each change. */
public interface WatchedFork {
    /** What it met, and the counters that it reported if it met nothing. */
    record Outcome(List<Difference> met, Set<Metric> counted) {}
}
