package io.perfscenario.internal.build.gradle;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.build.BuildTool;
import io.perfscenario.internal.build.Coordinates;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.ToolLauncher;
import io.perfscenario.internal.os.Command;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds and resolves with the user's Gradle, through tasks that an init script adds. */
public record GradleTool(Project project, ToolLauncher launcher) implements BuildTool {
    /**
     * Init scripts that reach into every project need these. Gradle 9.7 renamed the last, and each ignores the other's.
     */
    public static final List<String> PLAIN_BUILD = List.of(
            "--no-daemon",
            "--console=plain",
            "-Dorg.gradle.configuration-cache=false",
            "-Dorg.gradle.unsafe.isolated-projects=false",
            "-Dorg.gradle.isolated-projects=false");

    private static final Pattern DOES_NOT_COMPILE = Pattern.compile("Compilation (?:failed|error)");

    /** The nearest folder with a settings file. */
    public static Path rootOf(Path module) {
        return Disk.upToWorkTree(module).stream()
                .filter(folder -> hasScript(folder, "settings"))
                .findFirst()
                .orElse(module);
    }

    /** A subproject needs no build file, if the root's configures it. */
    public static boolean isProject(Path folder) {
        return hasScript(folder, "build")
                || (Files.isDirectory(folder.resolve("src")) && hasScript(rootOf(folder), "settings"));
    }

    /** The task that started this JVM. Gradle gives each one the folder {@code tmp/<task>/work}. */
    public static String runningTask() {
        Path work = Path.of(System.getProperty("org.gradle.internal.worker.tmpdir", ""));
        return Disk.name(work, 2).equals("tmp") ? Disk.name(work, 1) : "test";
    }

    private static boolean hasScript(Path folder, String name) {
        return Files.exists(folder.resolve(name + ".gradle")) || Files.exists(folder.resolve(name + ".gradle.kts"));
    }

    @Override
    public List<String> fingerprint() {
        return Stream.concat(launcher.fingerprint().stream(), Stream.of(sourceSet()))
                .toList();
    }

    /** Gradle writes to build/classes/java/test and build/resources/test, IntelliJ to out/test/classes and resources. */
    @Override
    public List<Path> scenarioCode(Build today) {
        Path tests = project.testClasses();
        Path outputs = tests.resolve(builtByIde() ? ".." : "../../..").normalize();
        Stream<Path> others = today.classPath().stream()
                .filter(entry -> entry.startsWith(outputs) && (builtByIde() || entry.endsWith(sourceSet())));
        return Stream.concat(Stream.of(tests), others).distinct().toList();
    }

    private boolean builtByIde() {
        return project.testClasses().endsWith("classes");
    }

    private String sourceSet() {
        return Disk.name(project.testClasses(), builtByIde() ? 1 : 0);
    }

    @Override
    public Compiled compile(String description, Path module, Path scratch, Build today) {
        Path root = rootOf(module);
        if (!Files.isDirectory(module) || !(hasScript(root, "settings") || hasScript(root, "build"))) {
            return Compiled.of(module, List.of(), List.of());
        }
        Command.Output output = run(root, module, scratch, "--continue", ":perfScenarioBase");
        boolean onlyTestsFail = Files.exists(scratch.resolve("main.txt"))
                && DOES_NOT_COMPILE.matcher(output.err()).find();
        if (!output.succeeded() && !onlyTestsFail) {
            throw launcher.failure("The base, " + description + ", does not build", output, BASE_REMEDY);
        }
        if (!Files.exists(scratch.resolve("main.txt")) || !hasUsualLayout()) {
            requireTodaysSourceSet(Disk.get(() -> Files.createDirectories(scratch.resolve("today"))));
        }
        String language = Disk.name(project.testClasses(), 1);
        List<Path> tests = answer(scratch, "tests.txt")
                .map(Path::of)
                .sorted(Comparator.comparing(folder -> !Disk.name(folder, 1).equals(language)))
                .toList();
        return Compiled.of(
                module, tests, answer(scratch, "main.txt").map(Path::of).toList());
    }

    private boolean hasUsualLayout() {
        return builtByIde()
                || project.testClasses()
                        .resolve("../..")
                        .normalize()
                        .equals(project.module().resolve("build/classes"));
    }

