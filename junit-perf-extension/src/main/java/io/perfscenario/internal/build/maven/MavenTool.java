package io.perfscenario.internal.build.maven;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.build.BuildTool;
import io.perfscenario.internal.build.Coordinates;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.RepositoryJar;
import io.perfscenario.internal.build.ToolLauncher;
import io.perfscenario.internal.os.Command;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.w3c.dom.Element;

/** Builds and resolves with the user's Maven. */
public record MavenTool(Project project, ToolLauncher launcher) implements BuildTool {
    static final String PLUGIN_VERSION = "3.8.1";

    private static final String PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:" + PLUGIN_VERSION + ":";
    private static final String CLASS_PATH_FILE = "target/perfscenario-class-path.txt";
    private static final Pattern MISSING_PROFILES =
            Pattern.compile("\\[ERROR] The requested profiles \\[(.+?)] could not be activated");
    private static final Pattern TESTS_DO_NOT_COMPILE = Pattern.compile(
            "Failed to execute goal \\S+:(?:testCompile|test-compile|compileTests) .*Compilation (?i:fail|error)");

    @Override
    public List<String> fingerprint() {
        return launcher.fingerprint();
    }

    @Override
    public List<Path> scenarioCode(Build today) {
        return List.of(project.testClasses());
    }

    @Override
    public Compiled compile(String description, Path module, Path scratch, Build today) {
        if (!Files.exists(module.resolve("pom.xml"))) {
            return Compiled.of(module, List.of(), List.of());
        }
        Command.Output output = build(module, false);
        boolean hasTests = output.succeeded();
        if (!hasTests && TESTS_DO_NOT_COMPILE.matcher(output.out()).find()) {
            output = build(module, true);
        }
        if (!output.succeeded()) {
            throw launcher.failure("The base, " + description + ", does not build", output, BASE_REMEDY);
        }
        if (!Files.exists(module.resolve(CLASS_PATH_FILE))) {
            throw new PerfException("Maven did not report the class path of " + description + ". Its pom configures"
                    + " maven-dependency-plugin for all goals: move <skip> or <outputFile> into an execution.");
        }
        // Test runners put the main classes right after the tests. That tells where a pom has moved either folder.
        List<Path> entries = today.classPath();
        Optional<Path> todaysMain = entries.stream()
                .skip(entries.indexOf(project.testClasses()) + 1L)
                .findFirst();
        List<Path> main = new ArrayList<>(List.of(counterpart(todaysMain, module, "target/classes")));
        main.addAll(classPath(module.resolve(CLASS_PATH_FILE)));
        InstalledSiblings.refuse(description, scratch, main);
        Path tests = counterpart(Optional.of(project.testClasses()), module, "target/test-classes");
        return Compiled.of(module, hasTests ? List.of(tests) : List.of(), main);
    }

    private Path counterpart(Optional<Path> today, Path module, String usual) {
        return today.filter(folder -> !Files.isDirectory(module.resolve(usual)) && folder.startsWith(project.module()))
                .map(folder -> module.resolve(project.module().relativize(folder)))
                .orElse(module.resolve(usual));
    }

    private Command.Output build(Path module, boolean skipTests) {
        Path root = Pom.rootOf(module);
        List<String> arguments = forModule(root, module);
        arguments.addAll(List.of(
                "-Dmaven.test.skip=" + skipTests,
                "-Dmaven.build.cache.enabled=false",
                "-Dmdep.outputFile=" + CLASS_PATH_FILE));
        // In the same run as the compiler, Maven takes siblings from the checkout and not from the local repository.
        arguments.add("process-test-classes");
        arguments.add(PLUGIN + "build-classpath");
        return run(root, arguments, Map.of());
    }

    private static List<String> forModule(Path root, Path module) {
        List<String> arguments = new ArrayList<>(List.of("--batch-mode", "-DoutputEncoding=UTF-8"));
        if (!root.equals(module)) {
            arguments.addAll(List.of("--projects", root.relativize(module).toString(), "--also-make"));
        }
        return arguments;
    }

