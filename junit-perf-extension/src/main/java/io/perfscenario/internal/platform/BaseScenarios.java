package io.perfscenario.internal.platform;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.build.git.Change;
import io.perfscenario.internal.build.reference.References;
import io.perfscenario.internal.plan.Against;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.result.NotRun;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a module no longer runs of its base's scenarios. JUnit is asked where the base is built anyway, or has to be.
 * Otherwise, and if the base's tests do not compile, its sources are read.
 */
record BaseScenarios(ModuleRun module, Change change) {
    /** Surefire may launch JUnit once for each class. */
    private static final Map<List<Object>, Map<String, String>> TITLES = new ConcurrentHashMap<>();

    /** A scenario, or one invocation of it, that JUnit skipped today. */
    record Skipped(ScenarioName scenario, ScenarioName row, NotRun.Reason reason) {
        NotRun flagged(boolean flagged) {
            return new NotRun(row.key(), row.title(), reason, flagged);
        }
    }

    /** The removed ones, and those skipped today, flagged if the base runs them. */
    List<NotRun> notRun(List<Skipped> skipped) {
        boolean isBuilt = module.settings()
                .against()
                .filter(other -> other.kind() == Against.Kind.GIT)
                .isPresent();
        try {
            if (isBuilt || skipped.stream().anyMatch(this::isEdited)) {
                Reference.Base base = new References(module.project(), module.settings(), Session::print)
                        .resolve(module.settings().target().orElseThrow(), module.build())
                        .base()
                        .orElseThrow();
                if (base.testClasses().isPresent()) {
                    return fromJUnit(base, skipped);
                }
            }
        } catch (PerfException e) {
            Session.print(String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
        }
        Path folder = module.project().module();
        return with(
                removedFromSources(),
                skipped,
                today -> isEdited(today) && change.baseDeclares(folder, today.scenario()));
    }

    List<NotRun> removedFromSources() {
        return change.removedScenarios().stream()
                .filter(old -> old.module().equals(Disk.real(module.project().module())))
                .map(old -> NotRun.removed(old.name().key(), old.name().title()))
                .toList();
    }

    private List<NotRun> fromJUnit(Reference.Base base, List<Skipped> skipped) {
        Build build = new Build(
                base.ownCopy().javaHome(),
                Stream.concat(module.harness().stream(), base.ownCopy().classPath().stream())
                        .toList());
        Set<Path> roots =
                Discovery.roots(build, base.module(), base.testClasses().orElseThrow());
        Map<String, String> before =
                TITLES.computeIfAbsent(List.of(build, roots), unknown -> Discovery.titlesIn(build, roots));
        Map<String, String> today = today(module);
        Set<String> asked = skipped.stream()
                .map(it -> it.scenario().key())
                .filter(before::containsKey)
                .collect(Collectors.toSet());
        Set<String> skippedBefore = asked.isEmpty() ? Set.of() : Discovery.skippedIn(build, roots, asked);
        return with(
                before.entrySet().stream()
                        .filter(old -> !today.containsKey(old.getKey()))
                        .map(old -> NotRun.removed(old.getKey(), old.getValue()))
                        .toList(),
                skipped,
                it -> asked.contains(it.scenario().key())
                        && !skippedBefore.contains(it.scenario().key())
                        && !skippedBefore.contains(it.row().key()));
    }

    /** The titles of all that the module has today, by full name. */
    static Map<String, String> today(ModuleRun module) {
        Set<Path> roots = Discovery.roots(
                module.build(), module.project().module(), module.project().testClasses());
        return TITLES.computeIfAbsent(List.of(module.build(), roots), unknown -> Discovery.titles(roots));
    }

    private boolean isEdited(Skipped today) {
        String type = today.scenario().testClass().replaceAll(".*\\.|\\$.*", "");
        return change.files().stream().anyMatch(file -> Disk.name(file, 0).startsWith(type + "."));
    }

    private static List<NotRun> with(List<NotRun> removed, List<Skipped> skipped, Predicate<Skipped> baseRuns) {
        return Stream.concat(removed.stream(), skipped.stream().map(it -> it.flagged(baseRuns.test(it))))
                .toList();
    }
}
