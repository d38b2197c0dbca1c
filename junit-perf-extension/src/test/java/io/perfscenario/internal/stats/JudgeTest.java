package io.perfscenario.internal.stats;

import static io.perfscenario.internal.stats.Check.Status.BROKEN;
import static io.perfscenario.internal.stats.Check.Status.HOLDS;
import static io.perfscenario.internal.stats.Check.Status.OPEN;
import static io.perfscenario.internal.stats.MadeUpSamples.FLOOR;
import static io.perfscenario.internal.stats.MadeUpSamples.check;
import static io.perfscenario.internal.stats.MadeUpSamples.evidence;
import static io.perfscenario.internal.stats.MadeUpSamples.speeds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Limits;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Workload;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("EnumOrdinal")
class JudgeTest {
    private static final Budget TIME_LEFT = new Budget(Optional.empty(), Duration.ofMinutes(3), Duration.ZERO);
    private static final Budget NO_TIME_LEFT = new Budget(Optional.empty(), Duration.ZERO, Duration.ZERO);
    private static final Judge JUDGE = new Judge(List.of(List.of(FLOOR)), 1, false);
    private static final Workload PACED = new Workload(1, Optional.of(100.0), 1, "ops", Optional.empty(), true);
    private static final Limit P99_RISE = Limits.maxPercent(Metric.LATENCY_P99, Limit.Basis.REFERENCE, 120);
    private static final Limit ALLOCATION = Limits.maxPercent(Metric.ALLOCATION, Limit.Basis.REFERENCE, 105);

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void samplesWithoutSpreadGetPlainVerdicts(boolean paired) {
        assertThat(check(FLOOR, evidence(speeds(5, 5, 5), speeds(5, 5, 5), paired), Look.ONLY)
                        .status())
                .isEqualTo(HOLDS);
        assertThat(check(FLOOR, evidence(speeds(5, 5, 5), speeds(10, 10, 10), paired), Look.ONLY)
                        .status())
                .isEqualTo(BROKEN);
        assertThat(check(FLOOR, evidence(speeds(10, 10, 10), speeds(5, 5, 5), paired), Look.ONLY)
                        .status())
                .isEqualTo(HOLDS);
    }

    @Test
    void thePairedIntervalIsStudentsOnLogRatios() {
        // The logs are -0.1, 0 and 0.1 twice, so the variance is 0.04 / 5; t(0.995, 5) is 4.032.
        Samples three = evidence(speeds(Math.exp(-0.1), 1, Math.exp(0.1)), speeds(1, 1, 1), true);
        Interval ratio = check(FLOOR, three.extendedTo(6), Look.LAST).observed();

        assertThat(ratio.value()).isCloseTo(1, within(1e-9));
        assertThat(ratio.high()).isCloseTo(Math.exp(4.032 * Math.sqrt(0.04 / 5 / 6)), within(1e-3));
    }

    @ParameterizedTest
    @CsvSource({"100, HOLDS", "92, OPEN", "85, OPEN", "60, BROKEN"})
    void oneJvmASideAllowsForTheSpreadBetweenJvms(double now, Check.Status expected) {
        Check check = check(FLOOR, evidence(speeds(now), speeds(100), false), Look.ONLY);

        assertThat(check.status()).isEqualTo(expected);
        assertThat(check.observed().high() / check.observed().low()).isGreaterThan(1.3);
    }

    @Test
    void withoutAProbeAnotherDaysMachineMayExplainAModestLoss() {
        Function<Double, List<ForkValues>> bare =
                speed -> Collections.nCopies(3, new ForkValues(1, Map.of("throughput", speed), Optional.empty()));

        assertThat(check(FLOOR, evidence(speeds(83, 83, 83), speeds(100, 100, 100), false), Look.ONLY)
                        .status())
                .isEqualTo(BROKEN);
        assertThat(check(FLOOR, evidence(bare.apply(83.0), bare.apply(100.0), false), Look.ONLY)
                        .status())
                .isEqualTo(OPEN);
    }

