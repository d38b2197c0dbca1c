package io.perfscenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.ForkSample;
import io.perfscenario.internal.stats.Run;
import io.perfscenario.testing.Ran;
import io.perfscenario.testing.ScenarioKit;
import io.perfscenario.testing.Work;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.opentest4j.AssertionFailedError;

/** Allocation, CPU time, threads and latency, in real forks. */
class MetricsIT {
    private ScenarioKit kit;
    private Path log;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        log = folder.resolve("log");
        kit = new ScenarioKit(folder).property("fixture.log", log);
    }

    @ParameterizedTest
    @CsvSource({
        "nothing, 0",
        "nothingOnFour, 0",
        "nothingTimed, 0",
        "nothingInFewCalls, 0",
        "array, 1016",
        "arrayOnFour, 1016"
    })
    void allocationIsTheBodysOwn(String method, double bytes) {
        assertThat(kit.recording().run(AllocatingCase.class, method).value("allocation"))
                .isCloseTo(bytes, within(bytes / 100));
    }

    @ParameterizedTest
    @ValueSource(strings = {"inAPool", "inAThreadThatEnds"})
    void allocationOnOtherThreadsCounts(String method) {
        assertThat(kit.recording().run(AllocatingCase.class, method).value("allocation"))
                .isBetween(100_016.0, 103_000.0);
    }

    static class AllocatingCase {
        final ExecutorService pool = Executors.newSingleThreadExecutor();
        volatile byte[] kept;
        int number = 1000;

        @PerfScenario(forks = 1, warmups = 1, repeats = 2, iterations = 100)
        void nothingInFewCalls(Sink sink) {
            sink.consume(number);
        }

        @PerfScenario(forks = 1, warmups = 1, repeats = 1)
        void nothing(Sink sink, Counters counters) {
            sink.consume(number);
            counters.add("calls", 1);
        }

        @PerfScenario(forks = 1, warmups = 1, repeats = 1, threads = 4)
        void nothingOnFour(Sink sink) {
            sink.consume(number);
        }

        @PerfScenario(forks = 1, warmups = 1, repeats = 1)
        @PerfLimit(metric = Metric.LATENCY_P50, max = "1s")
        void nothingTimed(Sink sink) {
            sink.consume(number);
        }

        @PerfScenario(forks = 1, warmups = 2, repeats = 1)
        void array(Sink sink) {
            sink.consume(new byte[1000]);
        }

        @PerfScenario(forks = 1, warmups = 2, repeats = 1, threads = 4)
        void arrayOnFour(Sink sink) {
            sink.consume(new byte[1000]);
        }

        @PerfScenario(forks = 1, warmups = 1, repeats = 1)
        void inAPool() throws Exception {
            pool.submit(() -> kept = new byte[100_000]).get();
        }

        @PerfScenario(forks = 1, warmups = 1, repeats = 1)
        void inAThreadThatEnds() throws InterruptedException {
            Thread thread = new Thread(() -> kept = new byte[100_000]);
            thread.start();
            thread.join();
        }
    }

    @Test
    void fifteenPercentMoreAllocationFailsInThreeForksAndNamesTheSite() {
        ScenarioKit profiled = kit.with("perf.profile", "regressed");
        profiled.recording().with("perf.forks", "1").run(GrowingCase.class).succeeded();

        Ran ran = profiled.property("fixture.extra", true).run(GrowingCase.class);

        assertThat(ran.failure())
                .hasMessageContaining("allocates more: 115% of its baseline allocation, and the ceiling is 105%");
        assertThat(ran.result().forks()).isEqualTo(3);
        assertThat(ran.failure()).hasMessageContaining("GrowingCase.encode allocates 120 bytes itself, was 0");
    }

    static class GrowingCase {
        final boolean extra = Boolean.getBoolean("fixture.extra");

        @PerfScenario(warmups = 1, repeats = 3, minThroughputPercent = 0)
        @PerfLimit(metric = Metric.ALLOCATION, maxPercent = 105)
        void send(Sink sink) {
            sink.consume(new byte[784]);
            if (extra) {
                sink.consume(encode());
            }
        }

        byte[] encode() {
            return new byte[104];
        }
    }

    @Test
    void aCostThatIsPaidOnceARunDoesNotRiseWhenTheMachineIsSlower() {
        kit.recording().run(RefillingCase.class).succeeded();

        assertThat(kit.property(Work.FACTOR, 2)
                        .run(RefillingCase.class)
                        .succeeded()
                        .result()
                        .metrics()
                        .get("counter.refills")
                        .ratio())
                .hasValueSatisfying(ratio -> assertThat(ratio).isCloseTo(1, within(1e-6)));
    }

    static class RefillingCase {
        @BeforeRun
        void refill(Counters counters) {
            counters.add("refills", 1);
        }

        @PerfScenario(forks = 1, warmups = 0, repeats = 1, minThroughputPercent = 0)
        @PerfLimit(counter = "refills", maxPercent = 105)
        void call() {
            Work.pause(10L * Work.factor());
        }
    }

    @Test
    void aBodyThatMostlyWaitsCanPassOnThroughputAndFailOnCpuTime() {
        kit.recording().run(WaitingCase.class).succeeded();

        Ran ran = kit.property(Work.FACTOR, 6).run(WaitingCase.class);

        assertThat(ran.failure()).hasMessageContaining("uses more CPU");
        assertThat(ran.result().checks())
                .filteredOn(check -> check.status() == Check.Status.BROKEN)
                .extracting(check -> check.limit().metric())
                .containsExactly(io.perfscenario.internal.plan.Metric.THREAD_CPU_TIME);
    }

    static class WaitingCase {
        final int factor = Work.factor();

        @PerfScenario(forks = 1, warmups = 2, repeats = 2, minThroughputPercent = 30)
        @PerfLimit(metric = Metric.THREAD_CPU_TIME, maxPercent = 110)
        void request(Sink sink) {
            sink.consume(Work.compute(150 * factor));
            Work.pause(10);
        }
    }

    @Test
    @Tag("basic")
    void eachThreadHasItsOwnStateAndEveryCallIsWhole() throws IOException {
        // A first check, since a recording adds a counting fork, which has threads too.
        Ran ran = kit.run(ThreadedCase.class);
        ran.abort();

        ForkSample fork = ran.result().sides().get(0).forks().get(0);
        long counted = Stream.concat(fork.warmups().stream(), fork.runs().stream())
                .mapToLong(Run::calls)
                .sum();
        assertThat(Files.readAllLines(log)).hasSize(3);
        assertThat(Files.readAllLines(log).stream().mapToLong(Long::parseLong).sum())
                .isEqualTo(counted);
        assertThat(ran.value("counter.finished")).isEqualTo(1);
    }

    static class ThreadedCase {
        static final class Client implements AutoCloseable {
            final Thread owner = Thread.currentThread();
            long calls;

            @Override
            public void close() {
                Work.log(String.valueOf(calls));
            }
        }

        @PerThread
        Client connect() {
            return new Client();
        }

        @BeforeIteration
        void check(Client client) {
            assertThat(client.owner).isSameAs(Thread.currentThread());
        }

        @PerfScenario(forks = 1, warmups = 1, repeats = 1, threads = 3)
        void call(Client client, Counters counters) throws InterruptedException {
            Thread.sleep(7);
            client.calls++;
            counters.add("finished", 1);
        }
    }

    @Test
    void onATimetableAStallShowsInEveryCallThatItDelayed() {
        Ran ran = kit.run(PacedCase.class, "stalling");

        assertThat(ran.value("latencyP99")).isGreaterThan(150e6);
        assertThat(ran.failure()).hasMessageContaining("p99 latency is");
        assertThat(ran.value("throughput")).isEqualTo(1000);
    }

    @Test
    void aRateThatCannotBeHeldFailsAndSaysSo() {
        assertThat(kit.run(PacedCase.class, "overloaded").failure())
                .hasMessageContaining("cannot hold 1,000 calls a second: it reaches");
    }

    @Test
    @Tag("basic")
    void aRateThatIsHeldPasses() {
        assertThat(kit.run(PacedCase.class, "easy").succeeded().console()).contains("it holds 100 calls a second");
    }

    @Test
    void slowerCallsFailTheFloorThoughTheRateIsHeld() {
        kit.recording().run(PacedCase.class, "floored").succeeded();

        assertThat(kit.property(Work.FACTOR, 15).run(PacedCase.class, "floored").failure())
                .hasMessageContainingAll("is slower", "call time per op");
    }

    @Test
    void aLooseRecordingSaysWhatItCanShowAndReplacesNoBetterOne() throws IOException {
        kit.recording().with("perf.forks", "3").run(PagesCase.class).succeeded();
        Path file = kit.baselineFiles().get(0);
        byte[] precise = Files.readAllBytes(file);
        ScenarioKit noisy = kit.recording().with("perf.forks", "3").property(Work.FACTOR, 2);

        assertThat(noisy.run(PagesCase.class).abort())
                .hasMessageContainingAll("too loose to replace its baseline", "can only show a rise of", "more forks");
        assertThat(file).hasBinaryContent(precise);
        Files.delete(file);
        assertThat(noisy.run(PagesCase.class).succeeded().console())
                .contains("too loose for a limit of 101%")
                .doesNotContain("Commit");
    }

    static class PagesCase {
        @PerfScenario(warmups = 0, repeats = 1, iterations = 1, minThroughputPercent = 0)
        @PerfLimit(counter = "pages", maxPercent = 101)
        void read(Counters counters) {
            counters.add("pages", Work.factor() == 1 ? 10 : new SplittableRandom().nextLong(1, 1_000_000));
        }
    }

    static class PacedCase {
        int calls;

        @PerfScenario(forks = 1, warmups = 1, repeats = 1, iterations = 5, callsPerSecond = 5)
        void floored() {
            Work.pause(10L * Work.factor());
        }

        @PerfScenario(
                forks = 1,
                warmups = 0,
                repeats = 2,
                iterations = 1000,
                callsPerSecond = 1000,
                minThroughputPercent = 0)
        @PerfLimit(metric = Metric.LATENCY_P99, max = "5ms")
        void stalling() {
            if (++calls % 1000 == 400) {
                Work.pause(200);
            }
        }

        @PerfScenario(forks = 1, warmups = 0, repeats = 1, callsPerSecond = 1000, minThroughputPercent = 0)
        void overloaded() {
            Work.pause(20);
        }

        @PerfScenario(forks = 1, warmups = 0, repeats = 1, threads = 2, callsPerSecond = 100, minThroughputPercent = 0)
        void easy() {}
    }

    @Test
    void memoryDoesNotGrowWithTheNumberOfCalls() {
        Ran ran = kit.recording().run(LongCase.class).succeeded();

        assertThat(ran.result()
                        .sides()
                        .get(0)
                        .forks()
                        .get(0)
                        .latency()
                        .orElseThrow()
                        .calls())
                .isEqualTo(20_000_000);
    }

    static class LongCase {
        /** One byte for each call would not fit. */
        @PerfScenario(forks = 1, warmups = 0, repeats = 1, iterations = 20_000_000, jvmArgs = "-Xmx16m")
        @PerfLimit(metric = Metric.LATENCY_P999, max = "1s")
        void call() {}
    }

    @Test
    void timeSpentWaitingShowsInTheCause() {
        Ran ran = kit.with("perf.profile", "regressed").run(SleepingCase.class);

        assertThat(ran.failure()).hasMessageFindingMatch("profile +MetricsIT\\$SleepingCase.backOff takes");
    }

    @Test
    void aProfileThatFailsChangesNoVerdict() {
        Ran ran = kit.with("perf.profile", "regressed")
                .property("fixture.hatesProfiles", true)
                .run(SleepingCase.class);

        assertThat(ran.failure())
                .isInstanceOf(AssertionFailedError.class)
                .hasMessageContainingAll("breaks a limit", "Profiling failed");
    }

    static class SleepingCase {
        @BeforeEach
        void failIfProfiled() {
            if (Boolean.getBoolean("fixture.hatesProfiles")) {
                assertThat(ManagementFactory.getRuntimeMXBean().getInputArguments())
                        .noneMatch(flag -> flag.contains("FlightRecorder"));
            }
        }

        @PerfScenario(forks = 1, warmups = 1, repeats = 1, minThroughputPercent = 0)
        @PerfLimit(min = "10000/s")
        void call(Sink sink) throws InterruptedException {
            sink.consume(Work.compute(100));
            backOff();
        }

        void backOff() throws InterruptedException {
            Thread.sleep(10);
        }
    }
}
