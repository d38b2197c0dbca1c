package io.perfscenario.internal.flow;

import io.perfscenario.internal.compare.Scenario;
import io.perfscenario.internal.measure.Side;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.result.Baseline;
import io.perfscenario.internal.stats.Samples;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One variant in a trial: this build's side, and the live side or stored values that it is compared with. */
record TrialVariant(
        Plan.Variant plan, TrialSide now, Optional<TrialSide> reference, Optional<Baseline.Recorded> recorded) {
    static List<TrialVariant> of(
            Scenario scenario, Comparison comparison, Environments environments, Optional<Side.Environment> reference) {
        return scenario.plan().variants().stream()
                .map(variant -> new TrialVariant(
                        variant,
                        TrialSide.of(scenario, variant, environments, environments.ofThisBuild(), Optional.empty()),
                        reference.map(other ->
                                TrialSide.of(scenario, variant, environments, other, comparison.description())),
                        comparison.baseline().flatMap(baseline -> baseline.variant(variant.name()))))
                .toList();
    }

    String name() {
        return plan.name();
    }

    Stream<TrialSide> sides() {
        return Stream.concat(Stream.of(now), reference.stream());
    }

    Samples.Variant evidence(Workload workload) {
        return new Samples.Variant(
                name(),
                now.values(workload),
                reference
                        .map(side -> side.values(workload))
                        .or(() -> recorded.map(Baseline.Recorded::forks))
                        .orElse(List.of()));
    }
}
