package io.perfscenario.internal.compare;

import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.plan.Against;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.result.Acceptance;
import io.perfscenario.internal.result.Baselines;
import io.perfscenario.internal.result.Difference;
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
 * @param accepted the slowdown that is let through, because the base does not have it yet
 */
public record Gate(Optional<Acceptance> accepted, List<String> loosened, boolean scenarioChanged) {
    public static final Gate UNCHANGED = new Gate(Optional.empty(), List.of(), false);

    public static Gate of(Scenario scenario, Comparison comparison) {
        Optional<Reference.Base> base = comparison.target();
        Optional<ScenarioCode.Copy> copy = base.flatMap(scenario.code()::inBase);
        List<String> loosened = new ArrayList<>();
        copy.flatMap(ScenarioCode.Copy::plan).ifPresent(old -> loosened.addAll(weakened(old, scenario.plan())));
        base.flatMap(commit -> rerecorded(scenario, commit)).ifPresent(loosened::add);
        if (comparison.against().filter(Against::usesBaseline).isPresent() && recordedInThisChange(scenario)) {
            loosened.add("It is compared with a baseline that this change recorded.");
        }
        boolean scenarioChanged = copy.flatMap(old -> scenario.testCode(base.orElseThrow(), old))
                .filter(old -> !old.fingerprint().matches(scenario.testCode().fingerprint()))
                .isPresent();
        return new Gate(base.flatMap(commit -> newAcceptance(scenario, commit)), loosened, scenarioChanged);
    }

    /** The limit, moved by as much as was accepted. */
    public Limit inForce(String variant, Limit written) {
        return accepted.map(slowdown -> slowdown.applyTo(variant, written)).orElse(written);
    }

    List<Limit> limitsOf(Plan.Variant variant) {
        return variant.limits().stream()
                .map(limit -> inForce(variant.name(), limit))
                .toList();
    }

    /** All that this change takes from the gate, given the final comparison and what the scenario met. */
    public List<String> loosened(Comparison comparison, List<Difference> met, Optional<Acceptance> acceptedNow) {
        List<String> all = new ArrayList<>();
        acceptedNow
                .or(() -> accepted)
                .ifPresent(slowdown -> all.add("A change to " + Figures.percent(slowdown.ratio())
                        + " of the reference is accepted: " + slowdown.reason()));
        all.addAll(loosened);
        Set<String> edited =
                comparison.target().map(base -> base.workTree().editedInput()).orElse(Set.of());
        List<String> read = met.stream()
                .map(Difference::name)
                .filter(edited::contains)
                .distinct()
                .toList();
        if (comparison.missing().filter(NoReference::evadesGate).isPresent()) {
            all.add("The scenario no longer runs on the base, so it was not compared.");
        } else if (!read.isEmpty()) {
            all.add("Both sides read today's " + String.join(", ", read)
                    + ", so a loss from editing that test input does not show.");
        } else if (scenarioChanged
                && comparison
                        .referenceCopy()
                        .filter(copy -> copy != Result.ScenarioCopy.OWN)
                        .isPresent()) {
            all.add(
                    "The scenario changed, and both sides ran today's, so a loss in its own test code or data does not show.");
        }
        return all;
    }

    private static Optional<Acceptance> newAcceptance(Scenario scenario, Reference.Base base) {
        String key = scenario.name().key();
        Optional<Acceptance> here = scenario.baselines().acceptance(key);
        return scenario.isIn(Settings.Mode.ACCEPT)
                        || here.isEmpty()
                        || here.equals(baselinesOf(scenario, base).acceptance(key))
                ? Optional.empty()
                : here;
    }

    private static Baselines baselinesOf(Scenario scenario, Reference.Base base) {
        Path folder = scenario.project().module().relativize(scenario.settings().baselines());
        return new Baselines(base.module().resolve(folder).normalize());
    }

    private static List<String> weakened(Plan before, Plan now) {
        Set<String> found = new LinkedHashSet<>();
        String unit = now.workload().unit();
        for (Plan.Variant old : before.variants()) {
            Optional<Plan.Variant> same = now.variants().stream()
                    .filter(variant ->
                            variant.name().equals(old.name()) || old.name().isEmpty())
                    .findFirst();
            if (same.isEmpty()) {
                found.add("The variant \"" + old.name() + "\" was removed.");
                continue;
            }
            for (Limit limit : old.limits()) {
                List<Limit> alike = same.get().limits().stream()
                        .filter(other -> other.metric().equals(limit.metric())
                                && other.basis() == limit.basis()
                                && other.kind() == limit.kind())
                        .toList();
                boolean isFloor = limit.kind() == Limit.Kind.FLOOR;
                String name = (isFloor ? "The floor on " : "The ceiling on ")
                        + limit.metric().label();
                if (alike.isEmpty()) {
                    found.add(name + ", " + Figures.bound(limit, unit) + ", was removed.");
                } else if (alike.stream().allMatch(other -> limit.excess(other.bound()) > 1)) {
                    found.add(name + (isFloor ? " was lowered from " : " was raised from ") + Figures.bound(limit, unit)
                            + " to " + Figures.bound(alike.get(0), unit) + ".");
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
        Baselines before = baselinesOf(scenario, base);
        for (Path old : before.recordedFiles(scenario.name().key())) {
            Path now = scenario.settings().baselines().resolve(before.folder().relativize(old));
            if (!Files.exists(now)) {
                return Optional.of("A stored baseline was deleted.");
            }
            if (!Baselines.content(old).equals(Baselines.content(now))) {
                return Optional.of("A stored baseline was recorded again.");
            }
        }
        return Optional.empty();
    }
}