    /** Or else a module that cannot be found would pass for one that the base lacks, with every scenario new. */
    private void requireTodaysSourceSet(Path scratch) {
        Command.Output output = run(project.root(), project.module(), scratch, ":perfScenarioOutputs");
        if (!output.succeeded()) {
            throw launcher.failure("Cannot ask Gradle about " + project.module(), output, BASE_REMEDY);
        }
        Path classes = Disk.real(project.testClasses());
        if (answer(scratch, "outputs.txt")
                .noneMatch(folder -> builtByIde() || Disk.real(Path.of(folder)).equals(classes))) {
            throw new PerfException("Gradle has no project in " + project.module() + " with a Java source set that"
                    + " compiles to " + classes
                    + ", so the base cannot be built. Under Kotlin Multiplatform or Android,"
                    + " keep scenarios in a JVM project that depends on this one. With a moved build folder, leave the"
                    + " tests' workingDir at the project's folder.");
        }
    }

    @Override
    public Resolved resolve(List<Coordinates> wanted, List<Coordinates> present, Path scratch) {
        Disk.write(scratch.resolve("wanted.txt"), lines(wanted));
        Disk.write(scratch.resolve("present.txt"), lines(present));
        Command.Output output = run(project.root(), project.module(), scratch, ":perfScenarioSwap");
        if (!output.succeeded()) {
            throw launcher.failure("Cannot resolve " + wanted, output, SWAP_REMEDY);
        }
        List<Need> needs = answer(scratch, "needs.txt")
                .map(line -> line.split(" ", 2))
                .map(pair -> new Need(pair[0], pair[1]))
                .toList();
        return new Resolved(answer(scratch, "jars.txt").toList(), needs);
    }

    @Override
    public Set<String> declared(Resolved resolved, Build today) {
        return resolved.needs().stream()
                .filter(need -> need.from().equals(Need.PROJECT))
                .map(Need::to)
                .collect(Collectors.toSet());
    }

    @Override
    public Scopes scopes(Path scratch) {
        Command.Output output = run(project.root(), project.module(), scratch, ":perfScenarioScopes");
        if (!output.succeeded()) {
            throw launcher.failure("Cannot ask Gradle for the scopes of this build's libraries", output, BASE_REMEDY);
        }
        Function<String, Set<String>> names =
                file -> answer(scratch, file).map(Path::of).map(Scopes::nameOf).collect(Collectors.toSet());
        return new Scopes(names.apply("libraries.txt"), names.apply("main-libraries.txt"));
    }

    private Command.Output run(Path root, Path module, Path scratch, String... tasks) {
        Path script = scratch.resolve("perfscenario.gradle");
        Disk.get(() -> {
            try (InputStream text =
                    Objects.requireNonNull(GradleTool.class.getResourceAsStream("perfscenario.gradle"))) {
                return Files.copy(text, script);
            }
        });
        List<String> arguments = new ArrayList<>(PLAIN_BUILD);
        arguments.addAll(List.of(
                "--init-script=" + script,
                // The running build has the project's own.
                "--project-cache-dir=" + scratch.resolve("project-cache"),
                // Gradle refuses to watch files with that option.
                "-Dorg.gradle.vfs.watch=false",
                "-Dorg.gradle.configureondemand=false",
                "-Dorg.gradle.problems.report=false",
                "-Pkotlin.compiler.execution.strategy=in-process"));
        arguments.addAll(List.of(tasks));
        return launcher.run(
                root,
                arguments,
                Map.of(
                        "PERFSCENARIO_MODULE", module.toString(),
                        "PERFSCENARIO_SOURCE_SET", sourceSet(),
                        "PERFSCENARIO_FOLDER", scratch.toString()));
    }

    private static String lines(List<Coordinates> artifacts) {
        return artifacts.stream().map(Coordinates::toString).collect(Collectors.joining("\n"));
    }

    private static Stream<String> answer(Path scratch, String name) {
        return Files.exists(scratch.resolve(name)) ? Disk.lines(scratch.resolve(name)).stream() : Stream.empty();
    }
}
