package io.perfscenario.internal.flow;

import io.perfscenario.Verdict;
import io.perfscenario.internal.compare.Scenario;
import io.perfscenario.internal.result.Baseline;
import io.perfscenario.internal.result.Baselines;
import io.perfscenario.internal.result.Comparability;
import io.perfscenario.internal.result.Decision;
import io.perfscenario.internal.stats.Judge;
import io.perfscenario.internal.stats.Precision;
import io.perfscenario.internal.stats.Samples;
import java.util.List;
import java.util.Optional;

/** Finds how precise a recording is, and whether it may replace the baseline that there is. */
final class RecordingPrecision {
    private RecordingPrecision() {}

    static Decision assess(Trial trial, Judge judge, Decision decision) {
        if (decision.verdict() != Verdict.RECORDED || !trial.isTimed() || !trial.records()) {
            return decision;
        }
        return Precision.worst(trial.timing().evidence(), judge.limits())
                .map(precision -> decision.with(new Decision.Recording(
                        precision,
                        earlier(trial)
                                .flatMap(forks -> Precision.worst(forks, judge.limits()))
                                .filter(precision::yieldsTo))))
                .orElse(decision);
    }

    /** The forks of the present baseline, if it still fits. */
    private static Optional<Samples> earlier(Trial trial) {
        Scenario scenario = trial.scenario();
        return scenario.baselines()
                .find(scenario.name().key(), scenario.machine())
                .map(Baselines.Found::baseline)
                .filter(baseline ->
                        new ComparisonChoice(scenario).differencesFrom(baseline).isEmpty())
                .filter(baseline -> trial.variants().stream()
                        .allMatch(variant -> Comparability.differences(
                                        baseline.variant(variant.name()).orElseThrow(),
                                        variant.now().jvm().collector())
                                .isEmpty()))
                .map(baseline -> evidence(scenario, baseline));
    }

    private static Samples evidence(Scenario scenario, Baseline baseline) {
        return new Samples(
                baseline.workload(),
                scenario.plan().variants().stream()
                        .map(variant -> baseline.variant(variant.name()).orElseThrow())
                        .map(recorded -> new Samples.Variant(recorded.name(), recorded.forks(), List.of()))
                        .toList(),
                false);
    }
}
