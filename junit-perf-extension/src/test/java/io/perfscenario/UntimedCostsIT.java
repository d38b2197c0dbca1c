package io.perfscenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.testing.Ran;
import io.perfscenario.testing.ScenarioKit;
import io.perfscenario.testing.Work;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Costs that a call does not pay before it returns. */
class UntimedCostsIT {
    private static final String SLOW = "fixture.slow";

    private ScenarioKit kit;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        kit = new ScenarioKit(folder);
    }

    @Test
    void aNewTokenBucketFailsSideBySide() {
        Ran ran = kit.run(BucketCase.class);

        assertThat(ran.failure()).hasMessageContaining("faster after a pause");
        assertThat(ran.result().verdict()).isEqualTo(Verdict.REGRESSED);
        assertThat(ran.result().variants().get(1).metrics().get("throughput").value())
                .isLessThan(75);
    }

    static class BucketCase {
        static final long NANOS_PER_TOKEN = 20_000_000;
        static final int CAPACITY = 10;

        final boolean limited = Boolean.getBoolean(SLOW);
        long nextToken = System.nanoTime();

        @PerfScenario(forks = 1, warmups = 2, minThroughputPercent = 0)
        @Variant(name = "free")
        @Variant(name = "limited", properties = SLOW + "=true", minThroughputPercent = 90)
        void call() {
            if (limited) {
                long now = System.nanoTime();
                nextToken = Math.max(nextToken, now - CAPACITY * NANOS_PER_TOKEN) + NANOS_PER_TOKEN;
                Work.pause((nextToken - now) / 1_000_000);
            }
            Work.pause(4);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"handed", "consumed"})
    void slowerWorkInAPoolFails(String method) {
        Ran ran = kit.run(PoolCase.class, method);

        assertThat(ran.result().verdict()).isEqualTo(Verdict.REGRESSED);
    }

    static class PoolCase {
        final ExecutorService pool = Executors.newSingleThreadExecutor();
        final int taskMillis = Boolean.getBoolean(SLOW) ? 25 : 0;
        final Runnable task = () -> Work.pause(taskMillis);

        @PerfScenario(forks = 1, warmups = 1, repeats = 1, iterations = 50)
        void unawaited() {
            Work.pause(2);
            pool.execute(task);
        }

        @PerfScenario(forks = 1, warmups = 1, repeats = 1, iterations = 50, minThroughputPercent = 0)
        @Variant(name = "quick")
        @Variant(name = "slow", properties = SLOW + "=true", minThroughputPercent = 90)
        void handed() {
            unawaited();
        }

        @PerfScenario(forks = 1, warmups = 1, repeats = 1, minThroughputPercent = 0)
        @Variant(name = "quick")
        @Variant(name = "slow", properties = SLOW + "=true", minThroughputPercent = 90)
        void consumed(Sink sink) {
            Work.pause(2);
            sink.consume(pool.submit(task));
        }
    }

    @Test
    void tasksThatCostFarMoreThanTheirCallsAreTimed() {
        Ran ran = kit.run(FloodCase.class);

        assertThat(ran.result().verdict()).isEqualTo(Verdict.REGRESSED);
        assertThat(ran.result().variants().get(1).metrics().get("throughput").value())
                .isBetween(20.0, 250.0);
        assertThat(ran.result().variants().get(2).metrics().get("throughput").value())
                .isBetween(1.0, 5.0);
    }

    static class FloodCase {
        final ExecutorService pool = Executors.newSingleThreadExecutor();
        final Runnable task = switch (System.getProperty(SLOW, "")) {
            case "sleeps" -> () -> Work.pause(5);
            case "blocks" ->
                () -> new CompletableFuture<>()
                        .completeOnTimeout(true, 300, TimeUnit.MILLISECONDS)
                        .join();
            default -> () -> Work.compute(50);
        };

        @PerfScenario(forks = 1, warmups = 0, repeats = 1, minThroughputPercent = 0)
        @Variant(name = "quick")
        @Variant(name = "slow", properties = SLOW + "=sleeps", minThroughputPercent = 90)
        @Variant(name = "blocking", properties = SLOW + "=blocks", minThroughputPercent = 90)
        void call() {
            pool.execute(task);
        }
    }

    @ParameterizedTest
    @CsvSource({"failing, no connection", "lazy, never run"})
    void aValueThatHoldsNoResultFailsTheTest(String method, String message) {
        assertThat(kit.run(LazyCase.class, method).failure()).hasMessageContaining(message);
        assertThat(kit.baselineFiles()).isEmpty();
    }

    static class LazyCase {
        @PerfScenario
        void failing(Sink sink) {
            sink.consume(CompletableFuture.failedFuture(new IOException("no connection")));
        }

        @PerfScenario
        void lazy(Sink sink) {
            sink.consume(Stream.of(100).map(Work::compute));
        }
    }

    @Test
    void aCheckMakesTheBaselinesCallsWhereEachMakesTheNextDearer() {
        long recorded = kit.recording()
                .run(GrowingCase.class)
                .result()
                .sides()
                .get(0)
                .values()
                .get(0)
                .calls();

        Ran ran = kit.property(Work.FACTOR, 3).run(GrowingCase.class);

        assertThat(ran.result().verdict()).isEqualTo(Verdict.REGRESSED);
        assertThat(ran.result().sides().get(0).values().get(0).calls()).isBetween(recorded, recorded + 4);
    }

    static class GrowingCase {
        int calls;

        @PerfScenario(forks = 1, warmups = 2, repeats = 2)
        void call() {
            Work.pause((long) ++calls * Work.factor());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"startsOne", "asksOne"})
    @EnabledOnOs(OS.LINUX)
    void theCpuTimeOfAChildProcessCounts(String method) {
        Ran ran = kit.run(ChildCase.class, method);

        assertThat(ran.result().verdict()).isEqualTo(Verdict.REGRESSED);
        assertThat(ran.result()
                        .sides()
                        .get(0)
                        .forks()
                        .get(0)
                        .runs()
                        .get(0)
                        .childCpuNanos()
                        .orElseThrow())
                .isGreaterThan(4 * 15_000_000L);
    }

    static class ChildCase {
        static final String COUNT = "i=0; while [ $i -lt 100000 ]; do i=$((i+1)); done";

        Process server;

        @BeforeEach
        void start() throws IOException {
            server = new ProcessBuilder("sh", "-c", "while read x; do " + COUNT + "; echo; done").start();
        }

        @PerfScenario(forks = 1, warmups = 1, repeats = 1, iterations = 4, minThroughputPercent = 0)
        @PerfLimit(metric = Metric.PROCESS_CPU_TIME, max = "15ms")
        void startsOne(Sink sink) throws Exception {
            sink.consume(new ProcessBuilder("sh", "-c", COUNT).start().waitFor());
        }

        @PerfScenario(forks = 1, warmups = 1, repeats = 1, iterations = 4, minThroughputPercent = 0)
        @PerfLimit(metric = Metric.PROCESS_CPU_TIME, max = "15ms")
        void asksOne(Sink sink) throws IOException {
            server.getOutputStream().write('\n');
            server.getOutputStream().flush();
            sink.consume(server.getInputStream().read());
        }
    }
}
