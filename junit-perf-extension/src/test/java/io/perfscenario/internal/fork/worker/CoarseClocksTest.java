package io.perfscenario.internal.fork.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.perfscenario.internal.stats.ProbeSample;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Windows's clocks, as fakes. */
class CoarseClocksTest {
    private static final long TICK = 15_625_000;
    private static final long BATCH = 100_000;

    private long now;
    private long cpu;
    private long batches;
    private boolean starting;

    /** The thread has its core all the time, or loses it for two ticks in every 70th batch. */
    @ParameterizedTest
    @CsvSource({"1, 0", "15625000, 0", "1, 31250000", "15625000, 31250000"})
    void theProbeKnowsItsCpuTimeHoweverTheClockTicks(long tick, long stall) {
        Probe probe = new Probe(
                true,
                () -> {
                    // The first reading of a turn follows no batch.
                    cpu += starting ? 0 : BATCH;
                    now += starting ? 0 : BATCH + (++batches % 70 == 0 ? stall : 0);
                    starting = false;
                    return now;
                },
                () -> ++cpu / tick * tick);

        for (int turn = 0; turn < 20; turn++) {
            starting = true;
            ProbeSample sample = probe.run(10_000_000);

            assertThat(8.0 * sample.cpuNanos() / sample.calls()).isCloseTo(BATCH, withinPercentage(2));
        }
    }

    @Test
    void anInterruptedFirstBatchDoesNotSetTheStandard() {
        UninterruptedTime time = new UninterruptedTime();

        LongStream.of(TICK, 100, 140, 2 * TICK, 120).forEach(time::addBatch);

        assertThat(time.nanos()).isEqualTo(5 * 120);
    }

    @Test
    void aCallStartsOnTimeThoughParkingEndsAtATickOrUpToFiveMillisecondsLate() {
        LongSupplier clock = () -> now += 50_000;
        LongConsumer untilATick = nanos -> now = ((now + Math.max(nanos, 1_000_000)) / TICK + 1) * TICK;
        LongConsumer coalescing = nanos -> now += nanos + Math.min(nanos / 4, 5_000_000);

        for (LongConsumer park : List.of(untilATick, coalescing)) {
            assertThat(worstLateness(PreciseWait.measured(clock, park))).isLessThan(100_000);
            assertThat(worstLateness(new PreciseWait(clock, park, PreciseWait.LEAST_OVERSHOOT_NANOS)))
                    .isGreaterThan(4_000_000);
        }
    }

    private long worstLateness(PreciseWait wait) {
        long worst = 0;
        for (long pause = 1_000_000; pause < 60_000_000; pause += 3_300_000) {
            long due = now + pause;
            wait.until(due);
            assertThat(now).isGreaterThanOrEqualTo(due);
            worst = Math.max(worst, now - due);
        }
        return worst;
    }
}