    @Test
    void measuringStopsOnlyAtPlannedLooks() {
        List<Integer> stops = IntStream.rangeClosed(1, 24)
                .filter(n -> JUDGE.stop(evidence(repeated(100, n), repeated(100, n), true), TIME_LEFT)
                        .isPresent())
                .boxed()
                .toList();

        assertThat(stops).containsExactly(3, 4, 6, 8, 12, 16, 24);
        assertThat(JUDGE.stop(evidence(speeds(1), speeds(1), true), NO_TIME_LEFT))
                .contains(Stop.OUT_OF_TIME);
    }

    @Test
    void twoForksCanPassAgainstAFullBaselineButNotFail() {
        assertThat(JUDGE.stop(evidence(repeated(100, 2), repeated(100, 6), false), TIME_LEFT))
                .isPresent();
        assertThat(JUDGE.stop(evidence(repeated(100, 2), repeated(100, 3), false), TIME_LEFT))
                .isEmpty();
        assertThat(JUDGE.stop(evidence(repeated(10, 2), repeated(100, 6), false), TIME_LEFT))
                .isEmpty();
    }

    @Test
    void aModestLossNeedsSixForksAndAGrossOneThree() {
        assertThat(JUDGE.stop(evidence(repeated(75, 4), repeated(100, 4), true), TIME_LEFT))
                .isEmpty();
        assertThat(JUDGE.stop(evidence(repeated(75, 6), repeated(100, 6), true), TIME_LEFT))
                .isPresent();
        assertThat(JUDGE.stop(evidence(repeated(30, 3), repeated(100, 3), true), TIME_LEFT))
                .isPresent();
    }

    @Test
    void oneForkDoesNotFailAModestLoss() {
        assertThat(check(FLOOR, evidence(speeds(65), speeds(100), true), Look.LAST)
                        .status())
                .isEqualTo(OPEN);
    }

    @ParameterizedTest
    @CsvSource({
        "0, 0, HOLDS",
        "16, 0, BROKEN",
        "0, 16, HOLDS",
        "0.003, 0.001, HOLDS",
        "1150, 1000, BROKEN",
        "1050, 1000, HOLDS"
    })
    void allocationIsDecidedAtTheFirstLook(double now, double before, Check.Status expected) {
        Samples evidence = evidence(
                MadeUpSamples.of(Metric.ALLOCATION, now, now, now),
                MadeUpSamples.of(Metric.ALLOCATION, before, before, before),
                false);

        assertThat(check(ALLOCATION, evidence, Look.INTERIM).status()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"0, 0B, HOLDS", "0.2, 0B, BROKEN", "1016, 1016B, HOLDS", "1024, 1016B, BROKEN"})
    void anAbsoluteLimitIncludesItsBound(double bytes, String max, Check.Status expected) {
        Samples evidence = evidence(MadeUpSamples.of(Metric.ALLOCATION, bytes, bytes, bytes), List.of(), false);

        assertThat(check(Limits.max(Metric.ALLOCATION, max), evidence, Look.INTERIM)
                        .status())
                .isEqualTo(expected);
    }

    @Test
    void aPercentileWithTooFewCallsStaysOpenWithoutMoreForks() {
        ForkValues fork = new ForkValues(999, Map.of("throughput", 1.0, "latencyP99", 5.0), Optional.empty());
        Samples evidence = evidence(List.of(fork, fork, fork), List.of(), false);
        Limit limit = Limits.max(Metric.LATENCY_P99, "1s");

        assertThat(check(limit, evidence, Look.LAST).status()).isEqualTo(OPEN);
        assertThat(new Judge(List.of(List.of(limit)), 1, false).stop(evidence, TIME_LEFT))
                .isPresent();
    }

