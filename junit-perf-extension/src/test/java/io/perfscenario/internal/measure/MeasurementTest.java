package io.perfscenario.internal.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.RunSizes;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.protocol.Worker;
import io.perfscenario.internal.stats.CallCounts;
import io.perfscenario.internal.stats.ForkSample;
import io.perfscenario.internal.stats.LatencyCurve;
import io.perfscenario.internal.stats.ProbeSample;
import io.perfscenario.internal.stats.Reduction;
import io.perfscenario.internal.stats.Run;
import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Deals turns to workers that only move a clock. */
class MeasurementTest {
    private static final long MILLI = 1_000_000;
    private static final long SECOND = 1000 * MILLI;
    private static final long CALL = SECOND / 810;
    private static final RunSizes AUTOMATIC =
            new RunSizes(Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());
    private static final Schedule LEVEL = schedule(new SameCalls(false, Optional.empty(), Optional.empty(), true));

    private final List<FakeWorker> order = new ArrayList<>();
    private long clock;

    @Test
    void givenCountsAreFollowedExactly() {
        FakeWorker worker = new FakeWorker(time -> 7 * MILLI, 0);

        ForkSample sample = deal(
                        new RunSizes(Optional.of(1), Optional.of(3), Optional.of(400), Optional.empty()), worker)
                .get(0);

        assertThat(sample.warmups()).extracting(Run::calls).containsExactly(400L);
        assertThat(sample.runs()).extracting(Run::calls).containsExactly(400L, 400L, 400L);
    }

    /** With half a core, a process computes for the first 50 ms of every 100, and is stalled for the rest. */
    @Test
    void turnsThatSpanAQuotasPeriodMeetItsStallsAlike() {
        assertThat(worstRatioOnHalfACore(Duration.ZERO)).isGreaterThan(1.15);
        assertThat(worstRatioOnHalfACore(Duration.ofMillis(100))).isLessThan(1.02);
    }

    private double worstRatioOnHalfACore(Duration period) {
        LongUnaryOperator cost = time -> {
            long phase = clock % (100 * MILLI);
            return MILLI + (phase < 50 * MILLI ? 0 : 100 * MILLI - phase);
        };
        RunSizes sizes = new RunSizes(Optional.of(1), Optional.of(4), Optional.empty(), Optional.empty());
        Schedule schedule = new Schedule(
                sizes, Workload.PLAIN, false, 1, SameCalls.ONLY_IF_GROWING, false, Optional.empty(), period);
        double worst = 1;
        for (int seed = 0; seed < 20; seed++) {
            Measurement measurement = new Measurement(
                    List.of(new FakeWorker(cost, 0), new FakeWorker(cost, 0)), schedule, new Random(seed), () -> clock);
            measurement.warmUp();
            DoubleSummaryStatistics rates = measurement.measure(Isolation.NONE).stream()
                    .mapToDouble(fork -> Reduction.of(fork, Workload.PLAIN, 1).get(Metric.THROUGHPUT))
                    .summaryStatistics();
            worst = Math.max(worst, rates.getMax() / rates.getMin());
        }
        return worst;
    }

    @Test
    void steadyCodeIsWarmAfterThreeRuns() {
        ForkSample sample = deal(AUTOMATIC, new FakeWorker(time -> MILLI, 0)).get(0);

        assertThat(sample.warmups()).hasSize(3);
        assertThat(sample.settled()).isTrue();
    }

    @Test
    void aPlateauDoesNotEndTheWarmupWhileTheCompilerWorks() {
        ForkSample sample = deal(
                        AUTOMATIC, new FakeWorker(time -> time < 2000 * MILLI ? 2 * MILLI : MILLI, 2000 * MILLI))
                .get(0);

        assertThat(sample.runs())
                .allSatisfy(run -> assertThat(run.nanosPerCall()).isEqualTo((double) MILLI));
    }

    @Test
    void aLaterForkNeedsOnlyAShortWindowOnceItHasMadeTheCallsThatWarmedTheFirst() {
        ForkSample first = deal(AUTOMATIC, compilingFor(4 * SECOND)).get(0);
        Schedule later = new Schedule(
                AUTOMATIC,
                Workload.PLAIN,
                true,
                1,
                SameCalls.ONLY_IF_GROWING,
                false,
                Warmup.warmCalls(first),
                Duration.ZERO);

        ForkSample alike = deal(later, compilingFor(4 * SECOND)).get(0);
        ForkSample slowerToCompile = deal(later, compilingFor(6 * SECOND)).get(0);

        assertThat(first.warmups()).hasSize(30);
        assertThat(alike.warmups()).hasSize(22);
        assertThat(List.of(alike, slowerToCompile))
                .allMatch(ForkSample::settled)
                .flatMap(ForkSample::runs)
                .allSatisfy(run -> assertThat(run.nanosPerCall()).isEqualTo((double) MILLI));
    }

