package io.perfscenario.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.os.AtomicFiles;
import io.perfscenario.testing.Tools;
import io.perfscenario.testing.Work;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The files of a container's control groups, made up and mounted in place of this machine's. They limit nothing. */
@EnabledIf(Tools.MOUNT_NAMESPACE)
class ContainerIT {
    private static final String WITH_GROUPS = """
            mount --bind "$0" /sys/fs/cgroup
            exec "$@"
            """;

    @TempDir
    Path folder;

    @Test
    void withTooLittleMemoryForBothSidesOneForkIsAliveAtATime() throws IOException, InterruptedException {
        write("memory.max", "1000000000");
        write("memory/memory.limit_in_bytes", "1000000000");

        String console = run(SidesCase.class);

        assertThat(console).contains("memory limit has no room");
        assertThat(Files.readAllLines(folder.resolve("log")))
                .containsExactly("began untouched", "ended", "began untouched", "ended");
    }

    @ParameterizedTest
    @CsvSource({"1500000000, 2", "4000000000, 1"})
    void aForkWaitsForTheNextScenarioOnlyIfAnotherPairWouldFitBesideIt(String limit, int forks)
            throws IOException, InterruptedException {
        write("memory.max", limit);
        write("memory/memory.limit_in_bytes", limit);
        write("other/unread.txt", "");

        new LaunchingJvm(folder)
                .inMountNamespace(WITH_GROUPS, folder.resolve("groups").toString())
                .with("perf.against", "path:" + folder.resolve("groups/other"))
                .with("fixture.log", folder.resolve("log"))
                .run(SuiteCase.class, "unchanged", 0);

        assertThat(Set.copyOf(Files.readAllLines(folder.resolve("log")))).hasSize(forks);
    }

    @Test
    void throttlingIsNamed() throws IOException, InterruptedException {
        write("cpu.max", "50000 100000");
        write("cpu/cpu.cfs_quota_us", "50000");
        write("cpu/cpu.cfs_period_us", "100000");

        assertThat(run(ThrottledCase.class))
                .contains("A CPU quota of 0.5 cores throttled the forks in 80% of its periods")
                .doesNotContain("memory limit");
    }

    private void write(String file, String text) {
        AtomicFiles.write(folder.resolve("groups").resolve(file), text + "\n");
    }

    private String run(Class<?> fixture) throws IOException, InterruptedException {
        return new LaunchingJvm(folder)
                .inMountNamespace(WITH_GROUPS, folder.resolve("groups").toString())
                .with("perf.against", "self")
                .with("fixture.log", folder.resolve("log"))
                .with("fixture.groups", folder.resolve("groups"))
                .run(fixture, "pauses", 0);
    }

    static class SidesCase {
        @BeforeEach
        void begin() {
            boolean untouched =
                    ManagementFactory.getRuntimeMXBean().getInputArguments().contains("-XX:-AlwaysPreTouch");
            Work.log(untouched ? "began untouched" : "began");
        }

        @AfterEach
        void end() {
            Work.log("ended");
        }

        @Brief
        void pauses() {
            Work.pause(10);
        }
    }

    static class SuiteCase {
        @Brief
        @ParameterizedTest
        @ValueSource(ints = {1, 2})
        void unchanged(int number) {
            Work.log("pid " + ProcessHandle.current().pid());
        }
    }

    static class ThrottledCase {
        @AfterEach
        void throttle() throws IOException {
            for (String file : List.of("cpu.stat", "cpu/cpu.stat")) {
                Files.writeString(
                        Path.of(System.getProperty("fixture.groups"), file), "nr_periods 10\nnr_throttled 8\n");
            }
        }

        @Brief
        void pauses() {
            Work.pause(10);
        }
    }
}
