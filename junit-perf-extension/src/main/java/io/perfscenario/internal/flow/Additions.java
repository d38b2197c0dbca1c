package io.perfscenario.internal.flow;

import io.perfscenario.internal.compare.Experiment;
import io.perfscenario.internal.compare.VariantSides;
import io.perfscenario.internal.evidence.Counts;
import io.perfscenario.internal.evidence.Evidence;
import io.perfscenario.internal.evidence.Observation;
import io.perfscenario.internal.evidence.Reach;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.result.Difference;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.Interval;
import io.perfscenario.internal.stats.WorkChange;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The rule for a scenario that meets only classes and methods which the change adds, and which nothing runs. A
 * framework that has seen them may do more for each call, which a count shows.
 */
record Additions(Experiment experiment, Evidence evidence) {
    /** A count can be off by chance, as when a collection empties a cache. */
    private static final int MOST_ROUNDS = 2;

    private static final Limit SAME_WORK =
            new Limit(Metric.WORK, Limit.Basis.REFERENCE, Limit.Kind.CEILING, 1 + WorkChange.TOLERANCE);

    boolean wantsCounts() {
        Counts counts = new Counts(experiment, evidence);
        return apply() && counts.allowsExtra() && counts.rounds() < MOST_ROUNDS && checks().isEmpty();
    }

    /** One for each variant if the latest counts are the same on both sides, and otherwise none. */
    List<Check> checks() {
        Counts counts = new Counts(experiment, evidence);
        if (!apply() || counts.rounds() == 0 || !counts.gaps(Metric.WORK).isEmpty()) {
            return List.of();
        }
        List<Check> checks = new ArrayList<>();
        for (VariantSides variant : experiment.variants()) {
            int last = counts.rounds() - 1;
            WorkChange change = WorkChange.between(
                    List.of(counts.values(variant.now()).get(last)),
                    List.of(counts.values(variant.reference().orElseThrow()).get(last)));
            if (!change.isSame()) {
                return List.of();
            }
            double ratio = change.ratio();
            checks.add(new Check(variant.name(), SAME_WORK, new Interval(ratio, ratio, ratio), Check.Status.HOLDS));
        }
        return checks;
    }

    private boolean apply() {
        Reach reach = new Reach(experiment, evidence);
        return experiment.needsTiming()
                && evidence.all(Observation.Timed.class).isEmpty()
                && reach.applies()
                && reach.met().orElse(List.of()).stream()
                        .map(Difference::kind)
                        .collect(Collectors.toSet())
                        .equals(Set.of(Difference.Kind.ADDED));
    }
}