    private FakeWorker compilingFor(long nanos) {
        return new FakeWorker(time -> time < nanos ? 2 * MILLI : MILLI, nanos);
    }

    @Test
    void aCompilationThatIsNotYetReportedDoesNotEndTheWarmup() {
        FakeWorker worker = new FakeWorker(time -> time < 1500 * MILLI ? 2 * MILLI : MILLI, 0);
        worker.backgroundUntil = 1500 * MILLI;

        assertThat(deal(AUTOMATIC, worker).get(0).runs())
                .allSatisfy(run -> assertThat(run.nanosPerCall()).isEqualTo((double) MILLI));
    }

    @Test
    void aPoolThatIsAlwaysAtWorkStillSettles() {
        FakeWorker worker = new FakeWorker(time -> MILLI, 0);
        worker.backgroundUntil = Long.MAX_VALUE;

        ForkSample sample = deal(AUTOMATIC, worker).get(0);

        assertThat(sample.settled()).isTrue();
        assertThat(sample.warmups()).hasSizeLessThan(25);
    }

    @Test
    void aMachineThatSwingsBetweenSpeedsDoesNotProlongTheWarmup() {
        ForkSample sample = deal(
                        AUTOMATIC, new FakeWorker(time -> time / (200 * MILLI) % 2 == 0 ? MILLI : 2 * MILLI, 0))
                .get(0);

        assertThat(sample.warmups()).hasSize(4);
        assertThat(sample.settled()).isTrue();
    }

    @Test
    void codeThatNeverSettlesHitsTheCapAndIsMarked() {
        ForkSample sample =
                deal(AUTOMATIC, new FakeWorker(time -> MILLI + time / 1000, 0)).get(0);

        assertThat(sample.settled()).isFalse();
        assertThat(sample.warmups().stream().mapToLong(Run::nanos).sum()).isBetween(15_000 * MILLI, 15_300 * MILLI);
    }

    @Test
    void sidesAreWarmedAlikeAndAlternateInRandomOrder() {
        FakeWorker quick = new FakeWorker(time -> MILLI, 0);

        List<ForkSample> samples = deal(AUTOMATIC, quick, new FakeWorker(time -> MILLI, 1000 * MILLI));

        assertThat(samples.get(0).warmups())
                .hasSizeGreaterThan(3)
                .hasSameSizeAs(samples.get(1).warmups());
        long quickFirst = IntStream.range(0, order.size() / 2)
                .peek(round -> assertThat(order.get(2 * round)).isNotSameAs(order.get(2 * round + 1)))
                .filter(round -> order.get(2 * round) == quick)
                .count();
        assertThat(quickFirst).isBetween(order.size() / 8L, order.size() * 3L / 8);
    }

    @Test
    void callsOfSecondsGetFewRunsSoThatTheBudgetBuysForks() {
        assertThat(deal(AUTOMATIC, new FakeWorker(time -> 5000 * MILLI, 0))
                        .get(0)
                        .runs())
                .hasSize(2);
    }

    @Test
    void sidesOfDifferentSpeedsMakeTheUsualCallsUnlessOneIsFarSlower() {
        List<ForkSample> samples = deal(
                schedule(new SameCalls(false, Optional.of(150L), Optional.empty(), true)),
                new FakeWorker(time -> MILLI, 0),
                new FakeWorker(time -> 2 * MILLI, 0),
                new FakeWorker(time -> 100 * MILLI, 0));

        assertThat(samples).extracting(sample -> sample.runs().get(0).calls()).containsExactly(150L, 150L, 20L);
    }

    @Test
    void aFirstForkFixesTheCallsOfItsRunsAtThoseOfTheSlowestSidesLastWarmUp() {
        List<ForkSample> samples = deal(
                schedule(new SameCalls(true, Optional.empty(), Optional.empty(), false)),
                new FakeWorker(time -> MILLI, 0),
                new FakeWorker(time -> 2 * MILLI, 0));

        assertThat(samples).flatMap(ForkSample::runs).extracting(Run::calls).containsOnly(100L);
    }

