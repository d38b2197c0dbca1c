package io.perfscenario.internal.compare;

import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.report.Phrases;
import io.perfscenario.internal.result.NoReference;
import io.perfscenario.internal.result.WorkBaseline;
import io.perfscenario.internal.result.WorkBaselines;
import java.util.List;
import java.util.Optional;

/** A scenario's work baseline, or else why it has none that fits. */
public record StoredWork(Optional<WorkBaseline> baseline, Optional<NoReference> missing) {
    public static final StoredWork NOT_NEEDED = new StoredWork(Optional.empty(), Optional.empty());

    static StoredWork of(Scenario scenario) {
        int java = scenario.machine().java();
        // Read even when recording, so that a file that cannot be read is never overwritten.
        Optional<WorkBaselines.Found> found =
                scenario.workBaselines().find(scenario.name().key(), java);
        if (scenario.isIn(Settings.Mode.RECORD)) {
            return NOT_NEEDED;
        }
        if (found.isEmpty() || scenario.isIn(Settings.Mode.ACCEPT)) {
            return lacking(NoReference.because(NoReference.Reason.NO_WORK_BASELINE, String.valueOf(java)));
        }
        List<String> differences = found.get()
                .baseline()
                .differences(scenario.plan(), scenario.testCode().fingerprint());
        return differences.isEmpty()
                ? new StoredWork(found.map(WorkBaselines.Found::baseline), Optional.empty())
                : lacking(NoReference.doesNotFit(
                        found.get().local(), Phrases.workFile(found.get().file()), differences));
    }

    private static StoredWork lacking(NoReference why) {
        return new StoredWork(Optional.empty(), Optional.of(why));
    }
}
