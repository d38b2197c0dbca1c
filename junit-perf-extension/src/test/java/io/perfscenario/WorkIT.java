package io.perfscenario;

import static io.perfscenario.assertj.PerfAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.result.Json;
import io.perfscenario.internal.result.JudgedBy;
import io.perfscenario.internal.result.WorkBaseline;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.testing.Ran;
import io.perfscenario.testing.ScenarioKit;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Verdicts on counted work, in real forks. The fixtures give their forks, so that each count is taken once. */
class WorkIT {
    private ScenarioKit kit;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        kit = new ScenarioKit(folder);
    }

    @Test
    @Tag("basic")
    void aWorkBaselineNamesNoMachineAndCatchesAnExtraQueryWithItsCause() throws IOException {
        ScenarioKit counting = kit.with("perf.measure", "work").with("perf.forks", "1");
        counting.recording().run(OrdersCase.class, "list").succeeded();
        Path file = kit.workBaselineFiles().get(0);
        assertThat(kit.baselines().relativize(file).getParent())
                .isEqualTo(Path.of("work", "java-" + Runtime.version().feature()));
        assertThat(Files.readString(file)).doesNotContain("machine", "cores");

        Ran ran = counting.with("perf.machine", "another")
                .property("orders.lazy", true)
                .run(OrdersCase.class, "list");

        assertThat(ran.failure())
                .hasMessageContaining("of its baseline work, and the ceiling is 111.1%")
                .hasMessageContaining("Orders.customerName calls WorkIT$Database.query 50 times, was 0")
                .hasMessageContaining("Not checked, because nothing was timed: p99 latency at most 10000%")
                .hasMessageContaining("-Dperf.mode=record");
        assertThat(ran.result().judgedBy()).contains(JudgedBy.WORK);
        assertThat(Files.readString(kit.output().resolve("report.html"))).contains("50 times, was 0");

        assertThat(kit.with("perf.missing", "fail")
                        .property("orders.lazy", true)
                        .run(OrdersCase.class, "list")
                        .failure())
                .hasMessageContaining("was not compared: it has no baseline")
                .hasMessageContaining("To judge the floor by work: -Dperf.measure=work");
    }

    @Test
    void anotherBuildOfTheJdkIsNoChangeOfCodeButHidesNone() throws IOException {
        ScenarioKit counting = kit.with("perf.forks", "1");
        counting.recording().run(OrdersCase.class, "sort").succeeded();
        Path file = kit.workBaselineFiles().get(0);
        Files.writeString(
                file,
                Files.readString(file)
                        .replace(Json.read(file, WorkBaseline.class).jdk(), "an older JDK"));

        assertThat(counting.property("orders.toSort", 2000)
                        .run(OrdersCase.class, "sort")
                        .abort())
                .hasMessageContaining("is inconclusive")
                .hasMessageContaining("from another build of it: an older JDK");
        assertThat(counting.property("orders.lazy", true)
                        .run(OrdersCase.class, "sort")
                        .failure())
                .hasMessageContaining("does more work");
    }

    @Test
    void aTimedLossIsExplainedByCountsWhereTheyRoseAndByAProfileWhereNot() {
        ScenarioKit explaining = kit.with("perf.profile", "regressed").with("perf.forks", "1");

        Ran ran = explaining.run(OrdersCase.class, "variants");

        assertThat(ran.failure())
                .hasMessageContaining("Orders.customerName calls WorkIT$Database.query 50 times, was 0");
        assertThat(ran.result().cause()).isEmpty();
        assertThat(ran.result().judgedBy()).contains(JudgedBy.TIME);

        Ran waited = explaining.run(OrdersCase.class, "waits");

        assertThat(waited.failure())
                .hasMessageContaining("The counted work is at 100%, which does not explain the loss");
        assertThat(waited.result().cause()).isPresent();
    }

    @Test
    void aBrokenLimitOnCallsFailsUntimedAndNamesTheCaller() {
        Ran ran = kit.property("orders.lazy", true).run(OrdersCase.class, "fewQueries");

        assertThat(ran.failure())
                .hasMessageContaining("51 calls of io.perfscenario.WorkIT$Store#qu* per op, and the ceiling is 3")
                .hasMessageContaining("Orders.customerName calls");
        assertThat(ran.result().hasTimings()).isFalse();
        assertThat(ran.result().judgedBy()).contains(JudgedBy.WORK);
        assertThat(kit.baselineFiles()).isEmpty();
    }

    @Test
    void aLimitedMethodOfTheProjectIsCountedOnceInTheCause() {
        assertThat(kit.property("orders.lazy", true)
                        .run(OrdersCase.class, "fewNames")
                        .failure())
                .hasMessageContaining("Orders.customerName 50 times");
    }

    @Test
    void theCountSettlesAllocationThatDiffersBetweenTimedForks(@TempDir Path forks) {
        Ran ran = kit.property("fixture.forks", forks).run(EscapingCase.class).succeeded();

        assertThat(ran.result().notes()).anyMatch(note -> note.contains("judged on the exact count"));
        assertThat(ran.result().checks().get(0).observed().value()).isEqualTo(2032);
    }

    @Test
    void assertionsCountOnDemand() {
        assertThat(kit.with("perf.measure", "work").run(AssertingCase.class).failure())
                .hasMessageContaining("1 call of io.perfscenario.WorkIT$Store#query per op, and the ceiling is 0")
                .hasMessageContaining("Not checked, because nothing was timed: throughput at least 1 ops/s");
    }

    @Test
    @Tag("basic")
    void quadraticWorkFailsALinearLimitWithNoBaseline() {
        Ran ran = kit.with("perf.forks", "1").run(GrowthCase.class, "drain");

        assertThat(ran.failure())
                .hasMessageContaining("(size 30,000) grows too fast")
                .hasMessageContaining("the work of the size before, and the ceiling is 15 times")
                .hasMessageContaining("array elements copied");
    }

    @Test
    void aSortPassesNLogN() {
        Ran ran = kit.recording()
                .with("perf.forks", "1")
                .run(GrowthCase.class, "sort")
                .succeeded();

        assertThat(ran.result().checks()).extracting(Check::status).containsExactly(Check.Status.HOLDS);

        assertThat(kit.workBaselineFiles()).isEmpty();
    }

    interface Store {
        long query(int key);
    }

    static final class Database implements Store {
        @Override
        public long query(int key) {
            long hash = key;
            for (int i = 0; i < 2000; i++) {
                hash = hash * 31 + (hash >>> 7);
            }
            return hash;
        }
    }

    static final class Orders {
        final boolean lazy = Boolean.getBoolean("orders.lazy");
        final Store store = new Database();

        long list() {
            long sum = store.query(0);
            for (int order = 0; order < 50; order++) {
                sum += customerName(order);
            }
            return sum;
        }

        long customerName(int order) {
            return lazy ? store.query(order) : order;
        }
    }

    static class OrdersCase {
        final Orders orders = new Orders();
        final int[] numbers =
                new Random(1).ints(Integer.getInteger("orders.toSort", 500)).toArray();
        final long millis = Long.getLong("orders.millis", 1);

        @PerfScenario
        @PerfLimit(metric = Metric.LATENCY_P99, maxPercent = 10_000)
        void list(Sink sink) {
            sink.consume(orders.list());
        }

        @PerfScenario(minThroughputPercent = 0)
        @PerfLimit(metric = Metric.WORK, maxPercent = 102)
        void sort(Sink sink) {
            Arrays.sort(Arrays.copyOf(numbers, numbers.length));
            sink.consume(orders.list());
        }

        @PerfScenario(minThroughputPercent = 0, warmups = 1, repeats = 1)
        @Variant(name = "eager")
        @Variant(name = "lazy", properties = "orders.lazy=true", minThroughputPercent = 90)
        void variants(Sink sink) {
            sink.consume(orders.list());
        }

        @PerfScenario(minThroughputPercent = 0, warmups = 0, repeats = 1)
        @Variant(name = "short")
        @Variant(name = "long", properties = "orders.millis=20", minThroughputPercent = 90)
        void waits() throws InterruptedException {
            Thread.sleep(millis);
        }

        @PerfScenario(warmups = 0, repeats = 1)
        @PerfLimit(calls = "io.perfscenario.WorkIT$Store#qu*", max = "3")
        void fewQueries(Sink sink) {
            sink.consume(orders.list());
        }

        @PerfScenario(warmups = 0, repeats = 1)
        @PerfLimit(calls = "io.perfscenario.WorkIT$Orders#customerName", max = "3")
        void fewNames(Sink sink) {
            sink.consume(orders.list());
        }
    }

    /** Loses an object in every second timed fork, as escape analysis may. */
    static class EscapingCase {
        boolean escapes;

        @BeforeEach
        void toss() throws IOException {
            Path forks = Path.of(System.getProperty("fixture.forks"));
            Files.createTempFile(forks, "fork", "");
            escapes = forks.toFile().list().length % 2 == 0
                    || ManagementFactory.getRuntimeMXBean().getInputArguments().contains("-XX:TieredStopAtLevel=1");
        }

        @PerfScenario(minThroughputPercent = 0, warmups = 0, repeats = 1)
        @PerfLimit(metric = Metric.ALLOCATION, max = "2100B")
        void allocate(Sink sink) {
            sink.consume(new byte[1000]);
            sink.consume(escapes ? new byte[1000] : null);
        }
    }

    static class AssertingCase {
        final Orders orders = new Orders();

        @PerfScenario(minThroughputPercent = 0, forks = 1)
        void list(Sink sink) {
            sink.consume(orders.list());
        }

        @AfterScenario
        static void check(PerfResult result) {
            assertThat(result).metric(Metric.THROUGHPUT).isAtLeast("1/s");
            assertThat(result).metric(Metric.WORK).isAtMost("1M");
            assertThat(result).calls("io.perfscenario.WorkIT$Store#query").isAtMost("0");
        }
    }

    static class GrowthCase {
        List<Integer> numbers;

        @BeforeIteration
        void fill(@InputSize int size) {
            numbers = new ArrayList<>(new Random(1).ints(size).boxed().toList());
        }

        @PerfGrowth(
                sizes = {3_000, 30_000},
                atMost = Growth.LINEAR)
        void drain() {
            while (!numbers.isEmpty()) {
                numbers.remove(0);
            }
        }

        @PerfGrowth(
                sizes = {1_000, 30_000},
                atMost = Growth.N_LOG_N)
        void sort(@InputSize int size) {
            numbers.subList(0, size).sort(null);
        }
    }
}