    @Test
    void measuringGoesOnForAPercentileOnlyIfItIsWithinReach() {
        assertThat(callsWhenWanting(5000)).isGreaterThanOrEqualTo(5000);
        assertThat(callsWhenWanting(100_000)).isLessThan(1000);
    }

    @ParameterizedTest
    @CsvSource({"false, true", "false, false", "true, true"})
    void whereEachCallMakesTheNextDearerThreeTimesTheWorkReadsAThird(boolean resetEachRun, boolean fromTheStart) {
        List<ForkSample> samples = deal(
                schedule(new SameCalls(false, Optional.empty(), Optional.empty(), fromTheStart)),
                growing(1, resetEachRun),
                growing(3, resetEachRun));

        assertThat(rate(samples.get(1)) / rate(samples.get(0))).isCloseTo(1.0 / 3, within(0.01));
        assertThat(calls(samples.get(1).warmups()))
                .isCloseTo(calls(samples.get(0).warmups()), withinPercentage(2));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 12})
    void aLaterForkMakesTheCallsOfOneInWhichTheyGrewDearer(int work) {
        ForkSample recorded = deal(AUTOMATIC, growing(3, false)).get(0);

        ForkSample later = deal(following(recorded), growing(work, false)).get(0);

        assertThat(rate(later) / rate(recorded)).isCloseTo(3.0 / work, withinPercentage(2));
    }

    @Test
    void steadyCallsAreNoneToFollow() {
        assertThat(CallCounts.ifGrowing(deal(AUTOMATIC, new FakeWorker(time -> MILLI, 0))))
                .isEmpty();
    }

    @Test
    void aSideThatIs200TimesSlowerEndsInGoodTime() {
        List<ForkSample> samples =
                deal(LEVEL, new FakeWorker(time -> MILLI / 10, 0), new FakeWorker(time -> 20 * MILLI, 0));

        assertThat(rate(samples.get(0)) / rate(samples.get(1))).isCloseTo(200, within(1e-6));
        assertThat(clock).isLessThan(3000 * MILLI);
    }

    @Test
    void soDoesAForkThatIs200TimesSlowerThanTheOneThatItFollows() {
        ForkSample recorded = deal(AUTOMATIC, growing(1, false)).get(0);
        long recording = clock;

        ForkSample later = deal(following(recorded), growing(200, false)).get(0);

        assertThat(rate(later) / rate(recorded)).isLessThan(0.1);
        assertThat(clock - recording).isLessThan(recording * 3 / 2);
    }

    @ParameterizedTest
    @ValueSource(longs = {1_000, 1_000_000, 7_000_000})
    void keepingLevelTakesNoLongerForSidesOfNearlyOneSpeed(long nanos) {
        deal(AUTOMATIC, new FakeWorker(time -> nanos, 0), new FakeWorker(time -> nanos * 105 / 100, 0));
        long unlevelled = clock;

        deal(LEVEL, new FakeWorker(time -> nanos, 0), new FakeWorker(time -> nanos * 105 / 100, 0));

        assertThat(clock - unlevelled).isLessThan(unlevelled * 110 / 100);
    }

    @ParameterizedTest
    @CsvSource({"1, 10", "1, 500", "2, 10", "2, 500"})
    void aTokenBucketThatFillsBetweenTurnsIsFoundAndThenEarnsNothing(int sides, int capacity) {
        assertThat(gainsFromPauses(sides, new FakeWorker(bucket(capacity), 0))).isTrue();

        Schedule withoutPauses = new Schedule(AUTOMATIC, Workload.PLAIN, true, 1).withoutPauses();
        ForkSample alone =
                deal(withoutPauses, new FakeWorker(bucket(capacity), 0)).get(0);

        assertThat(rate(alone)).isCloseTo(500, within(1.0));
        assertThat(alone.probe()).isPresent();
    }

    @Test
    void soIsALimitForEachSecond() {
        long[] secondAndCalls = new long[2];
        LongUnaryOperator limited = time -> {
            if (secondAndCalls[0] != clock / SECOND) {
                secondAndCalls[0] = clock / SECOND;
                secondAndCalls[1] = 0;
            }
            return CALL + (++secondAndCalls[1] > 500 ? SECOND - clock % SECOND : 0);
        };
        FakeWorker worker = new FakeWorker(limited, 0);
        worker.mostCpuPerCall = CALL;

        assertThat(gainsFromPauses(2, worker)).isTrue();
    }

    @Test
    void noisyCodeIsNotTakenToGainFromPauses() {
        Random noise = new Random(1);
        for (int i = 0; i < 200; i++) {
            assertThat(gainsFromPauses(2, new FakeWorker(time -> MILLI + noise.nextLong(8 * MILLI), 0)))
                    .isFalse();
        }
    }

    private boolean gainsFromPauses(int sides, FakeWorker worker) {
        List<FakeWorker> workers =
                List.of(worker, new FakeWorker(time -> CALL, 0)).subList(0, sides);
        Measurement measurement = new Measurement(
                workers, new Schedule(AUTOMATIC, Workload.PLAIN, sides == 1, 1), new Random(1), () -> clock);
        measurement.warmUp();
        measurement.measure(Isolation.NONE);
        return measurement.gainsFromPauses(0, Isolation.NONE);
    }

    /** Caps 810 calls a second at 500, and starts full. */
    private LongUnaryOperator bucket(int capacity) {
        long[] nextToken = {Long.MIN_VALUE};
        return time -> {
            long due = Math.max(nextToken[0], clock - 2 * MILLI * capacity);
            nextToken[0] = due + 2 * MILLI;
            return Math.max(0, due - clock) + CALL;
        };
    }

    private FakeWorker growing(int work, boolean resetEachRun) {
        long[] calls = {0};
        FakeWorker worker = new FakeWorker(time -> work * 1000L * ++calls[0], 0);
        worker.beforeRun = () -> calls[0] = resetEachRun ? 0 : calls[0];
        return worker;
    }

    private static Schedule following(ForkSample fork) {
        return LEVEL.following(CallCounts.ifGrowing(List.of(fork)));
    }

    private static Schedule schedule(SameCalls sameCalls) {
        return new Schedule(AUTOMATIC, Workload.PLAIN, false, 1, sameCalls, false, Optional.empty(), Duration.ZERO);
    }

    private static long calls(List<Run> runs) {
        return runs.stream().mapToLong(Run::calls).sum();
    }

    private static double rate(ForkSample fork) {
        return 1e9
                * calls(fork.runs())
                / fork.runs().stream().mapToLong(Run::nanos).sum();
    }

    private long callsWhenWanting(long wanted) {
        return calls(deal(new Schedule(AUTOMATIC, Workload.PLAIN, false, wanted), new FakeWorker(time -> MILLI, 0))
                .get(0)
                .runs());
    }

    private List<ForkSample> deal(RunSizes sizes, FakeWorker... workers) {
        return deal(new Schedule(sizes, Workload.PLAIN, true, 1), workers);
    }

    private List<ForkSample> deal(Schedule schedule, FakeWorker... workers) {
        Measurement measurement = new Measurement(List.of(workers), schedule, new Random(1), () -> clock);
        measurement.warmUp();
        return measurement.measure(Isolation.NONE);
    }

    private final class FakeWorker implements Worker {
        private final LongUnaryOperator costAt;
        private final long compilesUntil;
        private long backgroundUntil;
        private long mostCpuPerCall = Long.MAX_VALUE;
        private Runnable beforeRun = () -> {};
        private long runCpu;
        private long ownTime;
        private long left;
        private long runCalls;
        private long runNanos;

        FakeWorker(LongUnaryOperator costAt, long compilesUntil) {
            this.costAt = costAt;
            this.compilesUntil = compilesUntil;
        }

        @Override
        public void beginRun(long iterations) {
            beforeRun.run();
            runCpu = 0;
            left = iterations;
            runCalls = 0;
            runNanos = 0;
        }

        @Override
        public Turn turn(long nanos) {
            order.add(this);
            long calls = 0;
            long elapsed = 0;
            for (; elapsed < nanos && left > 0; left--, calls++) {
                long cost = costAt.applyAsLong(ownTime + elapsed);
                elapsed += cost;
                clock += cost;
                runCpu += Math.min(cost, mostCpuPerCall);
            }
            ownTime += elapsed;
            runCalls += calls;
            runNanos += elapsed;
            return new Turn(calls, elapsed, Math.min(ownTime, compilesUntil) / MILLI, left == 0);
        }

        @Override
        public Run endRun() {
            return new Run(
                    runCalls, runNanos, runCpu, 0, ownTime <= backgroundUntil ? 2 * runCpu : runCpu, 0, 0, 0, Map.of());
        }

        @Override
        public ProbeSample probe(long nanos) {
            clock += nanos;
            return new ProbeSample(1, nanos, nanos);
        }

        @Override
        public void endWarmup() {}

        @Override
        public Optional<LatencyCurve> latency() {
            return Optional.empty();
        }
    }
}
