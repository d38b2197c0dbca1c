package io.perfscenario.internal.flow;

import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.compare.Scenario;
import io.perfscenario.internal.compare.ScenarioCode;
import io.perfscenario.internal.plan.Against;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.result.Acceptance;
import io.perfscenario.internal.result.Baselines;
import io.perfscenario.internal.result.NoReference;
import io.perfscenario.internal.result.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The limits in force, and how this change has weakened them.
 *
 * @param limits for each variant
 * @param accepted the slowdown that is let through, because the base does not have it yet
 */
record Gate(List<List<Limit>> limits, Optional<Acceptance> accepted, List<String> loosened, boolean scenarioChanged) {
    static Gate of(Scenario scenario, Comparison comparison) {
        Optional<Reference.Base> base = comparison.target();
        Optional<Acceptance> accepted = base.flatMap(commit -> newAcceptance(scenario, commit));
        List<List<Limit>> limits = scenario.plan().variants().stream()
                .map(variant -> variant.limits().stream()
                        .map(limit -> accepted.map(it -> it.applyTo(variant.name(), limit))
                                .orElse(limit))
                        .toList())
                .toList();
        List<String> loosened = new ArrayList<>();
        accepted.map(GateText::accepted).ifPresent(loosened::add);
        Optional<ScenarioCode.Copy> copy = base.flatMap(scenario.code()::inBase);
        copy.flatMap(ScenarioCode.Copy::plan).ifPresent(old -> loosened.addAll(weakened(old, scenario.plan())));
        base.flatMap(commit -> rerecorded(scenario, commit)).ifPresent(loosened::add);
        if (comparison.against().filter(Against::usesBaseline).isPresent() && recordedInThisChange(scenario)) {
            loosened.add(GateText.OWN_BASELINE);
        }
        return new Gate(
                limits,
                accepted,
                loosened,
                copy.flatMap(old -> scenario.testCode(base.orElseThrow(), old))
                        .filter(old ->
                                !old.fingerprint().matches(scenario.testCode().fingerprint()))
                        .isPresent());
    }

    /** What a change to the scenario has taken from the gate, given what it was compared with in the end. */
    Optional<String> loosenedBy(Comparison comparison) {
        if (comparison.noReference().filter(NoReference::evadesGate).isPresent()) {
            return Optional.of(GateText.NOT_COMPARED);
        }
        return comparison
                .referenceCopy()
                .filter(copy -> scenarioChanged && copy == Result.ScenarioCopy.TODAYS)
                .map(any -> GateText.SCENARIO_CHANGED);
    }

    private static Optional<Acceptance> newAcceptance(Scenario scenario, Reference.Base base) {
        String key = scenario.name().key();
        return scenario.baselines()
                .acceptance(key)
                .filter(here -> !scenario.isIn(Settings.Mode.ACCEPT))
                .filter(here -> !baselinesOf(scenario, base).acceptance(key).equals(Optional.of(here)));
    }

    private static Baselines baselinesOf(Scenario scenario, Reference.Base base) {
        return new Baselines(inBase(scenario, base, scenario.settings().baselines()));
    }

    private static Path inBase(Scenario scenario, Reference.Base base, Path file) {
        return base.module()
                .resolve(scenario.project().module().relativize(file))
                .normalize();
    }

    static List<String> weakened(Plan before, Plan now) {
        Set<String> found = new LinkedHashSet<>();
        String unit = now.workload().unit();
        for (Plan.Variant old : before.variants()) {
            Optional<Plan.Variant> same = now.variants().stream()
                    .filter(variant ->
                            variant.name().equals(old.name()) || old.name().isEmpty())
                    .findFirst();
            if (same.isEmpty()) {
                found.add(GateText.variantRemoved(old.name()));
                continue;
            }
            for (Limit limit : old.limits()) {
                List<Limit> alike = same.get().limits().stream()
                        .filter(other -> other.metric().equals(limit.metric())
                                && other.basis() == limit.basis()
                                && other.kind() == limit.kind())
                        .toList();
                if (alike.isEmpty()) {
                    found.add(GateText.limitRemoved(limit, unit));
                } else if (alike.stream().allMatch(other -> limit.excess(other.bound()) > 1)) {
                    found.add(GateText.limitLoosened(limit, alike.get(0), unit));
                }
            }
        }
        return List.copyOf(found);
    }

    /** Whether a pull request has written a baseline for a scenario that its target has, and so set its own bar. */
    private static boolean recordedInThisChange(Scenario scenario) {
        List<Path> files = scenario.baselines().recordedFiles(scenario.name().key());
        return !files.isEmpty()
                && scenario.module()
                        .change()
                        .filter(change -> files.stream().anyMatch(change::touches)
                                && (files.stream().anyMatch(change::baseHas)
                                        || change.baseDeclares(
                                                scenario.project().module(), scenario.name())))
                        .isPresent();
    }

    private static Optional<String> rerecorded(Scenario scenario, Reference.Base base) {
        Path folder = inBase(scenario, base, scenario.settings().baselines());
        for (Path old : new Baselines(folder).recordedFiles(scenario.name().key())) {
            Path now = scenario.settings().baselines().resolve(folder.relativize(old));
            if (!Files.exists(now)) {
                return Optional.of(GateText.BASELINE_DELETED);
            }
            if (!Baselines.content(old).equals(Baselines.content(now))) {
                return Optional.of(GateText.BASELINE_RECORDED_AGAIN);
            }
        }
        return Optional.empty();
    }
}
