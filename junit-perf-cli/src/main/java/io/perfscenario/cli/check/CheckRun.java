package io.perfscenario.cli.check;

import io.perfscenario.cli.results.Merged;
import io.perfscenario.cli.results.ResultFolder;
import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.git.Change;
import io.perfscenario.internal.build.git.Repository;
import io.perfscenario.internal.build.git.SourceScenarios;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.os.Shutdown;
import io.perfscenario.internal.os.TempFolders;
import io.perfscenario.internal.plan.Against;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.plan.Shard;
import io.perfscenario.internal.report.PlainText;
import io.perfscenario.internal.report.output.Reports;
import io.perfscenario.internal.report.text.Heartbeat;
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

    private static final String INTERRUPTION = "an interruption";

    @SuppressWarnings("FutureReturnValueIgnored")
    public void run(
            Against against, Optional<String> task, List<String> options, Consumer<String> log, Consumer<String> say) {
        List<SourceScenarios.Declared> declared =
                repository.map(SourceScenarios::in).orElse(List.of());
        Map<String, Integer> expected = new HashMap<>();
        declared.stream()
                .filter(scenario -> shard.owns(scenario.name().key()))
                .forEach(scenario ->
                        build.moduleOf(scenario).ifPresent(module -> expected.merge(module, 1, Integer::sum)));
        folder.begin();
        Heartbeat heartbeat = new Heartbeat(System::nanoTime);
        heartbeat.step("Building the project", Optional.empty());
        Progress progress = new Progress(folder, expected, heartbeat, say);
        ScheduledExecutorService watch = heartbeat.start(line -> say.accept("[perf] " + line));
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
                    log.andThen(line -> heartbeat.heard()));
        } finally {
            watch.shutdown();
        }
        progress.update();
        if (Shutdown.hasBegun()) {
            removeTemporaryFolders();
        }
        failIncompleteModules();
        addWhatJUnitNeverSaw(declared);
        if (status != 0) {
            // Other shards may have no folder for the root, and are not missing for that.
            Optional<Shard> ofRoot = Files.exists(folder.output("")) ? Optional.of(shard) : Optional.empty();
            add(
                    "",
                    ofRoot,
                    reports -> reports.addError(
                            named(Merged.BUILD), Shutdown.hasBegun() ? INTERRUPTION : "exit code " + status));
        }
        folder.finish();
    }

    /** The test JVMs were killed before they could. */
    private void removeTemporaryFolders() {
        TempFolders.sweep();
        Project project = build.project();
        for (ModuleIndex index : indexes()) {
            Path module = project.root().resolve(index.module());
            TempFolders.sweep(new Project(project.root(), module, module, project.tool()).buildFolder());
        }
    }

    public List<ResultFolder> results() {
        return indexes().isEmpty() ? List.of() : ResultFolder.under(List.of(folder.root()));
    }

    private List<ModuleIndex> indexes() {
        return Folders.children(folder.root()).stream()
                .map(output -> output.resolve(ModuleIndex.FILE))
                .filter(Files::exists)
                .map(file -> Json.read(file, ModuleIndex.class))
                .toList();
    }

    /** The build ignores failed tests, so a module whose list of them may have gaps is an error. */
    private void failIncompleteModules() {
        Set<String> heard =
                folder.started().stream().map(CheckFolder.Started::module).collect(Collectors.toSet());
        for (ModuleIndex index : indexes()) {
            ScenarioName jvm = named("The test JVM" + (index.module().isEmpty() ? "" : " of " + index.module()));
            if (!index.finished()) {
                add(
                        index.module(),
                        reports ->
                                reports.addError(jvm, Shutdown.hasBegun() ? INTERRUPTION : "a crash or an early exit"));
            } else if (!index.results().isEmpty() && !heard.contains(PlainText.visible(index.module()))) {
                add(index.module(), reports -> reports.addError(jvm, "JUnit's listeners deactivated"));
            }
        }
    }

    /** For a module or source set in which JUnit ran no scenario, the sources tell what it has and had. */
    private void addWhatJUnitNeverSaw(List<SourceScenarios.Declared> declared) {
        Map<String, List<NotRun>> notRun = new TreeMap<>();
        for (SourceScenarios.Declared old : change.map(Change::removedScenarios).orElse(List.of())) {
            Optional<String> module = build.moduleOf(old);
            if (module.isPresent() && !Files.exists(folder.output(module.get()))) {
                note(notRun, old, NotRun.removed(old.name().key(), old.name().title()));
            }
        }
        for (SourceScenarios.Declared today : unlisted(declared)) {
            note(notRun, today, NotRun.never(today.name().key(), today.name().title()));
        }
        notRun.forEach((module, scenarios) -> add(module, reports -> reports.addNotRun(scenarios)));
    }

    private List<SourceScenarios.Declared> unlisted(List<SourceScenarios.Declared> declared) {
        List<SourceScenarios.Declared> sought = new ArrayList<>(declared);
        List<Listings.Listed> listed = new ArrayList<>();
        for (ModuleIndex index : indexes()) {
            Path module = build.project().root().resolve(index.module());
            if (index.listed().isPresent()) {
                index.listed().get().forEach((key, title) -> listed.add(new Listings.Listed(module, key, title)));
            } else {
                // An older extension keeps no list.
                sought.removeIf(scenario -> scenario.module().equals(module));
            }
        }
        return Listings.unlisted(sought, listed);
    }

    private void note(Map<String, List<NotRun>> notRun, SourceScenarios.Declared scenario, NotRun row) {
        build.moduleOf(scenario)
                .ifPresent(module ->
                        notRun.computeIfAbsent(module, any -> new ArrayList<>()).add(row));
    }

    private void add(String module, Consumer<Reports> rows) {
        add(module, Optional.of(shard), rows);
    }

    private void add(String module, Optional<Shard> ofShard, Consumer<Reports> rows) {
        Reports reports = Reports.resume(folder.output(module), module);
        rows.accept(reports);
        reports.index(module, ofShard, true);
    }

    private static ScenarioName named(String title) {
        return new ScenarioName(title, title, "", "");
    }
}
