package io.perfscenario.cli.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.perfscenario.internal.os.Machine;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChangePointsTest {
    private static final int TRIALS = 1000;
    private static final Series.Subject SUBJECT = new Series.Subject(
            "", "T#scan", "T.scan", "", new Machine("m", "cpu", 2, "Linux", "HotSpot", 17), Workload.PLAIN);

    private final Random random = new Random(1);

    @Test
    void placesAStepWithinThreePoints() {
        long found = IntStream.range(0, TRIALS)
                .filter(trial -> {
                    int step = 10 + random.nextInt(345);
                    List<ChangePoint> changes = changes(365, i -> (i < step ? 1 : 0.9) * noise(0.03));
                    return changes.size() == 1
                            && changes.get(0).shape() == ChangePoint.Shape.STEP
                            && Math.abs(index(changes.get(0).at()) - step) <= 3;
                })
                .count();
        assertThat(found).isGreaterThanOrEqualTo(950);
    }

    @Test
    void givesARangeThatHoldsTheStep() {
        long held = IntStream.range(0, TRIALS)
                .filter(trial -> changes(100, i -> (i < 60 ? 1 : 0.9) * noise(0.03)).stream()
                        .anyMatch(change -> index(change.since()) < 60 && index(change.until()) >= 60))
                .count();
        assertThat(held).isGreaterThanOrEqualTo(970);
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 10, 30, 365})
    void findsNothingInAFlatSeries(int length) {
        assertThat(alarms(length, i -> noise(0.03))).isLessThanOrEqualTo(50);
    }

    @Test
    void findsNothingInBadNights() {
        assertThat(alarms(365, i -> noise(0.03) * (random.nextDouble() < 0.03 ? 0.5 : 1)))
                .isLessThanOrEqualTo(50);
    }

    @Test
    void findsNothingInNoiseThatTakesTwoLevels() {
        assertThat(alarms(365, i -> noise(0.01) * (random.nextBoolean() ? 0.85 : 1)))
                .isLessThanOrEqualTo(50);
    }

    @Test
    void findsNothingInNoiseThatLingers() {
        double[] state = {0};
        assertThat(alarms(365, i -> {
                    state[0] = 0.5 * state[0] + 0.03 * random.nextGaussian();
                    return Math.exp(state[0]);
                }))
                .isLessThanOrEqualTo(50);
    }

    @Test
    void tellsDriftFromSteps() {
        long found = IntStream.range(0, TRIALS)
                .mapToObj(trial -> changes(365, i -> (1 - 0.1 * i / 364) * noise(0.03)))
                .filter(changes -> changes.size() == 1
                        && changes.get(0).shape() == ChangePoint.Shape.DRIFT
                        && Math.abs(changes.get(0).ratio() - 0.9) < 0.02)
                .count();
        assertThat(found).isGreaterThanOrEqualTo(950);
    }

    @Test
    void addsUpExactStepsThatAreEachTooSmall() {
        assertThat(changes(200, i -> Math.pow(1.02, Math.floorDiv(i, 40))))
                .singleElement()
                .satisfies(change -> {
                    assertThat(change.shape()).isEqualTo(ChangePoint.Shape.DRIFT);
                    assertThat(change.ratio()).isCloseTo(1.082, within(0.001));
                });
    }

    @Test
    void seesANewLevelOnItsThirdBuild() {
        assertThat(changes(52, i -> (i < 50 ? 1 : 0.7) * noise(0.02))).isEmpty();
        assertThat(changes(53, i -> (i < 50 ? 1 : 0.7) * noise(0.02)))
                .extracting(change -> index(change.at()))
                .containsExactly(50);
    }

    @Test
    void findsAllocationThatStartsFromNothing() {
        Trend trend = ChangePoints.in(series(Metric.ALLOCATION, 12, i -> i < 7 ? 0 : 48), 0.03);
        assertThat(trend.changes()).singleElement().matches(ChangePoint::isRegression);
    }

    @Test
    void aLossThatWasMadeGoodIsNoRegression() {
        Trend trend =
                ChangePoints.in(series(Metric.THROUGHPUT, 90, i -> (i >= 30 && i < 60 ? 0.8 : 1) * noise(0.01)), 0.03);
        assertThat(trend.changes()).hasSize(2).noneMatch(ChangePoint::isRegression);
    }

    private long alarms(int length, IntToDoubleFunction values) {
        return IntStream.range(0, TRIALS)
                .filter(trial -> !changes(length, values).isEmpty())
                .count();
    }

    private static int index(Series.Point point) {
        return (int) Duration.between(Instant.EPOCH, point.date()).toDays();
    }

    private double noise(double spread) {
        return 1 + spread * random.nextGaussian();
    }

    private static List<ChangePoint> changes(int length, IntToDoubleFunction values) {
        return ChangePoints.in(series(Metric.THROUGHPUT, length, values), 0.03).changes();
    }

    private static Series series(Metric metric, int length, IntToDoubleFunction values) {
        return new Series(
                SUBJECT,
                metric,
                IntStream.range(0, length)
                        .mapToObj(i -> new Series.Point(
                                Instant.EPOCH.plus(Duration.ofDays(i)),
                                Optional.of("c" + i),
                                "17",
                                values.applyAsDouble(i)))
                        .toList());
    }
}
