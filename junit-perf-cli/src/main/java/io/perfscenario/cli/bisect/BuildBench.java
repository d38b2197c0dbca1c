package io.perfscenario.cli.bisect;

import io.perfscenario.cli.check.GradleScript;
import io.perfscenario.cli.results.ResultFolder;
import io.perfscenario.internal.build.OuterBuild;
import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.ToolLauncher;
import io.perfscenario.internal.build.git.Checkout;
import io.perfscenario.internal.build.git.Git;
import io.perfscenario.internal.build.reference.Projects;
import io.perfscenario.internal.measure.Round;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.report.Phrases;
import io.perfscenario.internal.report.text.RerunCommand;
import io.perfscenario.internal.result.Json;
import io.perfscenario.internal.result.Result;
import io.perfscenario.internal.result.SideResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Matcher;

/**
 * Measures through the project's own Maven or Gradle: a clone of the newer commit, with the older as its base. The
 * user's repository is only read.
 */
public final class BuildBench implements Bench {
    /** With fewer, Student's t is so wide that one run would seldom decide. */
    private static final int FORKS = 4;

    private final Git git;
    private final ScenarioSource source;
    private final List<String> options;
    private final Workspace workspace;
    private final Consumer<String> progress;
    private final Map<Commit, Project> projects = new HashMap<>();

    public BuildBench(
            Git git, ScenarioSource source, List<String> options, Workspace workspace, Consumer<String> progress) {
        this.git = git;
        this.source = source;
        this.options = options;
        this.workspace = workspace;
        this.progress = progress;
    }

    /** Only samples are kept for a later attempt: a failure may have been the interruption itself. */
    @Override
    public Round measure(Commit older, Commit newer, int number) {
        Path kept = workspace.resolve("samples/" + older.id() + "-" + newer.id() + "-" + number + ".json");
        if (Files.exists(kept)) {
            progress.accept("  resuming with what was measured before");
            return Json.read(kept, Measured.class);
        }
        Round round = read(build(older, newer, "-Dperf.forks=" + FORKS, "-Dperf.unchanged=measure"));
        if (round instanceof Measured samples) {
            Json.write(kept, samples);
        }
        return round;
    }

    @Override
    public boolean isUnchanged(Commit older, Commit newer) {
        // A commit whose own version of the extension lacks the setting times one pair, and gives no answer.
        Built built = build(older, newer, "-Dperf.forks=1", "-Dperf.unchanged=list");
        return !built.results().isEmpty()
                && !built.hasErrors()
                && built.results().stream().allMatch(Result::isUnchanged);
    }

    private record Built(List<Result> results, boolean hasErrors, String log) {}

    private Built build(Commit older, Commit newer, String... settings) {
        // A new folder each time also keeps Gradle from finding the test task up to date.
        Path output = workspace.resolve("output/" + UUID.randomUUID());
        Project project = projects.computeIfAbsent(newer, this::checkOut);
        List<String> arguments = arguments(project, older, output);
        arguments.addAll(List.of(settings));
        String log = new ToolLauncher(project.tool(), OuterBuild.ofEnvironment(project.tool()), options, git.timeout())
                .run(project.root(), arguments, Map.of("GITHUB_STEP_SUMMARY", ""))
                .tail();
        if (Folders.children(output.resolve("results")).isEmpty()) {
            return new Built(List.of(), false, log);
        }
        ResultFolder folder = ResultFolder.under(List.of(output)).get(0);
        return new Built(folder.results(), !folder.errors().isEmpty(), log);
    }

    private Project checkOut(Commit commit) {
        Path folder = workspace.resolve(commit.abbreviated());
        Folders.delete(folder);
        Checkout.write(git, commit.id(), folder, source.folder(), source.commit());
        Path module = folder.resolve(source.module());
        boolean gradle = !Files.exists(module.resolve("pom.xml"));
        return Projects.of(module, module, gradle ? Project.Tool.GRADLE : Project.Tool.MAVEN);
    }

    private List<String> arguments(Project project, Commit older, Path output) {
        List<String> words = RerunCommand.words(source.name(), project);
        List<String> arguments = new ArrayList<>(words.subList(1, words.size()));
        if (project.tool() == Project.Tool.GRADLE) {
            // Gradle names a test suite's task after its source set.
            arguments.set(0, arguments.get(0).replaceFirst("test$", Matcher.quoteReplacement(source.sourceSet())));
            arguments.addAll(List.of("--no-daemon", "--console=plain", GradleScript.option()));
        } else {
            arguments.add("--batch-mode");
        }
        arguments.addAll(List.of(
                "-Dperf.against=git:" + older.id(),
                "-Dperf.mode=report",
                "-Dperf.profile=never",
                "-Dperf.shard=1/1",
                "-Dperf.output=" + output,
                "-Dperf.history=" + output.resolve("history"),
                "-Dperf.cache=" + workspace.resolve("bases")));
        return arguments;
    }

    private static Round read(Built built) {
        List<Result> results = built.results();
        String log = built.log();
        if (results.stream().anyMatch(result -> result.referenceCopy().equals(Optional.of(Result.ScenarioCopy.OWN)))) {
            return new Failed("the scenario does not link against it", log);
        }
        List<Pairs> cases = new ArrayList<>();
        for (Result result : results) {
            for (SideResult older : result.sides()) {
                if (older.role() == SideResult.Role.REFERENCE) {
                    cases.add(new Pairs(
                            Phrases.withVariant(result.scenario(), older.variant()),
                            result.workload(),
                            older.valuesOf(result.mainMetric()),
                            result.side(older.variant(), SideResult.Role.NOW)
                                    .orElseThrow()
                                    .valuesOf(result.mainMetric())));
                }
            }
        }
        return cases.isEmpty()
                ? new Failed("it does not build, or the scenario does not run on it", log)
                : new Measured(cases);
    }
}
