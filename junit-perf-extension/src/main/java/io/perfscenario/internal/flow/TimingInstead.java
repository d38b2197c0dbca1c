package io.perfscenario.internal.flow;

import io.perfscenario.internal.compare.Experiment;
import io.perfscenario.internal.compare.Gate;
import io.perfscenario.internal.compare.VariantSides;
import io.perfscenario.internal.evidence.Counts;
import io.perfscenario.internal.evidence.Evidence;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.stats.Check;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Against a live build, time decides what a count must not: a floor on throughput that only work has broken, since more
 * work can be faster, and a relative limit on work that an incomplete count cannot pass.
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
        boolean isIncomplete = !new Counts(counted, evidence).gaps(Metric.WORK).isEmpty();
        Optional<Check.Status> status = new Judgement(counted, evidence).statusOnCounts(variant, inForce);
        if (!counted.plan().floorsAsWork().contains(written)) {
            return isIncomplete && status.equals(Optional.of(Check.Status.OPEN));
        }
        return isIncomplete
                || (counted.mode() != Settings.Mode.ACCEPT
                        && status.filter(found -> found != Check.Status.HOLDS).isPresent());
    }
}
