package io.perfscenario.internal.flow;

import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.compare.Scenario;
import io.perfscenario.internal.compare.StoredWork;
import io.perfscenario.internal.plan.Against;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.result.Baseline;
import io.perfscenario.internal.result.Baselines;
import io.perfscenario.internal.result.Comparability;
import io.perfscenario.internal.result.NoReference;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Chooses what a scenario is compared with, from the settings and the baselines that exist. */
record ComparisonChoice(Scenario scenario) {
    Comparison choose() {
        Settings settings = scenario.settings();
        if (settings.namesAnotherBuild()) {
            return live(settings.against().orElseThrow());
        }
        if (!scenario.plan().isTimed()) {
            return ofWork(scenario.storedWork());
        }
        // Read even when recording, so that a file that cannot be read is never overwritten.
        Optional<Baselines.Found> stored =
                scenario.baselines().find(scenario.name().key(), scenario.machine());
        if (scenario.isIn(Settings.Mode.RECORD)) {
            return Comparison.None.NEEDED;
        }
        if (stored.isPresent() && !scenario.isIn(Settings.Mode.ACCEPT)) {
            return stored(stored.get());
        }
        return targetOr(new NoReference(NoReference.Reason.NO_BASELINE, "", nearestMachine()));
    }

    List<String> differencesFrom(Baseline baseline) {
        return Comparability.differences(
                baseline,
                scenario.plan(),
                scenario.machine(),
                scenario.testCode().fingerprint());
    }

    private Comparison ofWork(StoredWork stored) {
        return stored.baseline()
                .<Comparison>map(StoredWorkComparison::new)
                .or(() -> stored.missing().map(this::targetOr))
                .orElse(Comparison.None.NEEDED);
    }

    private Comparison stored(Baselines.Found found) {
        List<String> differences = differencesFrom(found.baseline());
        if (!differences.isEmpty()) {
            return without(found, differences);
        }
        // The target can serve all limits, where the baselines serve only those on time.
        return scenario.storedWork()
                .missing()
                .filter(any -> scenario.plan().needsCountedReference())
                .map(this::targetOr)
                .filter(target -> target.reference().isPresent())
                .orElse(new StoredComparison(found));
    }

    /** What takes the place of a baseline that does not fit. */
    Comparison without(Baselines.Found found, List<String> differences) {
        return targetOr(NoReference.doesNotFit(
                found.local(), String.valueOf(found.file().getFileName()), differences));
    }

    private Comparison targetOr(NoReference missing) {
        Plan plan = scenario.plan();
        return (plan.needsReference() || plan.inspectsResult())
                        && scenario.settings().comparesWithTarget()
                        && !plan.counts().inTestJvm()
                ? live(scenario.settings().pullRequest().orElseThrow())
                : Comparison.none(plan, missing);
    }

    private Comparison live(Against against) {
        if (against.kind() == Against.Kind.BASELINE_COMMIT) {
            return scenario.references()
                    .ofLastChange(
                            scenario.baselines().recordedFiles(scenario.name().key()), scenario.thisBuild())
                    .<Comparison>map(reference -> new LiveComparison(against, reference))
                    .orElseGet(() -> Comparison.none(
                            scenario.plan(), NoReference.because(NoReference.Reason.NO_COMMITTED_BASELINE)));
        }
        Reference reference = scenario.references().resolve(against, scenario.thisBuild());
        if (against.kind() == Against.Kind.MAVEN && reference.mustLoad().isEmpty()) {
            throw Refusals.sameVersion(against);
        }
        return new LiveComparison(against, reference);
    }

    /** How this machine differs from the most similar one that has a baseline. */
    private List<String> nearestMachine() {
        return scenario.baselines().machinesOf(scenario.name().key()).stream()
                .map(other -> other.differencesFrom(scenario.machine()))
                .min(Comparator.comparingInt(List::size))
                .orElse(List.of());
    }
}
