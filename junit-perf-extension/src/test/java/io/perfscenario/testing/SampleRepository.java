package io.perfscenario.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.reference.Projects;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * A git repository with a real build of two modules: {@code lib}, which has {@code sample.Library}, and {@code app},
 * which depends on it and holds the tests. It starts with one commit on {@code main}.
 */
public final class SampleRepository {
    public static final String LIBRARY = "lib/src/main/java/sample/Library.java";
    public static final String PROBE = "app/src/test/java/sample/Probe.java";

    public record Output(int status, String text) {}

    private final Path top;
    private final Path root;
    private final Project.Tool tool;
    private final Map<String, String> environment = new HashMap<>();
    private List<String> dependencies = List.of();
    private List<String> dependenciesOfLib = List.of();
    private String configuration = "";
    private Optional<Path> extension = Optional.empty();

    private SampleRepository(Path top, String folder, Project.Tool tool) {
        this.top = top;
        this.root = top.resolve(folder);
        this.tool = tool;
        write(".gitignore", "target/\nbuild/\n.gradle/\n");
        write("app/src/main/java/sample/App.java", """
                package sample;
                public class App {
                    public static String describe() { return Library.name(); }
                }
                """);
        library("first").probe("first").writeBuild();
        git("init", "--quiet", "--initial-branch=main");
        commit("Start");
    }

    public static SampleRepository maven(Path folder) {
        return maven(folder, "");
    }

    /** With the build in a sub-folder of the repository. */
    public static SampleRepository maven(Path folder, String subFolder) {
        return new SampleRepository(folder, subFolder, Project.Tool.MAVEN);
    }

    public static SampleRepository gradle(Path folder) {
        return new SampleRepository(folder, "", Project.Tool.GRADLE);
    }

    /** The root of the build. */
    public Path root() {
        return root;
    }

    /** The module {@code app}. */
    public Project project() {
        return Projects.of(root.resolve("app"), output("app", "test"), tool);
    }

    /** Makes {@code Library.name()} return the name. */
    public SampleRepository library(String name) {
        return write(LIBRARY, """
                package sample;
                public class Library {
                    public static String name() { return "%s"; }
                }
                """.formatted(name));
    }

    /** Makes the test code print {@code <name> test, <library's name> library}; see {@link #runProbe}. */
    public SampleRepository probe(String name) {
        return write(PROBE, """
                package sample;
                public class Probe {
                    public static void main(String[] args) { System.out.print("%s test, " + App.describe() + " library"); }
                }
                """.formatted(name));
    }

    /** Sets the libraries of {@code app}, each as {@code group:name:version}, and then perhaps a Maven {@code :scope}. */
    public SampleRepository dependOn(String... coordinates) {
        dependencies = List.of(coordinates);
        return writeBuild();
    }

    /** The same for {@code lib}. */
    public SampleRepository libDependsOn(String... coordinates) {
        dependenciesOfLib = List.of(coordinates);
        return writeBuild();
    }

    /** Sets the text that the build file of {@code app} ends with. */
    public SampleRepository configure(String text) {
        configuration = text;
        return writeBuild();
    }

    /** Lets {@code app} hold scenarios, by adding JUnit and the packaged extension to its tests. */
    public SampleRepository withExtension(Path jar) {
        extension = Optional.of(jar.toAbsolutePath());
        return writeBuild();
    }

    /** Makes later builds look like those of a pull request into {@code HEAD}. */
    public SampleRepository inPullRequest() {
        git("update-ref", "refs/remotes/origin/target", "HEAD");
        environment.put("GITHUB_BASE_REF", "target");
        return this;
    }

    /** Writes a file, relative to {@link #root}. */
    public SampleRepository write(String file, String text) {
        try {
            Files.createDirectories(root.resolve(file).getParent());
            Files.writeString(root.resolve(file), text);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Commits everything, and returns the commit's full name. */
    public String commit(String message) {
        git("add", "--all");
        git("commit", "--quiet", "--allow-empty", "--message", message);
        return git("rev-parse", "HEAD");
    }

    public String git(String... arguments) {
        List<String> git = List.of(
                "git",
                "-c",
                "user.name=Sample",
                "-c",
                "user.email=sample@example.invalid",
                "-c",
                "commit.gpgsign=false");
        Output output = run(top, git, arguments);
        assertThat(output.status()).as(output.text()).isZero();
        return output.text().strip();
    }

    /** Runs the project's Maven or Gradle in its root. */
    public Output build(String... arguments) {
        String maven = Optional.ofNullable(System.getProperty("mavenHome"))
                .map(home -> home + "/bin/mvn")
                .orElse("mvn");
        return run(
                root,
                tool == Project.Tool.MAVEN
                        ? List.of(maven, "--batch-mode")
                        : List.of("gradle", "--no-daemon", "--console=plain"),
                arguments);
    }

    /** Compiles the work tree to where its build tool would, but faster, and without libraries. */
    public Build today() {
        List<Path> classPath = List.of(output("app", "test"), output("app", "main"), output("lib", "main"));
        String joined = join(classPath);
        compile("lib", "main", joined);
        compile("app", "main", joined);
        compile("app", "test", joined);
        return new Build(Path.of(System.getProperty("java.home")), classPath);
    }

    public String runProbe(Build build) {
        return java(build, "sample.Probe").text();
    }

    public Output java(Build build, String... arguments) {
        return run(
                root,
                List.of(build.javaHome().resolve("bin/java").toString(), "-cp", join(build.classPath())),
                arguments);
    }

    private static String join(List<Path> classPath) {
        return classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }

    private void compile(String module, String set, String classPath) {
        try (Stream<Path> files = Files.walk(root.resolve(module + "/src/" + set + "/java"))) {
            String[] arguments = Stream.concat(
                            Stream.of(
                                    "-proc:none",
                                    "-cp",
                                    classPath,
                                    "-d",
                                    output(module, set).toString()),
                            files.filter(Files::isRegularFile).map(Path::toString))
                    .toArray(String[]::new);
            assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                    .isZero();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path output(String module, String set) {
        String maven = set.equals("main") ? "target/classes" : "target/test-classes";
        return root.resolve(module).resolve(tool == Project.Tool.MAVEN ? maven : "build/classes/java/" + set);
    }

    private SampleRepository writeBuild() {
        SampleBuildFiles files = new SampleBuildFiles(dependencies, dependenciesOfLib, extension, configuration);
        (tool == Project.Tool.MAVEN ? files.maven() : files.gradle()).forEach(this::write);
        return this;
    }

    private Output run(Path folder, List<String> program, String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(
                Stream.concat(program.stream(), Stream.of(arguments)).toList());
        builder.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
        builder.environment().putAll(environment);
        try {
            Process process =
                    builder.directory(folder.toFile()).redirectErrorStream(true).start();
            process.getOutputStream().close();
            String text = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Output(process.onExit().join().exitValue(), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
