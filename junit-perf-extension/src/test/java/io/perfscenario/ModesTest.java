package io.perfscenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.testing.Ran;
import io.perfscenario.testing.ScenarioKit;
import io.perfscenario.testing.Work;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.AssertionFailedError;

/** Modes and settings, on a counter, so that no verdict depends on the clock. */
class ModesTest {
    private ScenarioKit kit;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        kit = new ScenarioKit(folder);
        CountedCase.calls = 0;
    }

    static class CountedCase {
        static int calls;

        @PerfScenario(forks = 0, warmups = 1, repeats = 2, iterations = 3, minThroughputPercent = 0)
        @PerfLimit(counter = "pages", maxPercent = 105)
        void read(Counters counters) {
            calls++;
            counters.add("pages", 10L * Work.factor());
        }
    }

    @Test
    void aFirstCheckRecordsLocallyAndAbortsAndTheNextCompares() {
        Ran first = kit.run(CountedCase.class);

        assertThat(first.abort()).hasMessageContaining("recorded this machine's baseline and compared nothing");
        assertThat(first.console()).contains("compared nothing");
        assertThat(first.result().verdict()).isEqualTo(Verdict.RECORDED);
        assertThat(kit.baselineFiles())
                .singleElement()
                .matches(file -> file.startsWith(kit.baselines().resolve("local")));
        assertThat(CountedCase.calls).isEqualTo(9);
        assertThat(kit.run(CountedCase.class).succeeded().result().verdict()).isEqualTo(Verdict.PASSED);
    }

    @Test
    void aRegressionFailsEveryTimeAndLeavesTheBaselineAlone() throws IOException {
        kit.recording().run(CountedCase.class).succeeded();
        byte[] recorded = Files.readAllBytes(kit.baselineFiles().get(0));

        for (int time = 0; time < 2; time++) {
            assertThat(kit.property(Work.FACTOR, 2).run(CountedCase.class).failure())
                    .isInstanceOf(AssertionFailedError.class)
                    .hasMessageContainingAll(
                            "200% of its baseline counter \"pages\", and the ceiling is 105%",
                            "If this is intended: mvn test -pl junit-perf-extension -am '-Dtest=ModesTest$CountedCase#read'",
                            "-Dperf.mode=record");
        }
        assertThat(kit.baselineFiles().get(0)).hasBinaryContent(recorded);
    }

    @Test
    void aClearGainPassesAndSuggestsRecording() {
        kit.recording().property(Work.FACTOR, 2).run(CountedCase.class).succeeded();

        assertThat(kit.run(CountedCase.class).succeeded().console()).contains("To keep the gain, record again");
    }

    @Test
    void aMissingBaselineFailsOrSkipsWithoutMeasuring() {
        assertThat(kit.with("perf.missing", "fail").run(CountedCase.class).failure())
                .hasMessageContainingAll("it has no baseline", "-Dperf.mode=record");
        Ran skipped = kit.with("perf.missing", "skip").run(CountedCase.class);

        assertThat(skipped.abort()).hasMessageContaining("it has no baseline");
        assertThat(skipped.result().verdict()).isEqualTo(Verdict.NOT_COMPARED);
        assertThat(CountedCase.calls).isZero();
        assertThat(kit.baselineFiles()).isEmpty();
    }

    @Test
    void anotherMachinesBaselineIsNamedAndNotUsed() {
        kit.recording().with("perf.machine", "big").run(CountedCase.class).succeeded();

        assertThat(kit.with("perf.machine", "small")
                        .with("perf.missing", "fail")
                        .run(CountedCase.class)
                        .failure())
                .hasMessageContaining("only for another: perf.machine was big and is now small");
    }

    @Test
    void reportNeverFailsAndWritesNoBaseline() {
        ScenarioKit reporting = kit.with("perf.mode", "report").with("perf.missing", "fail");
        assertThat(reporting.run(CountedCase.class).succeeded().value("counter.pages"))
                .isEqualTo(10);
        assertThat(kit.baselineFiles()).isEmpty();

        kit.recording().run(CountedCase.class);

        assertThat(reporting
                        .property(Work.FACTOR, 2)
                        .run(CountedCase.class)
                        .succeeded()
                        .result()
                        .verdict())
                .isEqualTo(Verdict.REGRESSED);
    }

    @Test
    void smokeCallsOnceAndWritesNothing() {
        kit.with("perf.mode", "smoke").run(CountedCase.class).succeeded();

        assertThat(CountedCase.calls).isOne();
        assertThat(kit.baselines()).doesNotExist();
        assertThat(kit.output()).doesNotExist();
    }

    @Test
    void offSkips() {
        assertThat(kit.with("perf.mode", "off").run(CountedCase.class).skipped())
                .isOne();
        assertThat(CountedCase.calls).isZero();
    }

    @Test
    void exactlyOneShardRunsAScenario() {
        long skipped = Stream.of("1/3", "2/3", "3/3")
                .mapToLong(shard -> kit.recording()
                        .with("perf.shard", shard)
                        .run(CountedCase.class)
                        .skipped())
                .sum();

        assertThat(skipped).isEqualTo(2);
        assertThat(CountedCase.calls).isEqualTo(9);
    }

    @Test
    void recordingDoesNotOverwriteAFileThatCannotBeRead() throws IOException {
        kit.recording().run(CountedCase.class);
        Path file = Files.writeString(kit.baselineFiles().get(0), "<<<<<<< HEAD\n");

        assertThat(kit.recording().run(CountedCase.class).failure())
                .hasMessageContainingAll(file.toString(), "merge-conflict");
        assertThat(file).hasContent("<<<<<<< HEAD");
    }

    @Test
    void otherCountsAreComparableButAnotherWorkloadIsNot() {
        kit.recording().run(ChangingCase.class, "original").succeeded();

        kit.run(ChangingCase.class, "moreIterations").succeeded();
        assertThat(kit.run(ChangingCase.class, "moreThreads").failure())
                .hasMessageContainingAll("threads was 1 and is now 2", "opsPerCall was 1 and is now 5");
    }

    static class ChangingCase {
        @PerfScenario(
                baseline = "read",
                forks = 0,
                warmups = 0,
                repeats = 1,
                iterations = 400,
                minThroughputPercent = 0)
        @PerfLimit(counter = "pages", maxPercent = 100)
        void original(Counters counters) {
            counters.add("pages", 3);
        }

        @PerfScenario(
                baseline = "read",
                forks = 0,
                warmups = 0,
                repeats = 1,
                iterations = 700,
                minThroughputPercent = 0)
        @PerfLimit(counter = "pages", maxPercent = 100)
        void moreIterations(Counters counters) {
            original(counters);
        }

        @PerfScenario(baseline = "read", forks = 0, threads = 2, opsPerCall = 5)
        void moreThreads(Counters counters) {
            original(counters);
        }
    }

    @Test
    void aRenamedMethodHasNoBaselineAndTheOldFileStays() {
        kit.recording().run(CountedCase.class);

        assertThat(kit.with("perf.missing", "fail")
                        .run(LimitsCase.class, "renamed")
                        .failure())
                .hasMessageContaining("it has no baseline");
        assertThat(kit.baselineFiles()).hasSize(1);
    }

    @Test
    void absoluteLimitsNeedNoBaselineAndBlockRecording() {
        ScenarioKit inCi = kit.with("perf.missing", "fail");

        inCi.run(LimitsCase.class, "absolute").succeeded();
        assertThat(inCi.property(Work.FACTOR, 4)
                        .run(LimitsCase.class, "absolute")
                        .failure())
                .hasMessageContaining("counter \"pages\" is 4, and the ceiling is 3");
        kit.recording()
                .property(Work.FACTOR, 4)
                .run(LimitsCase.class, "absolute")
                .failure();
        assertThat(kit.baselineFiles()).isEmpty();
    }

    @Test
    void aLimitOnACounterThatWasNeverWrittenIsAnError() {
        assertThat(kit.run(LimitsCase.class, "misspelt").failure())
                .hasMessageContaining("counter \"pgaes\", which was never written");
    }

    @Test
    void aScenarioWithNothingToJudgeIsNotGreen() {
        assertThat(kit.run(LimitsCase.class, "unlimited").abort()).hasMessageContaining("no floor and no other limit");
        kit.recording().run(LimitsCase.class, "unlimited").succeeded();
        assertThat(kit.run(LimitsCase.class, "unlimited").abort()).hasMessageContaining("no floor and no other limit");
    }

    @Test
    void aPercentileWithTooFewCallsIsInconclusive() {
        Ran ran = kit.run(LimitsCase.class, "fewCalls");

        assertThat(ran.abort()).hasMessageContaining("p99 latency needs 1,000 calls in each fork");
        assertThat(ran.result().verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(kit.with("perf.inconclusive", "fail")
                        .run(LimitsCase.class, "fewCalls")
                        .failure())
                .hasMessageContaining("is inconclusive");
    }

    @Test
    void whatAHookCountsBelongsToItsRun() {
        assertThat(kit.recording().run(CountingHookCase.class).value("counter.pages"))
                .isEqualTo(5);
    }

    static class CountingHookCase {
        @AfterRun
        void count(Counters counters) {
            counters.add("pages", 20);
        }

        @PerfScenario(forks = 0, warmups = 1, repeats = 2, iterations = 4)
        void read() {}
    }

    static class LimitsCase {
        @Once
        void renamed() {}

        @PerfScenario(forks = 0, warmups = 0, repeats = 1, iterations = 5, minThroughputPercent = 0)
        @PerfLimit(counter = "pages", max = "3")
        void absolute(Counters counters) {
            counters.add("pages", Work.factor());
        }

        @Once
        @PerfLimit(counter = "pgaes", max = "3")
        void misspelt(Counters counters) {
            counters.add("pages", 1);
        }

        @PerfScenario(forks = 0, warmups = 0, repeats = 1, iterations = 1, minThroughputPercent = 0)
        void unlimited() {}

        @PerfScenario(forks = 0, warmups = 0, repeats = 1, iterations = 50, minThroughputPercent = 0)
        @PerfLimit(metric = Metric.LATENCY_P99, max = "1m")
        void fewCalls() {}
    }
}
