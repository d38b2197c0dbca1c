package io.perfscenario.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.BeforeScenario;
import io.perfscenario.testing.ScenarioKit;
import io.perfscenario.testing.Work;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
@Tag("concurrent")
@Tag("basic")
class SecretsIT {
    private static final String PASSWORD = "tr0ub4dor \"and\" #3\\";

    @TempDir
    Path folder;

    @Test
    void passwordsReachTheForkAndNoOtherPlace() throws IOException, InterruptedException {
        new LaunchingJvm(folder)
                .with("perf.mode", "record")
                .with("perf.profile", "always")
                .with("perf.jvmArgs", "-Dfixture.token=tr0ub4dor")
                .with("fixture.password", PASSWORD)
                .with("fixture.address", "from the command line")
                .with("com.sun.management.jmxremote", true)
                .run(SecretCase.class, "logsIn", 0);

        assertThat(new ScenarioKit(folder).baselineFiles()).hasSize(1);
        assertThat(folder.resolve("perf/report.html")).isNotEmptyFile();
        try (Stream<Path> all = Files.walk(folder)) {
            assertThat(all.filter(Files::isRegularFile))
                    .allSatisfy(file -> assertThat(file)
                            .content(StandardCharsets.ISO_8859_1)
                            .doesNotContain("tr0ub4dor"));
        }
    }

    static class SecretCase {
        @BeforeScenario
        static void startServer() {
            System.setProperty("fixture.address", "from the hook");
            System.setProperty("fixture.key", "tr0ub4dor");
        }

        @BeforeEach
        void inTheFork() throws IOException {
            assertThat(System.getProperty("fixture.password")).isEqualTo(PASSWORD);
            assertThat(System.getProperty("fixture.token")).isEqualTo("tr0ub4dor");
            assertThat(System.getProperty("fixture.key")).isEqualTo("tr0ub4dor");
            assertThat(System.getProperty("fixture.address")).isEqualTo("from the hook");
            for (String shown : List.of("cmdline", "environ")) {
                assertThat(new String(Files.readAllBytes(Path.of("/proc/self", shown)), UTF_8).contains("tr0ub4dor"))
                        .as("whether it is in %s", shown)
                        .isFalse();
            }
            Path scratch = Path.of(System.getProperty("java.io.tmpdir")).getParent();
            assertThat(Files.getPosixFilePermissions(scratch)).isEqualTo(PosixFilePermissions.fromString("rwx------"));
            assertThat(ownSocketStates())
                    .as("two connections, and no port that listens")
                    .containsExactly("01", "01");
        }

        @Brief
        void logsIn() {
            Work.pause(1);
        }

        private static List<String> ownSocketStates() throws IOException {
            Set<String> open = new HashSet<>();
            for (File descriptor : new File("/proc/self/fd").listFiles()) {
                try {
                    open.add(Files.readSymbolicLink(descriptor.toPath()).toString());
                } catch (NoSuchFileException closed) {
                    // The listing had a descriptor of its own.
                }
            }
            List<String> states = new ArrayList<>();
            for (Path table : List.of(Path.of("/proc/self/net/tcp"), Path.of("/proc/self/net/tcp6"))) {
                for (String line : Files.exists(table) ? Files.readAllLines(table) : List.<String>of()) {
                    String[] columns = line.strip().split("\\s+", -1);
                    if (open.contains("socket:[" + columns[9] + "]")) {
                        states.add(columns[3]);
                    }
                }
            }
            return states;
        }
    }
}
