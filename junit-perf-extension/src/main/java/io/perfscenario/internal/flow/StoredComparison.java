package io.perfscenario.internal.flow;

import io.perfscenario.internal.compare.Scenario;
import io.perfscenario.internal.plan.Against;
import io.perfscenario.internal.report.Phrases;
import io.perfscenario.internal.result.Baseline;
import io.perfscenario.internal.result.Baselines;
import io.perfscenario.internal.result.Comparability;
import java.util.List;
import java.util.Optional;

/** Figures from an earlier run on this kind of machine. */
record StoredComparison(Baselines.Found found) implements Comparison {
    @Override
    public Optional<Against> against() {
        return Optional.of(Against.STORED);
    }

    @Override
    public Optional<String> description() {
        return Optional.of(Phrases.baseline(found.baseline()));
    }

    @Override
    public Optional<Baseline> baseline() {
        return Optional.of(found.baseline());
    }

    @Override
    public Optional<Comparison> afterFirstRound(Scenario scenario, List<TrialVariant> variants) {
        List<String> differences = variants.stream()
                .flatMap(variant ->
                        Comparability.differences(
                                variant.recorded().orElseThrow(),
                                variant.now().jvm().collector())
                                .stream())
                .distinct()
                .toList();
        return differences.isEmpty()
                ? Optional.empty()
                : Optional.of(new ComparisonChoice(scenario).without(found, differences));
    }
}
