package io.perfscenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.faults.Traces;
import io.perfscenario.internal.result.Result;
import io.perfscenario.testing.Ran;
import io.perfscenario.testing.ScenarioKit;
import io.perfscenario.testing.Work;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.opentest4j.AssertionFailedError;

/** Real forks against a stored baseline. */
class ForksIT {
    private ScenarioKit kit;
    private Path log;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        log = folder.resolve("log");
        kit = new ScenarioKit(folder).property("fixture.log", log);
    }

    @AfterEach
    void noForkIsLeft() {
        Traces.assertNoneOfThisJvm();
    }

    @Test
    void recordThenSlowDownThenFailAndNameTheCause() throws IOException {
        ScenarioKit profiled = kit.with("perf.profile", "regressed");
        profiled.recording().property(Work.FACTOR, 10).run(ComputingCase.class).succeeded();
        Path baseline = kit.baselineFiles().get(0);
        byte[] recorded = Files.readAllBytes(baseline);

        Result faster = profiled.property(Work.FACTOR, 1)
                .run(ComputingCase.class)
                .succeeded()
                .result();
        assertThat(faster.verdict()).isEqualTo(Verdict.PASSED);
        assertThat(faster.metrics().get("throughput").ratio().orElseThrow())
                .as("of a true 10")
                .isGreaterThan(3);
        Ran slower = profiled.property(Work.FACTOR, 100).run(ComputingCase.class);

        assertThat(slower.failure()).isInstanceOf(AssertionFailedError.class);
        assertThat(slower.failure().getMessage()).matches("""
                ForksIT.ComputingCase.compute is slower: [\\d.]+% of its baseline throughput, and the floor is 90%.
                  now +[\\d.,]+\\w? rows/s +[\\d.]+ \\ws/call \\(\\+[\\d.]+ \\ws\\) +2 forks
                  baseline +[\\d.,]+\\w? rows/s +[\\d.]+ \\ws/call +2 forks, recorded \\d{4}-\\d\\d-\\d\\d( at \\w+)?
                  ratio +[\\d.]+% \\([\\d.]+% at best\\)
                  per op .*
                  cause +Work.compute does [\\d.,]+\\w? units of work itself, was (?s:.*)
                If this is intended: mvn verify .* \"?-Dperf.mode=record\"?
                Report: file:///.*/report.html""");
        assertThat(slower.console()).contains("compute fork 1: ", "compute fork 2: ");
        assertThat(baseline).hasBinaryContent(recorded);
        assertThat(slower.result().sides().get(0).forks())
                .hasSize(2)
                .allSatisfy(fork -> assertThat(fork.runs()).hasSize(2));
    }

    @Test
    void theProbeWaitsForTheCompilerOnlyWhileItWarmsUp() throws IOException {
        // A first check, since a recording adds a counting fork, which would write the log last.
        Ran recorded = kit.with("perf.jvmArgs", "-Xlog:jit+compilation=debug:file=" + log)
                .run(ProbedCase.class);
        recorded.abort();

        assertThat(Files.readAllLines(log))
                .filteredOn(line -> line.matches(".* b +\\d +io.perfscenario.*"))
                .as("blocking compilations")
                .isNotEmpty()
                .allMatch(line -> line.contains("Probe::call"));
        assertThat(recorded.result().sides().get(0).forks().get(0).probes())
                .hasSize(6)
                .allMatch(probe -> probe.calls() > 0);
    }

    static class ProbedCase {
        @PerfScenario(forks = 1, warmups = 1, repeats = 6)
        void compute(Sink sink) {
            sink.consume(System.nanoTime());
        }
    }

    static class ComputingCase {
        final int factor = Work.factor();

        @PerfScenario(forks = 2, warmups = 1, repeats = 2, opsPerCall = 100, unit = "rows")
        void compute(Sink sink) {
            sink.consume(Work.compute(factor));
        }
    }

    @Test
    @Tag("basic")
    void hooksRunWhereAndAsOftenAsPromised() throws IOException {
        try {
            kit.recording().run(HookedCase.class).succeeded();
        } finally {
            System.clearProperty("fixture.address");
        }

        String run = "run( iteration call iteration call )run ";
        String fork = "each(server " + run + run + ")each ";
        assertThat(String.join(" ", Files.readAllLines(log))).isEqualTo("scenario( " + fork + fork + ")scenario");
    }

    static class HookedCase {
        @BeforeScenario
        static void start() {
            System.setProperty("fixture.address", "server");
            Work.log("scenario(");
        }

        @BeforeEach
        void connect() {
            Work.log("each(" + System.getProperty("fixture.address"));
        }

        @BeforeRun
        void load() {
            Work.log("run(");
        }

        @AfterRun
        void drop() {
            Work.log(")run");
        }

        @AfterEach
        void disconnect() {
            Work.log(")each");
        }

        @AfterScenario
        static void stop() {
            Work.log(")scenario");
        }

        @Nested
        @SuppressWarnings("ClassCanBeStatic")
        class Inner {
            @BeforeIteration
            void refill() {
                Work.log("iteration");
            }

            @PerfScenario(forks = 2, warmups = 1, repeats = 1, iterations = 2)
            @ParameterizedTest
            @ValueSource(strings = "call")
            void call(String event, Sink sink) {
                Work.log(event);
            }
        }
    }

    @Test
    void slowHooksAreNeitherTimedNorMetered() {
        Ran ran = kit.recording().run(SlowHooksCase.class).succeeded();

        assertThat(1000 / ran.value("throughput")).as("milliseconds a call").isBetween(1.0, 15.0);
        assertThat(ran.value("allocation")).isLessThan(10_000);
    }

    static class SlowHooksCase {
        byte[] garbage;

        @BeforeEach
        @BeforeRun
        @AfterRun
        void slow() {
            garbage = new byte[1_000_000];
            Work.pause(200);
        }

        @BeforeIteration
        void alsoSlow() {
            garbage = new byte[1_000_000];
            Work.pause(50);
        }

        @PerfScenario(forks = 1, warmups = 1, repeats = 2, iterations = 4)
        void call() {
            Work.pause(1);
        }
    }

    @Test
    void anEmptyBodySaysThatCalibrationHitItsCap() {
        Result result = kit.recording().run(EmptyCase.class).succeeded().result();

        assertThat(result.notes()).anyMatch(note -> note.startsWith("Calibration hit its cap"));
    }

    static class EmptyCase {
        @PerfScenario(forks = 1)
        void empty() {}
    }

    @Test
    void theBudgetStopsFurtherForksAndShortCountsAreCalledOut() {
        Result result = kit.recording()
                .with("perf.budget", "1ms")
                .run(ShortCase.class, "first")
                .succeeded()
                .result();

        assertThat(result.forks()).isOne();
        assertThat(result.notes()).anyMatch(note -> note.contains("still warming up"));
    }

    @Test
    void scenariosNeverOverlapUnderParallelExecution() throws IOException {
        kit.recording()
                .with("perf.forks", "1")
                .with("junit.jupiter.execution.parallel.enabled", "true")
                .with("junit.jupiter.execution.parallel.mode.default", "concurrent")
                .run(ShortCase.class)
                .allSucceeded(2);

        assertThat(Files.readAllLines(log)).containsExactly("in", "out", "in", "out");
        assertThat(kit.baselineFiles()).hasSize(2);
    }

    static class ShortCase {
        @BeforeEach
        void in() {
            Work.log("in");
        }

        @AfterEach
        void out() {
            Work.log("out");
        }

        @PerfScenario(warmups = 0, repeats = 1, iterations = 1)
        void first() {
            Work.pause(150);
        }

        @PerfScenario(warmups = 0, repeats = 1, iterations = 1)
        void second() {
            Work.pause(150);
        }
    }

    @ParameterizedTest
    @CsvSource({"inWarmup, 1", "onTheLastCall, 1", "onOneThread, 1", "inWarmup, 0", "onOneThread, 0"})
    void whatTheBodyThrowsFailsTheTestAsItself(String method, String forks) throws IOException {
        Throwable failure = kit.recording()
                .with("perf.forks", forks)
                .run(ThrowingCase.class, method)
                .failure();

        assertThat(failure).isExactlyInstanceOf(java.sql.SQLException.class).hasMessage("broken");
        assertThat(failure.getStackTrace()[0].getMethodName()).isEqualTo("throwOnCall");
        assertThat(Files.readAllLines(log)).endsWith("after run", "after each");
        assertThat(kit.baselineFiles()).isEmpty();
    }

    @Test
    void aFailedAssumptionInCleanUpHidesNoRegression() {
        assertThat(kit.run(AssumingCleanUpCase.class).failure()).hasMessageContaining("breaks a limit");
    }

    static class AssumingCleanUpCase {
        @PerfScenario(forks = 1, warmups = 0, repeats = 1, iterations = 1, minThroughputPercent = 0)
        @PerfLimit(counter = "rows", max = "1")
        void reads(Counters counters) {
            counters.add("rows", 2);
        }

        @AfterEach
        void inTheFork() {
            Assumptions.abort();
        }

        @AfterScenario
        static void inTheTestJvm() {
            Assumptions.abort();
        }
    }

    @Test
    @Tag("basic")
    void aFailedAssumptionAbortsAndSaysWhy() {
        Ran ran = kit.recording().run(ThrowingCase.class, "assuming");

        assertThat(ran.abort()).hasMessageContaining("no database");
        assertThat(ran.console()).contains("no database");
        assertThat(kit.baselineFiles()).isEmpty();
    }

    @Test
    void aThrowableThatCannotBeSerializedKeepsItsTypeNameAndMessage() {
        assertThat(kit.run(ThrowingCase.class, "unserializable").failure())
                .hasMessageContainingAll("ThrowingCase$Heavy", "too heavy");
    }

    static class ThrowingCase {
        final AtomicInteger calls = new AtomicInteger();

        @AfterRun
        void afterRun() {
            Work.log("after run");
        }

        @AfterEach
        void afterEach() {
            Work.log("after each");
        }

        @PerfScenario(warmups = 1, repeats = 1, iterations = 5)
        void inWarmup() throws Exception {
            throwOnCall(2);
        }

        @PerfScenario(warmups = 1, repeats = 1, iterations = 5)
        void onTheLastCall() throws Exception {
            throwOnCall(10);
        }

        @PerfScenario(threads = 4)
        void onOneThread() throws Exception {
            throwOnCall(1000);
        }

        @PerfScenario
        void assuming() {
            Assumptions.abort("no database");
        }

        @PerfScenario
        void unserializable() {
            throw new Heavy();
        }

        void throwOnCall(int call) throws java.sql.SQLException {
            if (calls.incrementAndGet() == call) {
                throw new java.sql.SQLException("broken");
            }
        }

        @SuppressWarnings("serial")
        static class Heavy extends RuntimeException {
            final Object cargo = new Object();

            Heavy() {
                super("too heavy");
            }
        }
    }

    @Test
    @Tag("basic")
    void aForkThatDiesFailsWithItsExitCodeAndOutputAndLeavesNoOldResult() {
        kit.recording().run(DyingCase.class, "dies").succeeded();

        Ran ran = kit.property("fixture.dies", true).run(DyingCase.class, "dies");

        assertThat(ran.failure()).hasMessageContainingAll("exit code 137", "last words");
        assertThat(ran.results()).isEmpty();
        assertThat(kit.output().resolve("summary.md"))
                .content()
                .contains("DyingCase")
                .doesNotContainIgnoringCase("recorded");
    }

    @Test
    void aSilentForkIsKilledAndShowsWhereItWas() {
        assertThat(kit.with("perf.timeout", "5s").run(DyingCase.class, "hangs").failure())
                .hasMessageContainingAll("5.0 s of silence", "DyingCase.hangs");
    }

    @Test
    void aTimeoutEndsABodyThatSwallowsInterrupts() {
        Throwable failure = kit.run(DyingCase.class, "timesOut").failure();

        assertThat(failure).isInstanceOf(TimeoutException.class).hasStackTraceContaining("DyingCase.hangs");
    }

    static class DyingCase {
        @PerfScenario(forks = 1, warmups = 0, repeats = 1, iterations = 1)
        void dies() {
            if (Boolean.getBoolean("fixture.dies")) {
                System.out.println("last words");
                Runtime.getRuntime().halt(137);
            }
        }

        @PerfScenario
        void hangs() {
            new Semaphore(0).acquireUninterruptibly();
        }

        @PerfScenario
        @Timeout(5)
        void timesOut() {
            hangs();
        }
    }

    @Test
    void underADebuggerTheBodyIsCalledOnceInTheTestsJvm() throws Exception {
        Process debugged = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=127.0.0.1:0",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Debugged.class.getName(),
                        log.getParent().toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(debugged.getInputStream().readAllBytes(), UTF_8);

        assertThat(debugged.waitFor()).as(output).isZero();
        assertThat(output).contains("not measured, because a debugger is attached");
        assertThat(Files.readAllLines(log)).containsExactly("called in " + debugged.pid());
        assertThat(kit.baselineFiles()).isEmpty();
    }

    static class Debugged {
        public static void main(String[] folder) {
            new ScenarioKit(Path.of(folder[0]))
                    .property("fixture.log", Path.of(folder[0], "log"))
                    .recording()
                    .run(Debugged.class)
                    .abort();
        }

        @PerfScenario
        void call() {
            Work.log("called in " + ProcessHandle.current().pid());
        }
    }
}
