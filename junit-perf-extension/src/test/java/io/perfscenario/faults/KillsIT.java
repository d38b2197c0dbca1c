package io.perfscenario.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.BeforeScenario;
import io.perfscenario.PerfScenario;
import io.perfscenario.Sink;
import io.perfscenario.internal.result.Baseline;
import io.perfscenario.internal.result.Json;
import io.perfscenario.testing.Ran;
import io.perfscenario.testing.ScenarioKit;
import io.perfscenario.testing.Work;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
@Tag("concurrent")
class KillsIT {
    private static final Duration PROMPTLY = Duration.ofSeconds(30);

    /** A recording that ends before its kill does not count, and tells how long one takes at present. */
    private static final int MAX_TRIES = 200;

    @TempDir
    Path folder;

    private final Random random = new Random(1);
    private ScenarioKit kit;
    private LaunchingJvm jvm;
    private Path begun;

    @BeforeEach
    void record() {
        begun = folder.resolve("begun");
        kit = new ScenarioKit(folder).recording().property("fixture.log", begun);
        jvm = new LaunchingJvm(folder).with("perf.mode", "record").with("fixture.log", begun);
    }

    @AfterEach
    void endWhatAFailureLeft() {
        jvm.forks().forEach(ProcessHandle::destroyForcibly);
    }

    /** Outright, or as Ctrl-C does it, which signals the forks too. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSuspendedForkDoesNotOutliveItsLauncher(boolean outright) throws IOException, InterruptedException {
        Process launcher =
                jvm.with("perf.mode", "check").with("perf.against", "self").start(RecordedCase.class, "lasts");
        Patience.until(
                "a fork is suspended",
                () -> !launcher.isAlive() || jvm.forks().stream().anyMatch(KillsIT::isSuspended));
        List<ProcessHandle> children = launcher.descendants().toList();
        assertThat(children)
                .as("a fork and a set-up JVM for each side, and the shell that suspends them")
                .hasSize(5);

        if (outright) {
            launcher.destroyForcibly();
        } else {
            children.forEach(ProcessHandle::destroy);
            launcher.destroy();
        }

        Patience.until("its children end", PROMPTLY, () -> children.stream().noneMatch(Traces::isRunning));
        launcher.waitFor();
        assertThat(Traces.foldersIn(jvm.temporaryFolder())).isEmpty();
    }

    @Test
    void fiftyLaunchersKilledWhileRecording() throws IOException, InterruptedException {
        long usualMillis = timeOneRecording();
        for (int kills = 0, tries = 0; kills < 50; tries++) {
            assertThat(tries).isLessThan(MAX_TRIES);
            Files.delete(begun);
            Process launcher = jvm.start(RecordedCase.class, "computes");
            Patience.until("the scenario begins", () -> Files.exists(begun) || !launcher.isAlive());
            long start = System.nanoTime();
            if (launcher.waitFor(random.nextLong(usualMillis), TimeUnit.MILLISECONDS)) {
                assertThat(launcher.exitValue()).isZero();
                usualMillis = millisSince(start);
            } else {
                kills++;
            }
            launcher.destroyForcibly().waitFor();

            Patience.until("its fork ends", PROMPTLY, () -> jvm.forks().isEmpty());
            assertBaselineIsWhole();
            // A folder can outlast a JVM that dies just before its fork starts or after it ends, until the next run.
            assertThat(Traces.foldersIn(jvm.temporaryFolder())).hasSizeLessThanOrEqualTo(1);
        }

        jvm.run(RecordedCase.class, "computes", 0);
        assertThat(Traces.foldersIn(jvm.temporaryFolder())).isEmpty();
        assertThat(Traces.foldersIn(kit.baselineFiles().get(0).getParent())).hasSize(1);
    }

    @Test
    void fiftyForksKilledWhileRecording() throws IOException, InterruptedException {
        long usualMillis = timeOneRecording();
        for (int kills = 0, tries = 0; kills < 50; tries++) {
            assertThat(tries).isLessThan(MAX_TRIES);
            String before = Files.readString(kit.baselineFiles().get(0));
            CompletableFuture<Ran> run = CompletableFuture.supplyAsync(() -> kit.run(RecordedCase.class, "computes"));
            Patience.until(
                    "the fork starts",
                    () -> run.isDone() || !Traces.forksOfThisJvm().isEmpty());
            long start = System.nanoTime();
            run.copy()
                    .completeOnTimeout(null, random.nextLong(usualMillis), TimeUnit.MILLISECONDS)
                    .join();
            Traces.forksOfThisJvm().forEach(ProcessHandle::destroyForcibly);

            Patience.until("the test ends", PROMPTLY, run::isDone);
            if (run.join().results().isEmpty()) {
                kills++;
                assertThat(run.join().failure()).hasMessageContaining("exit code 137");
                assertThat(Files.readString(kit.baselineFiles().get(0))).isEqualTo(before);
            } else {
                run.join().succeeded();
                usualMillis = millisSince(start);
            }
            assertBaselineIsWhole();
            Traces.assertNoneOfThisJvm();
        }
    }

    /** From its set-up until its result is written. */
    private long timeOneRecording() throws IOException, InterruptedException {
        jvm.run(RecordedCase.class, "computes", 0);
        return Files.getLastModifiedTime(kit.output().resolve("results")).toMillis()
                - Files.getLastModifiedTime(begun).toMillis();
    }

    private static long millisSince(long start) {
        return 1 + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
    }

    private void assertBaselineIsWhole() {
        assertThat(kit.baselineFiles()).hasSize(1);
        assertThat(Json.read(kit.baselineFiles().get(0), Baseline.class)
                        .variants()
                        .get(0)
                        .forks())
                .hasSize(1);
    }

    private static boolean isSuspended(ProcessHandle fork) {
        try {
            return Files.readString(Path.of("/proc/" + fork.pid() + "/stat")).contains(") T ");
        } catch (IOException ended) {
            return false;
        }
    }

    static class RecordedCase {
        @BeforeScenario
        static void begin() {
            Work.log("begun");
        }

        @Brief
        void computes(Sink sink) {
            sink.consume(Work.compute(4000));
        }

        @PerfScenario(forks = 1, warmups = 0, repeats = 1, iterations = 100_000)
        void lasts() {
            Work.pause(5);
        }
    }
}
