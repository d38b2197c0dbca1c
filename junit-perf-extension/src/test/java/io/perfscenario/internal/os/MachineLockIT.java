package io.perfscenario.internal.os;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.testing.OtherJvm;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Several JVMs, and a lock file of the test's own. */
@Timeout(300)
@Tag("concurrent")
class MachineLockIT {
    @TempDir
    Path folder;

    private final List<Process> jvms = new ArrayList<>();

    @AfterEach
    void endJvms() {
        jvms.forEach(jvm -> jvm.destroyForcibly().onExit().join());
    }

    @Test
    void thoseWhoWaitSeeTheHolderAndAreServedInOrder() throws IOException, InterruptedException {
        MachineLock held = MachineLock.acquire(lockFile(), "ScanTest.scan", wait -> {});
        try (held) {
            for (String name : List.of("a", "killed", "b", "c")) {
                assertThat(startWaiting(name))
                        .isEqualTo("process " + ProcessHandle.current().pid() + ", which is timing ScanTest.scan");
            }
            jvms.get(1).destroyForcibly().waitFor();
        }

        // Whoever has just had a turn goes to the back.
        MachineLock.acquire(lockFile(), "again", wait -> {}).close();

        assertThat(Files.readAllLines(folder.resolve("served"))).containsExactly("a", "b", "c");
    }

    @Test
    void anEarlierVersionThatLocksOnlyTheFirstByteStillExcludes() throws IOException, InterruptedException {
        MachineLock.acquire(lockFile(), "long gone", wait -> {}).close();
        try (FileChannel earlier = FileLocks.open(lockFile())) {
            assertThat(FileLocks.tryLock(earlier, 0)).isNotNull();

            assertThat(startWaiting("a")).isEqualTo("unknown");
            assertThat(folder.resolve("served")).doesNotExist();
        }
        assertThat(jvms.get(0).waitFor()).isZero();
    }

    @Test
    void aTicketThatIsNeverUsedIsPassed() throws IOException, InterruptedException {
        try (FileChannel suspended = FileLocks.open(lockFile())) {
            assertThat(FileLocks.tryLock(suspended, 1_000_000)).isNotNull();

            assertThat(startWaiting("a")).isEqualTo("unknown");
            assertThat(jvms.get(0).waitFor()).isZero();
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aHolderIsPassedOnceItIsSuspendedAndNotBefore() throws IOException, InterruptedException {
        Process holder = OtherJvm.running(Holder.class, lockFile().toString()).start();
        jvms.add(holder);
        assertThat(holder.inputReader(UTF_8).readLine()).isEqualTo("held");
        startWaiting("a");
        assertThat(jvms.get(1).waitFor(11, TimeUnit.SECONDS)).isFalse();

        new ProcessBuilder("sh", "-c", "kill -s STOP " + holder.pid()).start().waitFor();

        assertThat(jvms.get(1).waitFor()).isZero();
    }

    static final class Holder {
        private Holder() {}

        public static void main(String[] args) throws IOException, InterruptedException {
            MachineLock lock = MachineLock.acquire(Path.of(args[0]), "held", wait -> {});
            try (lock) {
                System.out.println("held");
                System.in.read();
            }
        }
    }

    private Path lockFile() {
        return folder.resolve("lock");
    }

    /** Returns the holder that the new JVM reports. */
    private String startWaiting(String name) throws IOException {
        Process jvm = OtherJvm.running(Waiter.class, folder.toString(), name).start();
        jvms.add(jvm);
        return jvm.inputReader(UTF_8).readLine();
    }

    static final class Waiter {
        private Waiter() {}

        public static void main(String[] args) throws IOException, InterruptedException {
            MachineLock lock = MachineLock.acquire(
                    Path.of(args[0], "lock"),
                    args[1],
                    wait -> System.out.println(wait.holder().orElse("unknown")));
            try (lock) {
                Files.writeString(Path.of(args[0], "served"), args[1] + "\n", CREATE, APPEND);
            }
        }
    }
}
