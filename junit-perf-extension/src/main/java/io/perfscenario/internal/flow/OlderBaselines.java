package io.perfscenario.internal.flow;

import io.perfscenario.internal.compare.Scenario;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.stats.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Keeps a cost that a baseline's harness did not measure from being judged as a change of code. */
final class OlderBaselines {
    private static final double NOTABLE_SHARE = 0.02;

    private OlderBaselines() {}

    /** What to compare with instead, if the trial's baseline lacks a cost that its first round has shown. */
    static Optional<Comparison> instead(Trial trial) {
        if (trial.comparison()
                .baseline()
                .filter(baseline -> baseline.harness().isEmpty())
                .isEmpty()) {
            return Optional.empty();
        }
        Scenario scenario = trial.scenario();
        List<Run> runs = trial.sides()
                .flatMap(side -> side.forks().get(0).sample().runs().stream())
                .toList();
        boolean comparesCpu = scenario.plan().inspectsResult()
                || scenario.plan()
                        .limits()
                        .anyMatch(limit ->
                                limit.needsReference() && limit.metric().equals(Metric.PROCESS_CPU_TIME));
        List<String> missed = new ArrayList<>();
        if (isNotable(runs, Run::awaitedNanos, Run::nanos)) {
            missed.add(NoteText.RECORDED_WITHOUT_WAITING);
        }
        if (comparesCpu && isNotable(runs, Run::childCpuNanos, Run::processCpuNanos)) {
            missed.add(NoteText.RECORDED_WITHOUT_CHILDREN);
        }
        if (trial.forks().runsWithoutPauses()) {
            missed.add(NoteText.RECORDED_WITH_PAUSES);
        }
        if (missed.isEmpty()) {
            return Optional.empty();
        }
        return scenario.baselines()
                .find(scenario.name().key(), scenario.machine())
                .map(found -> new ComparisonChoice(scenario).without(found, missed));
    }

    private static boolean isNotable(List<Run> runs, Function<Run, Optional<Long>> part, ToLongFunction<Run> whole) {
        return runs.stream().mapToLong(run -> part.apply(run).orElse(0L)).sum()
                > NOTABLE_SHARE * runs.stream().mapToLong(whole).sum();
    }
}
