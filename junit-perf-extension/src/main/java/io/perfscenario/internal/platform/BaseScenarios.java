package io.perfscenario.internal.platform;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.build.git.Change;
import io.perfscenario.internal.build.reference.References;
import io.perfscenario.internal.compare.ModuleUnderTest;
import io.perfscenario.internal.plan.Against;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.result.NotRun;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a module no longer runs of its base's scenarios. JUnit is asked where the base is built anyway, or has to be.
 * Otherwise, and if the base's tests do not compile, its sources are read.
 */
record BaseScenarios(ModuleUnderTest module, Change change) {
    /** A scenario, or one invocation of it, that JUnit skipped today. */
    record Skipped(ScenarioName scenario, ScenarioName row, NotRun.Reason reason) {
        NotRun flagged(boolean flagged) {
            return new NotRun(row.key(), row.title(), reason, flagged);
        }
    }

    /** The removed scenarios, and those skipped today, flagged if the base runs them. */
    List<NotRun> notRun(List<Skipped> skipped) {
        Settings settings = module.settings();
        boolean isBuilt = settings.against().orElse(Against.STORED).kind() == Against.Kind.GIT;
        try {
            if (isBuilt || skipped.stream().anyMatch(this::isEdited)) {
                Optional<Discovery> base = Discovery.of(new References(module.project(), settings, Session::print)
                        .resolve(settings.target().orElseThrow(), module.build())
                        .base()
                        .orElseThrow());
                if (base.isPresent()) {
                    return fromJUnit(base.get(), skipped);
                }
            }
        } catch (PerfException e) {
            Session.print(String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
        }
        List<NotRun> rows = new ArrayList<>(removedFromSources());
        for (Skipped today : skipped) {
            rows.add(today.flagged(
                    isEdited(today) && change.baseDeclares(module.project().module(), today.scenario())));
        }
        return rows;
    }

    /** For a launch with no scenario, which may also be a build that selects other tests. */
    List<NotRun> removedIfNoneIsLeft() {
        Path folder = Disk.real(module.project().module());
        List<NotRun> removed = removedFromSources();
        return removed.isEmpty() || change.declaresAnyIn(folder) ? List.of() : removed;
    }

    private List<NotRun> removedFromSources() {
        return change.removedScenarios().stream()
                .filter(old -> old.module().equals(Disk.real(module.project().module())))
                .map(old -> NotRun.removed(old.name().key(), old.name().title()))
                .toList();
    }

    private List<NotRun> fromJUnit(Discovery base, List<Skipped> skipped) {
        Map<String, String> before = base.titles();
        Set<String> asked = skipped.stream()
                .map(it -> it.scenario().key())
                .filter(before::containsKey)
                .collect(Collectors.toSet());
        Set<String> skippedBefore = asked.isEmpty() ? Set.of() : base.skipped(asked);

        List<NotRun> rows = new ArrayList<>();
        before.keySet().removeAll(Discovery.today(module).titles().keySet());
        before.forEach((key, title) -> rows.add(NotRun.removed(key, title)));
        for (Skipped today : skipped) {
            rows.add(today.flagged(asked.contains(today.scenario().key())
                    && !skippedBefore.contains(today.scenario().key())
                    && !skippedBefore.contains(today.row().key())));
        }
        return rows;
    }

    private boolean isEdited(Skipped today) {
        String type = today.scenario().testClass().replaceAll(".*\\.|\\$.*", "");
        return change.files().stream().anyMatch(file -> Disk.name(file, 0).startsWith(type + "."));
    }
}
