package io.perfscenario.internal.flow;

import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.result.Acceptance;
import io.perfscenario.internal.result.Baseline;
import io.perfscenario.internal.result.Baselines;
import io.perfscenario.internal.result.Result;
import io.perfscenario.internal.result.WorkBaseline;
import io.perfscenario.internal.result.WorkBaselines;
import java.util.Optional;

/**
 * How a scenario ends, and what is to be saved.
 *
 * @param message for the console, or for the test's failure
 */
public record Conclusion(
        Result result,
        Outcome outcome,
        String message,
        Optional<Baseline> baseline,
        Optional<WorkBaseline> workBaseline,
        Optional<Acceptance> acceptance) {
    public void saveBaselines(Settings settings) {
        Baselines baselines = new Baselines(settings.baselines());
        baseline.ifPresent(settings.mode() == Settings.Mode.RECORD ? baselines::record : baselines::recordLocally);
        workBaseline.ifPresent(counts -> new WorkBaselines(baselines)
                .record(counts, result.machine().java(), settings.mode() != Settings.Mode.RECORD));
        acceptance.ifPresent(baselines::accept);
    }
}
