package io.perfscenario.internal.run;

import io.perfscenario.internal.model.Acceptance;
import io.perfscenario.internal.model.Against;
import io.perfscenario.internal.model.Baseline;
import io.perfscenario.internal.model.Limit;
import io.perfscenario.internal.model.PerfException;
import io.perfscenario.internal.model.Plan;
import io.perfscenario.internal.model.Reference;
import io.perfscenario.internal.model.Settings;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.store.Baselines;
import io.perfscenario.internal.store.Json;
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
record Gate(List<List<Limit>> limits, Optional<Acceptance> accepted, List<String> loosened) {

    static Gate of(Scenario scenario, Yardstick yardstick) {
        Optional<Reference.Base> base =
                yardstick instanceof Yardstick.Live live && live.against() instanceof Against.Git
                        ? live.reference().base()
                        : Optional.empty();
        Optional<Acceptance> accepted = base.flatMap(commit -> newAcceptance(scenario, commit));
        List<List<Limit>> limits = scenario.plan().variants().stream()
                .map(variant -> variant.limits().stream()
                        .map(limit -> accepted.map(it -> it.applyTo(variant.name(), limit))
                                .orElse(limit))
                        .toList())
                .toList();
        List<String> loosened = new ArrayList<>();
        accepted.ifPresent(it -> loosened.add(describe(it)));
        base.ifPresent(commit -> {
            scenario.inBase().apply(commit).plan().ifPresent(old -> loosened.addAll(weakened(old, scenario.plan())));
            rerecorded(scenario, commit).ifPresent(loosened::add);
        });
        return new Gate(limits, accepted, loosened);
    }

    static String describe(Acceptance acceptance) {
        return "A change to " + Figures.percent(acceptance.ratio()) + " of the reference is accepted: "
                + acceptance.reason();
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
        for (Plan.Variation old : before.variants()) {
            Optional<Plan.Variation> same = now.variants().stream()
                    .filter(variant ->
                            variant.name().equals(old.name()) || old.name().isEmpty())
                    .findFirst();
            if (same.isEmpty()) {
                found.add("The variant \"" + old.name() + "\" was removed.");
                continue;
            }
            for (Limit limit : old.limits()) {
                List<Limit> alike = same.get().limits().stream()
                        .filter(other -> other.measure().equals(limit.measure())
                                && other.basis() == limit.basis()
                                && other.kind() == limit.kind())
                        .toList();
                boolean floor = limit.kind() == Limit.Kind.FLOOR;
                String what = "The " + (floor ? "floor" : "ceiling") + " on "
                        + limit.measure().label();
                if (alike.isEmpty()) {
                    found.add(what + ", " + Figures.bound(limit, unit) + ", was removed.");
                } else if (alike.stream().allMatch(other -> limit.excess(other.bound()) > 1)) {
                    found.add(what + " was " + (floor ? "lowered" : "raised") + " from " + Figures.bound(limit, unit)
                            + " to " + Figures.bound(alike.get(0), unit) + ".");
                }
            }
        }
        return List.copyOf(found);
    }

    private static Optional<String> rerecorded(Scenario scenario, Reference.Base base) {
        Path folder = inBase(scenario, base, scenario.settings().baselines());
        for (Path old : new Baselines(folder).recordedFiles(scenario.name().key())) {
            Path now = scenario.settings().baselines().resolve(folder.relativize(old));
            if (!Files.exists(now)) {
                return Optional.of("A stored baseline was deleted.");
            }
            if (!content(old).equals(content(now))) {
                return Optional.of("A stored baseline was recorded again.");
            }
        }
        return Optional.empty();
    }

    private static Optional<Baseline> content(Path file) {
        try {
            return Optional.of(Json.read(file, Baseline.class));
        } catch (PerfException unreadable) {
            return Optional.empty();
        }
    }
}
