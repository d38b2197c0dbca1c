package io.perfscenario.internal.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.stats.Run;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimingsTest {

    /** CPU and queueing are totals over the threads, in a run of 100. */
    @ParameterizedTest
    @CsvSource({"1, 90, 0, true", "1, 40, 50, true", "1, 60, 0, false", "8, 80, 0, false", "8, 200, 550, true"})
    void countsServeOnlyWhereEachThreadMostlyComputesOrQueuesForACore(
            int threads, long cpu, long queued, boolean expected) {
        Run run = new Run(1, 100, cpu, queued, cpu, 0, 0, 0, Map.of());

        assertThat(Timings.computes(List.of(run), threads)).isEqualTo(expected);
    }
}
