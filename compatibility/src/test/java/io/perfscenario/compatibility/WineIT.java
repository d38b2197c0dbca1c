package io.perfscenario.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.condition.EnabledOnJre;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.testkit.engine.EngineTestKit;

/** The packaged jar on a Windows JDK. Wine has Windows's paths, file sharing and processes, but not its clocks. */
@EnabledIfEnvironmentVariable(named = "WINDOWS_JDK_HOME", matches = ".+")
@Tag("concurrent")
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class WineIT {
    private static final Path EXTENSION = LocalRepository.CHECKOUT.resolve("junit-perf-extension/target");
    private static final Path JAR = EXTENSION.resolve("junit-perf-extension-" + LocalRepository.VERSION + ".jar");
    private static final Path CONSOLE = Path.of("target/dependency/console.jar").toAbsolutePath();

    private static Wine wine;
    private Consumer project;

    @BeforeAll
    static void startWine(@TempDir(cleanup = CleanupMode.NEVER) Path prefix) {
        wine = new Wine(prefix, Command.folderIn("WINDOWS_JDK_HOME"));
        wine.start();
    }

    /** The prefix has links to the home folder and to the root, which {@code rm} does not follow. */
    @AfterAll
    static void stopWine() {
        if (wine == null) {
            return;
        }
        wine.stop();
        Command.run(
                wine.prefix().getParent(), List.of("rm", "-rf", wine.prefix().toString()));
    }

    @BeforeEach
    void copyProject() throws IOException {
        project = Consumer.copy(
                "console", Files.createTempDirectory(wine.driveC(), "My files & more"), LocalRepository.empty());
    }

    @Test
    void recordsPassesAndFailsWithACommandForPowerShell() throws IOException {
        assertThat(project.assertGates(onWindows(), 1).text())
                .contains("mvn test -Dtest=PricesTest#table \"-Dperf.mode=record\"");
        assertThat(project.baselines().keySet())
                .allMatch(file -> file.getParent().getFileName().toString().startsWith("windows-"));
    }

    @Test
    void comparesSideBySide() throws IOException {
        Path reference = project.root().resolveSibling("old classes");
        compile("src/main/java", reference);
        Launch launch = onWindows("-Dperf.against=path:" + wine.name(reference));

        assertThat(launch.run(project, "check").succeeded().text()).contains("passed as unchanged");
        project.assertFailsSlowdown(launch, 1);
    }

    @Test
    @EnabledOnJre(value = JRE.JAVA_17, disabledReason = "A work baseline holds for one feature version of Java")
    void checksWorkAgainstABaselineFromLinux() throws IOException {
        project.assertRecords(onLinux("-Dperf.measure=work"), 1);

        project.assertPasses(onWindows("-Dperf.measure=work"), 1);

        JsonObject work =
                project.results(onWindows()).get(0).getAsJsonObject("metrics").getAsJsonObject("work");
        assertThat(work.get("ratio").getAsDouble()).isCloseTo(1, within(0.01));
    }

    @Test
    void passesTheExtensionsOwnTestsForWindows() {
        List<Path> classPath = List.of(
                JAR, EXTENSION.resolve("test-classes"), CONSOLE, jarOf(Assertions.class), jarOf(EngineTestKit.class));

        Command.Output output = wine.java(
                wine.driveC(),
                List.of(
                        "-cp",
                        wine.names(classPath),
                        "org.junit.platform.console.ConsoleLauncher",
                        "execute",
                        "--select-class=io.perfscenario.WindowsIT",
                        "--select-class=io.perfscenario.faults.OrphansIT",
                        "--select-class=io.perfscenario.internal.os.MachineLockIT"));

        // Wine makes no junctions, so it aborts the one test that needs them.
        assertThat(output.succeeded().text()).contains(" 10 tests started", " 9 tests successful");
    }

    private Launch onWindows(String... settings) {
        return (consumer, mode) -> wine.java(consumer.root(), arguments(mode, settings, wine::names));
    }

    private Launch onLinux(String... settings) {
        return (consumer, mode) -> {
            List<String> words = arguments(
                    mode, settings, files -> files.stream().map(Path::toString).collect(Collectors.joining(":")));
            words.add(0, PlainJava.JAVA);
            return Command.run(consumer.root(), words);
        };
    }

    /** Compiles the project, and returns the arguments that run its tests. */
    private List<String> arguments(String mode, String[] settings, Function<List<Path>, String> naming)
            throws IOException {
        Path classes = compile("src/main/java", project.root().resolve("target/classes"));
        Path tests = compile("src/test/java", project.root().resolve("target/test-classes"));
        List<String> words = new ArrayList<>(Launch.settings(mode));
        words.addAll(List.of(settings));
        words.addAll(List.of("-jar", naming.apply(List.of(CONSOLE)), "execute", "--select-class=shop.PricesTest"));
        words.addAll(List.of("-cp", naming.apply(List.of(tests, classes, JAR))));
        return words;
    }

    private Path compile(String sources, Path output) throws IOException {
        String classPath = JAR + ":" + CONSOLE + ":" + project.root().resolve("target/classes");
        String[] arguments = Stream.concat(
                        Stream.of("-proc:none", "--release", "17", "-cp", classPath, "-d", output.toString()),
                        Consumer.files(project.root().resolve(sources)).stream().map(Path::toString))
                .toArray(String[]::new);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .isZero();
        return output;
    }

    private static Path jarOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}