    /** Maven 4 refuses a profile that no pom has, such as one that the change adds, unless it is marked optional. */
    private Command.Output run(Path root, List<String> arguments, Map<String, String> environment) {
        Command.Output output = launcher.run(root, arguments, environment);
        Matcher missing = MISSING_PROFILES.matcher(output.out());
        if (output.succeeded() || !missing.find()) {
            return output;
        }
        List<String> lenient = new ArrayList<>(arguments);
        lenient.add("-P?" + missing.group(1).replace(", ", ",?"));
        return launcher.run(root, lenient, environment);
    }

    @Override
    public Resolved resolve(List<Coordinates> wanted, List<Coordinates> present, Path scratch) {
        Map<String, Element> repositories = new LinkedHashMap<>();
        Pom.reactor(project.root()).stream()
                .filter(pom -> project.module().startsWith(pom.folder()))
                .flatMap(Pom::repositories)
                .forEach(repository -> repositories.put(Pom.text(repository, "id"), repository));
        ResolverReactor probe = new ResolverReactor(scratch, wanted, present);
        Path pom = probe.write(List.copyOf(repositories.values()));
        Command.Output output = run(
                project.root(),
                // In one word, or Maven would look for .mvn beside that pom. Maven 4 has no variable to prevent it.
                List.of("--batch-mode", "--file=" + pom, "validate"),
                Map.of("MAVEN_BASEDIR", configured(project.root()).toString()));
        if (!output.succeeded()) {
            String errors = output.out()
                    .lines()
                    .filter(line -> !line.startsWith("[INFO]"))
                    .collect(Collectors.joining("\n"));
            throw launcher.failure(
                    "Cannot resolve " + wanted, new Command.Output(output.status(), errors, output.err()), SWAP_REMEDY);
        }
        return probe.read();
    }

    /** The folder whose {@code .mvn} applies to the project. */
    static Path configured(Path root) {
        return Stream.iterate(root, Objects::nonNull, Path::getParent)
                .filter(folder -> Files.isDirectory(folder.resolve(".mvn")))
                .findFirst()
                .orElse(root);
    }

    @Override
    public Set<String> declared(Resolved resolved, Build today) {
        List<RepositoryJar> jars = RepositoryJar.among(today.classPath());
        // By name, since a sibling's output may be that of a base.
        Set<String> siblings =
                today.classPath().stream().map(entry -> Disk.name(entry, 2)).collect(Collectors.toSet());
        return Pom.reactor(project.root()).stream()
                .filter(pom -> project.module().startsWith(pom.folder())
                        || siblings.contains(Disk.name(pom.folder(), 0))
                        || jars.stream().anyMatch(pom::builds))
                .flatMap(Pom::dependencies)
                .collect(Collectors.toSet());
    }

    @Override
    public Scopes scopes(Path scratch) {
        Path tree = scratch.resolve("tree.txt");
        List<String> arguments = forModule(project.root(), project.module());
        arguments.addAll(List.of("-DoutputFile=" + tree, "-DappendOutput=true", PLUGIN + "tree"));
        Command.Output output = run(project.root(), arguments, Map.of());
        if (!output.succeeded()) {
            throw launcher.failure("Cannot ask Maven for the scopes of this build's libraries", output, BASE_REMEDY);
        }
        // A line is group:name:type:version for a module, and ends in the scope for what it depends on.
        List<String> lines = Disk.lines(tree);
        Function<String, String> name = line -> line.replaceFirst("[^:]*:([^:]*):.*", "$1");
        return new Scopes(
                lines.stream().map(name).collect(Collectors.toSet()),
                lines.stream()
                        .filter(line -> !line.matches(".*:test( .*)?"))
                        .map(name)
                        .collect(Collectors.toSet()));
    }

    static List<Path> classPath(Path file) {
        return Disk.lines(file).stream()
                .flatMap(line -> Stream.of(line.split(File.pathSeparator)))
                .filter(entry -> !entry.isBlank())
                .map(Path::of)
                .filter(entry -> Files.isDirectory(entry) || entry.toString().endsWith(".jar"))
                .toList();
    }
}
