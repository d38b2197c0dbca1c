package io.perfscenario.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.PerfException;
import io.perfscenario.testing.Ran;
import io.perfscenario.testing.ScenarioKit;
import io.perfscenario.testing.Work;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("concurrent")
class MisbehavingBodyIT {
    @TempDir
    Path folder;

    private ScenarioKit kit;

    @BeforeEach
    void record() {
        kit = new ScenarioKit(folder).recording();
    }

    @AfterEach
    void leavesNothing() {
        Traces.assertNoneOfThisJvm();
    }

    @Test
    @Tag("basic")
    void systemExitFailsEvenWithCodeZero() {
        assertThat(kit.run(BodyCase.class, "exits").failure())
                .hasMessageContainingAll("exit code 0", "System.exit was called", "BodyCase.exits");
        assertThat(kit.baselineFiles()).isEmpty();
    }

    @Test
    void runningOutOfMemorySaysHowToRaiseIt() {
        assertThat(kit.with("perf.jvmArgs", "-Xmx32m")
                        .run(BodyCase.class, "hoards")
                        .failure())
                .hasMessageContainingAll("ran out of memory", "-Xmx")
                .isInstanceOfSatisfying(
                        PerfException.class, e -> assertThat(e.kind()).contains("out of memory"));
        assertThat(kit.baselineFiles()).isEmpty();
    }

    @Test
    void aDeadlockFailsWithoutWaitingForTheTimeout() {
        assertThat(kit.with("perf.timeout", "2m")
                        .run(BodyCase.class, "deadlocks")
                        .failure())
                .hasMessageContainingAll("in a deadlock", "held by \"rival\"", "BodyCase.lockBoth");
        assertThat(kit.baselineFiles()).isEmpty();
    }

    @Test
    @Tag("basic")
    void whatIsLeftRunningEndsWithTheFork() throws IOException, InterruptedException {
        Path log = folder.resolve("log");

        kit.property("fixture.log", log).run(BodyCase.class, "litters").succeeded();

        List<String> left = Files.readAllLines(log);
        assertThat(Path.of(left.get(0))).doesNotExist();
        Optional<ProcessHandle> child = ProcessHandle.of(Long.parseLong(left.get(1)));
        Patience.until(
                "the fork's child ends",
                Duration.ofSeconds(30),
                () -> child.filter(Traces::isRunning).isEmpty());
    }

    @Test
    void aFloodOfOutputIsCutToItsEndAndStandardInputIsEmpty() {
        Ran ran = kit.run(BodyCase.class, "floodsAndReads");

        assertThat(ran.failure()).hasMessage("read -1");
        assertThat(ran.failure().getSuppressed()[0].getMessage())
                .endsWith("last words")
                .hasSizeLessThan(10_000);
        assertThat(ran.console()).hasSizeLessThan(10_000);
    }

    static class BodyCase {
        private final List<long[]> hoard = new ArrayList<>();
        private boolean littered;

        @Brief
        void exits() {
            System.exit(0);
        }

        @Brief
        void hoards() {
            while (hoard.size() < 1000) {
                hoard.add(new long[1 << 17]);
            }
        }

        @Brief
        void deadlocks() {
            Object first = new Object();
            Object second = new Object();
            java.util.concurrent.Phaser both = new java.util.concurrent.Phaser(2);
            new Thread(() -> lockBoth(second, first, both), "rival").start();
            lockBoth(first, second, both);
        }

        private static void lockBoth(Object first, Object second, java.util.concurrent.Phaser both) {
            synchronized (first) {
                both.arriveAndAwaitAdvance();
                synchronized (second) {
                    both.arrive();
                }
            }
        }

        @Brief
        void litters() throws IOException {
            if (!littered) {
                littered = true;
                new Thread(() -> Work.pause(600_000)).start();
                Runtime.getRuntime().addShutdownHook(new Thread(() -> Work.pause(600_000)));
                Work.log(Files.createTempFile("litter", null).toString());
                Work.log(String.valueOf(
                        new ProcessBuilder("sleep", "600").start().pid()));
            }
            Work.pause(1);
        }

        @Brief
        void floodsAndReads() throws IOException {
            byte[] megabyte = "noise\n".repeat(175_000).getBytes(UTF_8);
            for (int i = 0; i < 100; i++) {
                System.out.writeBytes(megabyte);
            }
            System.err.println("last words");
            throw new IllegalStateException("read " + System.in.read());
        }
    }
}
