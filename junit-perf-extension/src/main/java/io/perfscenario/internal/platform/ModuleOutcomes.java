package io.perfscenario.internal.platform;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.git.Repository;
import io.perfscenario.internal.build.git.SourceScenarios;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.report.PlainText;
import io.perfscenario.internal.report.output.Reports;
import io.perfscenario.internal.result.CheckFolder;
import io.perfscenario.internal.result.NotRun;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Completes one module's reports in one launch of JUnit, with the scenarios that no front end gave a row. */
final class ModuleOutcomes {
    private final ModuleRun module;
    private final Optional<CheckFolder> check;
    private final List<BaseScenarios.Skipped> skipped = new ArrayList<>();
    private final Set<String> announced = new HashSet<>();
    private int total;

    private ModuleOutcomes(ModuleRun module, Optional<CheckFolder> check) {
        this.module = module;
        this.check = check;
    }

    /** Empty in a mode that writes no reports. */
    static Optional<ModuleOutcomes> open(Project project, Class<?> testClass, SettingsReader reader) {
        Settings settings;
        try {
            settings = reader.read(project, System.getenv());
        } catch (PerfException raisedAgainInEachScenario) {
            settings = reader.onlyForReports().read(project, Map.of());
        }
        if (settings.mode() == Settings.Mode.OFF || settings.mode() == Settings.Mode.SMOKE) {
            return Optional.empty();
        }
        List<Path> harness = TestClassPath.harness(testClass, List.of());
        return Optional.of(new ModuleOutcomes(
                new ModuleRun(project, settings, TestClassPath.build(testClass, harness), harness, Session::print),
                reader.checkFolder()));
    }

    /** Under the {@code check} command, which selects every scenario, each counts as never run until its turn. */
    void begin() {
        if (check.isEmpty()) {
            return;
        }
        try {
            List<NotRun> all = BaseScenarios.today(module).entrySet().stream()
                    .map(scenario -> NotRun.never(scenario.getKey(), scenario.getValue()))
                    .toList();
            module.reports().addNotRun(all);
            total = (int) all.stream()
                    .filter(it -> module.settings().shard().stream().allMatch(shard -> shard.owns(it.scenario())))
                    .count();
        } catch (RuntimeException | LinkageError e) {
            failToList(e);
        }
    }

    void started(ScenarioName scenario) {
        if (announced.add(scenario.key())) {
            check.ifPresent(folder -> folder.add(new CheckFolder.Started(
                    PlainText.visible(module.project().path()), total, PlainText.visible(scenario.title()))));
        }
    }

    void ended(ScenarioName scenario, Reports.Turn turn) {
        module.reports().addTurn(scenario.key(), turn);
    }

    void failed(ScenarioName row, Throwable thrown) {
        module.saveError(row, thrown);
    }

    void skipped(BaseScenarios.Skipped scenario) {
        skipped.add(scenario);
    }

    void finish() {
        try {
            module.reports()
                    .addNotRun(module.change()
                            .map(change -> new BaseScenarios(module, change).notRun(skipped))
                            .orElseGet(() -> skipped.stream()
                                    .map(it -> it.flagged(false))
                                    .toList()));
        } catch (RuntimeException | LinkageError e) {
            failToList(e);
        }
        module.close();
    }

    /** JUnit only logs what a listener throws, and a list with gaps must not pass for a whole one. */
    private void failToList(Throwable thrown) {
        Session.print("Cannot list the module's scenarios: " + thrown);
        failed(new ScenarioName("list of scenarios", "The list of scenarios", "", ""), thrown);
    }

    /** For a launch with no scenario. It reports only a module that has lost them all. */
    void finishEmpty() {
        Path folder = Disk.real(module.project().module());
        List<NotRun> removed = module.change()
                .map(change -> new BaseScenarios(module, change).removedFromSources())
                .orElse(List.of());
        if (!removed.isEmpty()
                && SourceScenarios.in(
                                Repository.around(folder, module.settings().timeout()))
                        .stream()
                        .noneMatch(today -> today.module().equals(folder))) {
            removed.forEach(old -> Session.print(old.title() + " was removed, and this module has no scenario left."));
            module.reports().addNotRun(removed);
            module.close();
        }
    }
}
