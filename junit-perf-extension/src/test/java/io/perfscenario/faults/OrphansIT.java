package io.perfscenario.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.testing.OtherJvm;
import io.perfscenario.testing.ScenarioKit;
import io.perfscenario.testing.Work;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Each fixture writes down the id of the process that it starts, which is then looked for whoever its parent is. */
@Tag("concurrent")
class OrphansIT {
    @TempDir
    Path folder;

    @AfterEach
    void endWhatAFailureLeft() throws IOException {
        started().forEach(ProcessHandle::destroyForcibly);
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.WINDOWS})
    void aChildEndsWithAForkThatRunsOutOfMemory() throws IOException, InterruptedException {
        assertThat(kit().run(OrphansCase.class, "hoards").failure()).hasMessageContaining("ran out of memory");
        assertAllEnd();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void soDoesOneFromSetUpThatHasNoEnvironment() throws IOException, InterruptedException {
        assertThat(kit().run(BareCase.class).failure()).hasMessageContaining("exit code 3");
        assertAllEnd();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aDetachedProcessEndsWithItsFork() throws IOException, InterruptedException {
        kit().run(OrphansCase.class, "detaches").succeeded();
        assertAllEnd();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aDetachedProcessEndsWhenTheTestsJvmIsKilled() throws IOException, InterruptedException {
        Process launcher = new LaunchingJvm(folder).with("fixture.log", log()).start(OrphansCase.class, "lasts");
        try {
            Patience.until("it has started", () -> log().toFile().length() > 0 || !launcher.isAlive());
            assertThat(started()).hasSize(1);
        } finally {
            launcher.destroyForcibly().waitFor();
        }
        assertAllEnd();
    }

    private ScenarioKit kit() {
        return new ScenarioKit(folder)
                .recording()
                .with("perf.jvmArgs", "-Xmx32m")
                .property("fixture.log", log());
    }

    private Path log() {
        return folder.resolve("log");
    }

    private List<ProcessHandle> started() throws IOException {
        List<String> ids = Files.readAllLines(log());
        assertThat(ids).isNotEmpty();
        return ids.stream()
                .flatMap(id -> ProcessHandle.of(Long.parseLong(id)).stream())
                .toList();
    }

    private void assertAllEnd() throws IOException, InterruptedException {
        List<ProcessHandle> started = started();
        Patience.until(
                "they end", Duration.ofSeconds(20), () -> started.stream().noneMatch(Traces::isRunning));
    }

    static class OrphansCase {
        private final List<long[]> hoard = new ArrayList<>();
        private int calls;

        /** After the warm-up, which is the last time that the fork's children are listed. */
        @Brief
        void hoards() throws IOException {
            if (++calls > 5) {
                Work.log(String.valueOf(OtherJvm.running(Sleeper.class).start().pid()));
                while (hoard.size() < 1000) {
                    hoard.add(new long[1 << 17]);
                }
            }
        }

        @Brief
        void detaches() throws IOException, InterruptedException {
            if (calls++ == 0) {
                Process shell = new ProcessBuilder("sh", "-c", "setsid sleep 600 > /dev/null 2>&1 & echo $!").start();
                shell.waitFor();
                Work.log(shell.inputReader(UTF_8).readLine());
            }
        }

        @Brief
        void lasts() throws IOException, InterruptedException {
            detaches();
            Work.pause(600_000);
        }
    }

    static class BareCase {
        @BeforeEach
        void start() throws IOException {
            ProcessBuilder sleep = new ProcessBuilder("/bin/sleep", "600");
            sleep.environment().clear();
            Work.log(String.valueOf(sleep.start().pid()));
        }

        @Brief
        void halts() {
            Runtime.getRuntime().halt(3);
        }
    }

    static final class Sleeper {
        private Sleeper() {}

        public static void main(String[] args) {
            Work.pause(600_000);
        }
    }
}
