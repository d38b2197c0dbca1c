package io.perfscenario.internal.stats;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Workload;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReductionTest {
    private static final long SECOND = 1_000_000_000;

    @Test
    void throughputIsTotalWorkOverTotalTimeSoAStallCounts() {
        ForkValues values = reduce(Workload.PLAIN, run(100, SECOND, 0), run(100, SECOND, 0), run(100, 8 * SECOND, 0));

        assertThat(values.get(Metric.THROUGHPUT)).isEqualTo(30);
    }

    @Test
    void keepFastestCountsOnlyThoseRuns() {
        Workload fastestTwo = new Workload(1, Optional.empty(), 10, "rows", Optional.of(2), false);

        ForkValues values =
                reduce(fastestTwo, run(100, 8 * SECOND, 0), run(100, SECOND, 80_000), run(100, SECOND, 80_000));

        assertThat(values.get(Metric.THROUGHPUT)).isEqualTo(1000);
        assertThat(values.get(Metric.ALLOCATION)).isEqualTo(80);
    }

    @ParameterizedTest
    @CsvSource({"1000, 320, 0", "1000, 1016320, 1016", "1000000, 160000, 0.16", "20, 96, 0", "10, 200, 20"})
    void onlyAFewStrayBytesAreTakenForTheJvmsOwn(long calls, long bytes, double perCall) {
        assertThat(reduce(Workload.PLAIN, run(calls, SECOND, bytes)).get(Metric.ALLOCATION))
                .isEqualTo(perCall);
    }

    @Test
    void whatTheJvmCannotMeasureIsLeftOutAndNotZero() {
        assertThat(reduce(Workload.PLAIN, run(1, SECOND, Run.UNMEASURED)).has(Metric.ALLOCATION))
                .isFalse();
    }

    private static Run run(long calls, long nanos, long bytes) {
        return new Run(calls, nanos, nanos, 0, nanos, bytes, 0, 0, Map.of());
    }

    private static ForkValues reduce(Workload workload, Run... runs) {
        return Reduction.of(new ForkSample(List.of(), List.of(runs), List.of(), Optional.empty(), true), workload, 2);
    }
}
