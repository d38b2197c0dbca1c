package io.perfscenario.internal.os;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Disk;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
@DisabledOnOs(OS.WINDOWS)
@Tag("basic")
class CommandIT {
    @TempDir
    Path folder;

    @Test
    void aSilentBuildIsKilledWithItsChildren() {
        assertThatThrownBy(() -> Command.run(sleeper(), Duration.ofSeconds(1), ""))
                .hasMessageContainingAll("printed nothing", "perf.timeout");

        awaitEndOfChild();
    }

    @Test
    void anInterruptKillsTheBuildAndStaysSet() throws Exception {
        CompletableFuture<Boolean> interrupted = new CompletableFuture<>();
        Thread thread = new Thread(() -> interrupted.complete(
                catchThrowable(() -> Command.run(sleeper(), Duration.ofHours(1), "")) instanceof PerfException
                        && Thread.interrupted()));
        thread.start();
        while (folder.resolve("pid").toFile().length() == 0) {
            Thread.sleep(10);
        }

        thread.interrupt();

        assertThat(interrupted.get()).isTrue();
        awaitEndOfChild();
    }

    private ProcessBuilder sleeper() {
        return new ProcessBuilder("sh", "-c", "sleep 600 & echo $! > pid; wait").directory(folder.toFile());
    }

    private void awaitEndOfChild() {
        long pid = Long.parseLong(Disk.lines(folder.resolve("pid")).get(0));
        // A process that has ended has no command, even while nobody has collected its status.
        while (ProcessHandle.of(pid).flatMap(child -> child.info().command()).isPresent()) {
            LockSupport.parkNanos(10_000_000);
        }
    }
}
