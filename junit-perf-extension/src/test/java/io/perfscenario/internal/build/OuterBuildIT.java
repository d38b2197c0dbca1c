package io.perfscenario.internal.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Small JVMs with the command lines of Maven, and of mvnd's daemon and client, stand in for them. */
@EnabledOnOs(OS.LINUX)
@Tag("concurrent")
class OuterBuildIT {
    private static final String MAVEN = "org.codehaus.plexus.classworlds.launcher.Launcher";
    private static final String CLIENT = "-Dclassworlds.conf=bin/mvnd-client.conf";

    private final List<Process> started = new ArrayList<>();

    @TempDir
    Path folder;

    @AfterEach
    void endThem() {
        started.forEach(Process::destroyForcibly);
    }

    @Test
    void aLongCommandLineIsReadWhole() throws IOException {
        assertThat(foundBy(MAVEN, "-Dtest=" + "A,".repeat(5000), "-Dname=a b", "-Pfast"))
                .isEqualTo("[-Dname=a b, -Pfast] true");
    }

    /** The environment is empty, as Maven 4 leaves its arguments in no variable. */
    @Test
    void ourOwnSettingsAreReadFromTheProcess() throws IOException {
        assertThat(foundBy(MAVEN, StandIn.ALL, "-Dperf.against=git:main"))
                .isEqualTo("[" + StandIn.ALL + ", -Dperf.against=git:main]");
    }

    @Test
    void aDaemonTakesTheOptionsOfTheOneClientInItsFolder(@TempDir Path elsewhere) throws IOException {
        start(elsewhere, CLIENT, MAVEN, "-Pother");
        assertThat(foundBy("-Dmvnd.id=1", MAVEN)).isEqualTo("[] false");

        start(folder, CLIENT, MAVEN, "-Pfast");
        assertThat(foundBy("-Dmvnd.id=1", MAVEN)).isEqualTo("[-Pfast] true");

        start(folder, CLIENT, MAVEN, "-Pslow");
        assertThat(foundBy("-Dmvnd.id=1", MAVEN)).isEqualTo("[] false");
    }

    private String foundBy(String... arguments) throws IOException {
        Process build = start(folder, arguments);
        build.getOutputStream().close();
        return new String(build.getInputStream().readAllBytes(), UTF_8);
    }

    private Process start(Path where, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                System.getProperty("java.home") + "/bin/java",
                "-cp",
                locationOf(OuterBuild.class) + ":" + locationOf(StandIn.class),
                StandIn.class.getName()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).directory(where.toFile());
        builder.environment().clear();
        started.add(builder.start());
        return started.get(started.size() - 1);
    }

    private static Path locationOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    /** Waits for the end of its input, and prints what it finds. */
    static final class StandIn {
        static final String ALL = "all-arguments";

        public static void main(String[] args) throws IOException {
            System.in.readAllBytes();
            if (List.of(args).contains(ALL)) {
                System.out.print(OuterBuild.mavenArguments());
                return;
            }
            Path here = Path.of("").toAbsolutePath();
            OuterBuild found = OuterBuild.find(new Project(here, here, here, Project.Tool.MAVEN));
            System.out.print(found.options() + " " + found.optionsKnown());
        }
    }
}