    @Test
    void tooFewCallsBlockOnlyAPass() {
        Samples slow = evidence(p99(20, 200e6, 202e6, 204e6), List.of(), false);
        Samples slower = evidence(p99(20, 200e6, 202e6, 204e6), p99(4000, 1e6, 1e6, 1e6), true);

        assertThat(check(Limits.max(Metric.LATENCY_P99, "20ms"), slow, Look.INTERIM)
                        .status())
                .isEqualTo(BROKEN);
        assertThat(check(P99_RISE, slower, Look.INTERIM).status()).isEqualTo(BROKEN);
    }

    @Test
    void aPercentilePastItsLimitGetsTheForksToFailWithTooFewCalls() {
        Judge judge = new Judge(List.of(List.of(Limits.max(Metric.LATENCY_P99, "20ms"))), 1, false);

        assertThat(judge.stop(evidence(p99(30, 30e6, 30e6, 30e6), List.of(), false), TIME_LEFT))
                .isEmpty();
    }

    @Test
    void aReferenceWithTooFewCallsToMeetItsTailFailsNothing() {
        Samples evidence = evidence(p99(4000, 9e6, 9e6, 9e6), p99(10, 1e6, 1e6, 1e6), false);

        assertThat(check(P99_RISE, evidence, Look.LAST).status()).isEqualTo(OPEN);
    }

    @ParameterizedTest
    @CsvSource({
        "0, 0, 0, 0.000001, INTERIM, BROKEN",
        "3, 3, 3, 3.001, INTERIM, BROKEN",
        "0, 0, 0, 0, INTERIM, HOLDS",
        "100, 97, 98, 101, INTERIM, OPEN",
        "100, 97, 98, 101, LAST, OPEN",
        "1, 0, 0, 5, LAST, BROKEN"
    })
    void aCounterThatOnlySomeForksTakePastItsCeiling(
            String max, double first, double second, double third, Look look, Check.Status expected) {
        Metric errors = Metric.counter("errors");
        Samples evidence = evidence(MadeUpSamples.of(errors, first, second, third), List.of(), false);

        assertThat(check(Limits.max(errors, max), evidence, look).status()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"true, 9, BROKEN", "false, 9, BROKEN", "true, 1, HOLDS", "false, 1, HOLDS"})
    void underATimetableTheFloorAppliesToTheTimeThatCallsTake(boolean paired, long millis, Check.Status expected) {
        Samples evidence = new Samples(PACED, List.of(new Samples.Variant("", paced(millis), paced(1))), paired);
        Limit rate = new Limit(Metric.THROUGHPUT, Limit.Basis.TIMETABLE, Limit.Kind.FLOOR, 99);

        assertThat(check(FLOOR, evidence, Look.INTERIM).status()).isEqualTo(expected);
        assertThat(check(FLOOR, evidence, Look.INTERIM).observed().value()).isCloseTo(1.0 / millis, within(1e-6));
        assertThat(check(rate, evidence, Look.INTERIM).status()).isEqualTo(HOLDS);
        assertThat(paced(millis).get(0).get(Metric.THROUGHPUT)).isEqualTo(100);
    }

    @Test
    void aLossInHalfTheJvmsFailsAgainstASteadyBaseline() {
        Samples evidence = evidence(speeds(100, 60), repeated(100, 6), false).extendedTo(24);

        assertThat(check(FLOOR, evidence, Look.LAST).status()).isEqualTo(BROKEN);
    }

    private static List<ForkValues> p99(long calls, double... nanos) {
        return Arrays.stream(nanos)
                .mapToObj(value ->
                        new ForkValues(calls, Map.of("throughput", 1.0, "latencyP99", value), Optional.empty()))
                .toList();
    }

    private static List<ForkValues> paced(long millisPerCall) {
        long nanos = 50 * millisPerCall * 1_000_000;
        ForkSample fork = new ForkSample(
                List.of(),
                List.of(new Run(50, nanos, nanos, 0, nanos, 0, 0, 0, Map.of())),
                List.of(new ProbeSample(1, 1000, 1000)),
                Optional.empty(),
                true);
        return Collections.nCopies(3, Reduction.of(fork, PACED, 2));
    }

