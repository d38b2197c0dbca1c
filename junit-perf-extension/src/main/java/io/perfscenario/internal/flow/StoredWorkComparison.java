package io.perfscenario.internal.flow;

import io.perfscenario.internal.plan.Against;
import io.perfscenario.internal.report.Phrases;
import io.perfscenario.internal.result.WorkBaseline;
import java.util.Optional;

/** Counts from an earlier run on any machine, for a scenario that is not timed. */
record StoredWorkComparison(WorkBaseline stored) implements Comparison {
    @Override
    public Optional<Against> against() {
        return Optional.of(Against.STORED);
    }

    @Override
    public Optional<String> description() {
        return Optional.of(Phrases.baseline(stored));
    }
}
