package io.perfscenario.internal.flow;

import io.perfscenario.internal.compare.Experiment;
import io.perfscenario.internal.compare.Gate;
import io.perfscenario.internal.compare.VariantSides;
import io.perfscenario.internal.evidence.Counts;
import io.perfscenario.internal.evidence.Evidence;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Settings;
import java.util.ArrayList;
import java.util.List;

/**
 * Against a live build, time decides what a count must not: a floor on throughput that only work has broken, since more
 * work can be faster, and any relative limit on work if the count is incomplete.
 */
record TimingInstead(Experiment counted, Evidence evidence, Gate gate) {
    /** The same sides with those limits on time, or the experiment as it was. */
    Experiment experiment() {
        if (counted.comparison().live().isEmpty()
                || counted.variants().stream()
                        .allMatch(variant -> timed(variant).equals(variant))) {
            return counted;
        }
        List<VariantSides> variants =
                counted.variants().stream().map(this::timed).toList();
        return new Experiment(
                counted.plan()
                        .timedWith(variants.stream().map(VariantSides::plan).toList()),
                counted.settings(),
                counted.comparison(),
                variants,
                counted.machine(),
                counted.quota());
    }

    private VariantSides timed(VariantSides variant) {
        List<Limit> written = new ArrayList<>(variant.plan().limits());
        List<Limit> inForce = new ArrayList<>(variant.limits());
        for (int i = 0; i < written.size(); i++) {
            if (needsTiming(variant.name(), written.get(i), inForce.get(i))) {
                written.set(i, written.get(i).whenTiming());
                inForce.set(i, gate.inForce(variant.name(), inForce.get(i).whenTiming()));
            }
        }
        return new VariantSides(
                variant.plan().with(written), inForce, variant.now(), variant.reference(), variant.ownBuild());
    }

    private boolean needsTiming(String variant, Limit written, Limit inForce) {
        if (!written.metric().equals(Metric.WORK) || !written.isRelative()) {
            return false;
        }
        return !new Counts(counted, evidence).gaps(Metric.WORK).isEmpty()
                || (counted.plan().floorsAsWork().contains(written)
                        && counted.mode() != Settings.Mode.ACCEPT
                        && new Judgement(counted, evidence).doubtsOnCounts(variant, inForce));
    }
}