    @Test
    void aBaselineWithTooFewCallsDoesNotHoldUpAnAbsoluteLimit() {
        List<ForkValues> thin = List.of(new ForkValues(10, Map.of("throughput", 1.0), Optional.empty()));
        Samples evidence = evidence(MadeUpSamples.of(Metric.LATENCY_P99, 5e6, 5e6, 5e6), thin, false);

        assertThat(check(Limits.max(Metric.LATENCY_P99, "1ms"), evidence, Look.LAST)
                        .status())
                .isEqualTo(BROKEN);
    }

    @Test
    void afterAnAcceptedLossOnlyAFurtherOneFails() {
        Samples noisy = evidence(speeds(58, 62, 66, 70, 74, 70), repeated(100, 6), true);

        assertThat(check(FLOOR, noisy, Look.LAST).status()).isEqualTo(BROKEN);
        assertThat(check(FLOOR.scaledBy(0.75), noisy, Look.LAST).status()).isEqualTo(OPEN);
    }

    @Test
    void severalLimitsShareTheRiskOfAFalseAlarm() {
        Samples evidence = evidence(speeds(80, 82, 84, 86, 88, 84), repeated(100, 6), true);
        Judge ofTen = new Judge(List.of(Collections.nCopies(10, FLOOR)), 1, false);

        assertThat(check(FLOOR, evidence, Look.INTERIM).status()).isEqualTo(BROKEN);
        assertThat(ofTen.checks(evidence, Look.INTERIM))
                .extracting(Check::status)
                .containsOnly(OPEN);
    }

    @Test
    void recordingGoesOnWhileTheBaselineIsImprecise() {
        Judge recording = new Judge(List.of(List.of(FLOOR)), 1, true);

        assertThat(recording.stop(evidence(repeated(100, 4), List.of(), false), TIME_LEFT))
                .isEmpty();
        assertThat(recording.stop(evidence(repeated(100, 6), List.of(), false), TIME_LEFT))
                .isPresent();
        assertThat(recording.stop(evidence(speeds(90, 110, 95, 105, 100, 100), List.of(), false), TIME_LEFT))
                .isEmpty();
    }

    @Test
    void notANumberIsNoSample() {
        assertThatThrownBy(() -> speeds(Double.NaN))
                .isInstanceOf(PerfException.class)
                .hasMessageContaining("NaN");
    }

    @Test
    void ratiosIgnoreTheUnitAndASlowerSideNeverFaresBetter() {
        RandomGenerator random = new SplittableRandom(7);
        for (int trial = 0; trial < 500; trial++) {
            boolean paired = random.nextBoolean();
            int forks = random.nextInt(1, 10);
            double[] now = random.doubles(forks, 80, 110).toArray();
            double[] other = random.doubles(paired ? forks : random.nextInt(1, 10), 90, 110)
                    .toArray();
            Look look = Look.values()[random.nextInt(3)];

            Check plain = check(FLOOR, evidence(speeds(now), speeds(other), paired), look);
            Check rescaled = check(FLOOR, evidence(times(now, 1e6), times(other, 1e6), paired), look);
            Check slower = check(FLOOR, evidence(times(now, 0.9), speeds(other), paired), look);
            Check swapped = check(FLOOR, evidence(speeds(other), speeds(now), paired), look);

            assertThat(plain.observed().value())
                    .isBetween(plain.observed().low(), plain.observed().high());
            assertThat(rescaled.observed().low()).isCloseTo(plain.observed().low(), within(1e-9));
            assertThat(swapped.observed().high()).isCloseTo(1 / plain.observed().low(), withinPercentage(1e-6));
            assertThat(slower.status()).isGreaterThanOrEqualTo(plain.status());
        }
    }

    private static List<ForkValues> times(double[] values, double factor) {
        return speeds(Arrays.stream(values).map(value -> value * factor).toArray());
    }

    private static List<ForkValues> repeated(double speed, int forks) {
        return Collections.nCopies(forks, speeds(speed).get(0));
    }
}
