package io.perfscenario.cli.check;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.build.OuterBuild;
import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.ToolLauncher;
import io.perfscenario.internal.build.git.SourceScenarios;
import io.perfscenario.internal.build.gradle.GradleTool;
import io.perfscenario.internal.build.maven.Pom;
import io.perfscenario.internal.build.reference.Projects;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The project's own Maven or Gradle, made to run every scenario in and beneath one folder, and no other test. */
public record CheckedBuild(Project project) {
    public static CheckedBuild at(Path folder) {
        Path module = Disk.real(folder);
        if (Files.exists(module.resolve("pom.xml"))) {
            return new CheckedBuild(Projects.of(module, module, Project.Tool.MAVEN));
        }
        if (GradleTool.isProject(module)
                || Stream.of("settings.gradle", "settings.gradle.kts")
                        .map(module::resolve)
                        .anyMatch(Files::exists)) {
            return new CheckedBuild(Projects.of(module, module, Project.Tool.GRADLE));
        }
        throw new PerfException(
                module + " has no pom.xml and no Gradle build file. Run this in the project's folder, or"
                        + " name that with --project.");
    }

    /** The module's path from the root, unless the scenario is outside the folder or belongs to another build. */
    Optional<String> moduleOf(SourceScenarios.Declared scenario) {
        Path module = scenario.module();
        boolean isOwn = module.startsWith(project.module())
                && (!Files.isDirectory(module)
                        || Projects.of(module, module, project.tool()).root().equals(project.root()));
        return isOwn
                ? Optional.of(new Project(project.root(), module, module, project.tool()).path())
                : Optional.empty();
    }

    /**
     * Returns the exit code, which a failed test leaves at 0.
     *
     * @param settings system properties for the tests, each as {@code name=value}
     * @param options the user's, which come last and so win
     */
    int run(List<String> settings, Optional<String> task, List<String> options, Consumer<String> output) {
        List<String> arguments = new ArrayList<>(project.tool() == Project.Tool.MAVEN ? maven() : gradle());
        settings.forEach(setting -> arguments.add("-D" + setting));
        arguments.addAll(options);
        arguments.add(task.orElse(project.tool() == Project.Tool.MAVEN ? "test" : "perfScenarioCheck"));
        // Gradle runs a task in the projects beneath the folder that it starts in.
        Path folder = project.tool() == Project.Tool.MAVEN ? project.root() : project.module();
        return new ToolLauncher(project.tool(), OuterBuild.ofEnvironment(project.tool()), List.of(), Duration.ZERO)
                .follow(folder, arguments, Map.of("GITHUB_STEP_SUMMARY", ""), output);
    }

    private List<String> maven() {
        List<String> arguments = new ArrayList<>(List.of(
                "--batch-mode",
                "--no-transfer-progress",
                "--fail-at-end",
                // Or else Maven would leave out the modules that depend on one with a slow scenario.
                "-Dmaven.test.failure.ignore=true",
                "-Dgroups=perf",
                "-DexcludedGroups=",
                "-DskipTests=false",
                "-DfailIfNoTests=false",
                "-Dsurefire.failIfNoSpecifiedTests=false",
                "-Dfailsafe.failIfNoSpecifiedTests=false",
                "-Dmaven.build.cache.enabled=false"));
        if (!project.path().isEmpty()) {
            arguments.addAll(List.of("--projects", String.join(",", modules()), "--also-make"));
        }
        return arguments;
    }

    /** Maven 3 takes a module that lists others to mean itself alone. */
    private List<String> modules() {
        return Pom.reactor(project.module()).stream()
                .map(pom -> project.root().relativize(pom.folder()).toString())
                .toList();
    }

    private static List<String> gradle() {
        return Stream.concat(GradleTool.PLAIN_BUILD.stream(), Stream.of("--continue", GradleScript.option()))
                .toList();
    }
}
