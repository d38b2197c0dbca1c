package io.perfscenario.internal.profile;

import io.perfscenario.internal.plan.Metric;
import java.util.Map;
import java.util.Optional;

/** Passes counts on to {@link Causes}. */
public final class CountedCauses {
    private CountedCauses() {}

    public record Side(Map<String, Double> totals, CallGraph graph) {}

    public static Optional<CountedCause> between(Metric metric, Side now, Optional<Side> before) {
        return Causes.between(
                metric,
                new Causes.Side(now.totals(), now.graph()),
                before.map(old -> new Causes.Side(old.totals(), old.graph())));
    }
}
