package io.perfscenario.internal.compare;

import io.perfscenario.internal.measure.Side;
import io.perfscenario.internal.os.ControlGroups;
import io.perfscenario.internal.os.CpuQuota;
import io.perfscenario.internal.os.Machine;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.result.Baseline;
import io.perfscenario.internal.result.NoReference;
import io.perfscenario.internal.result.WorkBaseline;
import java.util.List;
import java.util.Optional;

/** All that the planner knows of a scenario before any fork has run. */
public record Experiment(
        Plan plan,
        Settings settings,
        Comparison comparison,
        List<VariantSides> variants,
        Machine machine,
        Optional<CpuQuota> quota) {
    /** Prepares the sides. If today's scenario cannot be put on the reference, the comparison ends up another. */
    public static Experiment prepare(Scenario scenario, Comparison comparison, Gate gate, Environments environments) {
        Optional<Side.Environment> other = comparison.live().flatMap(environments::of);
        if (other.isEmpty() && comparison.live().isPresent()) {
            Comparison instead = new Comparisons(scenario)
                    .withoutTodaysScenario(comparison.live().get());
            return prepare(scenario, instead, gate, environments);
        }
        return new Experiment(
                scenario.plan(),
                scenario.settings(),
                comparison,
                scenario.plan().variants().stream()
                        .map(variant -> environments.sidesOf(variant, gate.limitsOf(variant), comparison, other))
                        .toList(),
                scenario.machine(),
                ControlGroups.ofThisProcess().cpuQuota());
    }

    /** A growth test has nothing to record. */
    public Settings.Mode mode() {
        boolean checksGrowth = plan.growth().isPresent() && settings.mode() == Settings.Mode.RECORD;
        return checksGrowth ? Settings.Mode.CHECK : settings.mode();
    }

    /** Whether the forks are to become the baseline, if no limit is broken. */
    public boolean records() {
        return NoReference.isRecordedFor(comparison.missing(), mode(), settings.missing());
    }

    /** The same for the counts and the work baseline. */
    public boolean recordsWork() {
        boolean isWanted = plan.needsCountedReference() || records();
        return NoReference.isRecordedFor(
                isWanted ? comparison.missingWork() : Optional.empty(), mode(), settings.missing());
    }

    /** Whether figures would serve anything: a limit, a baseline, a report or the user's own code. */
    private boolean needsFigures() {
        return comparison.missing().isEmpty()
                || records()
                || mode() == Settings.Mode.REPORT
                || plan.inspectsResult()
                || !plan.limits().allMatch(Limit::needsReference);
    }

    public boolean needsTiming() {
        return plan.allowsTiming() && needsFigures();
    }

    /** A work baseline holds on every machine, so it is worth a count even where the timed one is missing. */
    public boolean needsMeasuring() {
        return needsFigures()
                || (comparison.workBaseline().isPresent() && !plan.sizes().inTestJvm());
    }

    public boolean hasCountedReference() {
        return comparison.live().isPresent() || comparison.workBaseline().isPresent();
    }

    /** Whether set-up has to run on more than this build. */
    public boolean hasSeveralBuilds() {
        return comparison.live().isPresent() || plan.hasVariantBuilds();
    }

    public VariantSides variant(String name) {
        return variants.stream()
                .filter(variant -> variant.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    public List<Side> sides() {
        return variants.stream().flatMap(variant -> variant.sides().stream()).toList();
    }

    public List<Side> sidesOfThisBuild() {
        return variants.stream().map(VariantSides::now).toList();
    }

    public Optional<Baseline.Recorded> timedBaseline(VariantSides variant) {
        return comparison.baseline().flatMap(baseline -> baseline.variant(variant.name()));
    }

    public Optional<WorkBaseline.Recorded> workBaseline(VariantSides variant) {
        return comparison.workBaseline().flatMap(baseline -> baseline.variant(variant.name()));
    }
}
