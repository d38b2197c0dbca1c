package io.perfscenario.cli.check;

import io.perfscenario.cli.results.ResultFolder;
import io.perfscenario.internal.build.git.Change;
import io.perfscenario.internal.build.git.Repository;
import io.perfscenario.internal.build.git.SourceScenarios;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.plan.Against;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.plan.Shard;
import io.perfscenario.internal.report.PlainText;
import io.perfscenario.internal.report.output.Reports;
import io.perfscenario.internal.result.CheckFolder;
import io.perfscenario.internal.result.Json;
import io.perfscenario.internal.result.ModuleIndex;
import io.perfscenario.internal.result.NotRun;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * One run of the build, after which the folder accounts for every scenario of the project and of its base.
 *
 * @param repository empty outside a git work tree, where only what JUnit reports is known
 * @param change empty unless the reference is a commit
 */
public record CheckRun(
        CheckedBuild build, CheckFolder folder, Shard shard, Optional<Repository> repository, Optional<Change> change) {

    /** Returns the build's exit code. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public int run(
            Against against, Optional<String> task, List<String> options, Consumer<String> log, Consumer<String> say) {
        List<SourceScenarios.Declared> declared =
                repository.map(SourceScenarios::in).orElse(List.of());
        Map<String, Integer> expected = new HashMap<>();
        declared.stream()
                .filter(scenario -> shard.owns(scenario.name().key()))
                .forEach(scenario ->
                        build.moduleOf(scenario).ifPresent(module -> expected.merge(module, 1, Integer::sum)));
        Progress progress = new Progress(folder, expected, say);
        ScheduledExecutorService watch = Executors.newSingleThreadScheduledExecutor();
        int status;
        try {
            watch.scheduleWithFixedDelay(progress::update, 0, 200, TimeUnit.MILLISECONDS);
            status = build.run(
                    List.of(
                            "perf.check.mode=check",
                            "perf.check.against=" + against,
                            "perf.check.shard=" + shard,
                            "perf.check.folder=" + folder.root()),
                    task,
                    options,
                    log);
        } finally {
            watch.shutdown();
        }
        progress.update();
        failIncompleteModules();
        addSilentModules(declared);
        if (status != 0) {
            add("", reports -> reports.addError(named("The build"), "exit code " + status));
        }
        return status;
    }

    public List<ResultFolder> results() {
        return outputs().isEmpty() ? List.of() : ResultFolder.under(List.of(folder.root()));
    }

    private List<Path> outputs() {
        return Folders.children(folder.root()).stream()
                .filter(output -> Files.exists(output.resolve(ModuleIndex.FILE)))
                .toList();
    }

    /** The build ignores failed tests, so a module whose list of them may have gaps is an error. */
    private void failIncompleteModules() {
        Set<String> heard =
                folder.started().stream().map(CheckFolder.Started::module).collect(Collectors.toSet());
        for (Path output : outputs()) {
            ModuleIndex index = Json.read(output.resolve(ModuleIndex.FILE), ModuleIndex.class);
            ScenarioName jvm = named("The test JVM" + (index.module().isEmpty() ? "" : " of " + index.module()));
            if (!index.finished()) {
                add(index.module(), reports -> reports.addError(jvm, "a crash or an early exit"));
            } else if (!index.results().isEmpty() && !heard.contains(PlainText.visible(index.module()))) {
                add(index.module(), reports -> reports.addError(jvm, "JUnit's listeners deactivated"));
            }
        }
    }

    /** Where JUnit ran no scenario, the sources tell what the module has and had. */
    private void addSilentModules(List<SourceScenarios.Declared> declared) {
        Map<String, List<NotRun>> notRun = new TreeMap<>();
        for (SourceScenarios.Declared old : change.map(Change::removedScenarios).orElse(List.of())) {
            note(notRun, old, NotRun.removed(old.name().key(), old.name().title()));
        }
        for (SourceScenarios.Declared today : declared) {
            note(notRun, today, NotRun.never(today.name().key(), today.name().title()));
        }
        notRun.forEach((module, scenarios) -> add(module, reports -> reports.addNotRun(scenarios)));
    }

    private void note(Map<String, List<NotRun>> notRun, SourceScenarios.Declared scenario, NotRun row) {
        build.moduleOf(scenario)
                .filter(module -> !Files.exists(folder.output(module)))
                .ifPresent(module ->
                        notRun.computeIfAbsent(module, any -> new ArrayList<>()).add(row));
    }

    private void add(String module, Consumer<Reports> rows) {
        Reports reports = Reports.resume(folder.output(module), module);
        rows.accept(reports);
        reports.index(module, Optional.of(shard), true);
    }

    private static ScenarioName named(String title) {
        return new ScenarioName(title, title, "", "");
    }
}
