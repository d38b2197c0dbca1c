package io.perfscenario.internal.run;

import io.perfscenario.internal.model.Against;
import io.perfscenario.internal.model.Machine;
import io.perfscenario.internal.model.PerfException;
import io.perfscenario.internal.model.Reference;
import io.perfscenario.internal.model.Settings;
import io.perfscenario.internal.store.Baselines;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Chooses what a scenario is compared with. */
final class Yardsticks {
    private Yardsticks() {}

    static Yardstick choose(Scenario scenario) {
        Settings settings = scenario.settings();
        if (settings.namesAnotherBuild()) {
            return live(scenario, settings.against().orElseThrow());
        }
        // Read even when recording, so that a file that cannot be read is never overwritten.
        Optional<Baselines.Found> stored =
                scenario.baselines().find(scenario.name().key(), scenario.machine());
        if (scenario.isIn(Settings.Mode.RECORD)) {
            return new Yardstick.Recording(Optional.empty());
        }
        if (stored.isPresent() && !scenario.isIn(Settings.Mode.ACCEPT)) {
            return stored(scenario, stored.get());
        }
        boolean wanted = scenario.plan().needsReference() || scenario.inspected();
        if (wanted
                && settings.against().isEmpty()
                && settings.pullRequest().isPresent()
                && !scenario.plan().counts().inTestJvm()) {
            return live(scenario, settings.pullRequest().get());
        }
        if (!scenario.plan().needsReference()) {
            return new Yardstick.Unneeded();
        }
        String why = noBaseline(scenario);
        return settings.missing() == Settings.Missing.RECORD && scenario.isIn(Settings.Mode.CHECK)
                ? new Yardstick.Recording(Optional.of(why))
                : new Yardstick.Lacking(why, whenMissing(settings), true);
    }

    static Outcome whenMissing(Settings settings) {
        return settings.missing() == Settings.Missing.FAIL ? Outcome.FAILURE : Outcome.ABORTED;
    }

    private static Yardstick stored(Scenario scenario, Baselines.Found found) {
        List<String> differences = Comparability.differences(found.baseline(), scenario.plan(), scenario.machine());
        if (differences.isEmpty()) {
            return new Yardstick.Stored(found.baseline());
        }
        return scenario.plan().needsReference()
                ? new Yardstick.Lacking(
                        "its baseline " + found.file().getFileName() + " does not fit: "
                                + String.join("; ", differences),
                        Outcome.FAILURE,
                        true)
                : new Yardstick.Unneeded();
    }

    private static Yardstick live(Scenario scenario, Against against) {
        if (against instanceof Against.BaselineCommit) {
            return scenario.references()
                    .ofLastChange(
                            scenario.baselines().recordedFiles(scenario.name().key()), scenario.thisBuild())
                    .<Yardstick>map(reference -> new Yardstick.Live(against, reference, false))
                    .orElseGet(() -> new Yardstick.Lacking(
                            "it has no committed baseline, so there is no commit to build",
                            whenMissing(scenario.settings()),
                            true));
        }
        Reference reference = scenario.references().resolve(against, scenario.thisBuild());
        if (against instanceof Against.Maven && reference.mustLoad().isEmpty()) {
            throw new PerfException("perf.against=" + against + " names the version that this build already uses."
                    + " Name another one, or use perf.against=self to compare the build with itself.");
        }
        return new Yardstick.Live(against, reference, false);
    }

    private static String noBaseline(Scenario scenario) {
        Machine here = scenario.machine();
        return scenario.baselines().machinesOf(scenario.name().key()).stream()
                .map(other -> other.differencesFrom(here))
                .min(Comparator.comparingInt(List::size))
                .map(differences -> "it has no baseline for this kind of machine, only for another: "
                        + String.join("; ", differences))
                .orElse("it has no baseline");
    }
}
