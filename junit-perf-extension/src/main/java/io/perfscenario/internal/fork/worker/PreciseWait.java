package io.perfscenario.internal.fork.worker;

import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/**
 * Waits until a given time. Parking overshoots, which would count as latency, so it ends early and the rest is spun.
 *
 * @param overshootNanos the most by which parking is late
 */
record PreciseWait(LongSupplier clock, LongConsumer park, long overshootNanos) {
    static final long LEAST_OVERSHOOT_NANOS = 120_000;

    private static final int SAMPLES = 5;

    /** Windows wakes a thread only at a tick of its timer, and macOS is the later, the longer the wait. */
    static PreciseWait measured(LongSupplier clock, LongConsumer park) {
        long overshoot = LEAST_OVERSHOOT_NANOS;
        for (long nanos : new long[] {1_000_000, 20_000_000}) {
            long[] late = new long[SAMPLES];
            for (int i = 0; i < SAMPLES; i++) {
                long start = clock.getAsLong();
                park.accept(nanos);
                late[i] = clock.getAsLong() - start - nanos;
            }
            Arrays.sort(late);
            overshoot = Math.max(overshoot, late[SAMPLES / 2] * 3 / 2);
        }
        return new PreciseWait(clock, park, overshoot);
    }

    @SuppressWarnings("ThreadPriorityCheck") // A long spin must not keep other threads from the core.
    void until(long time) {
        for (long left = time - clock.getAsLong(); left > 0; left = time - clock.getAsLong()) {
            if (left > overshootNanos) {
                park.accept(left - overshootNanos);
            } else if (left > LEAST_OVERSHOOT_NANOS) {
                Thread.yield();
            } else {
                Thread.onSpinWait();
            }
        }
    }
}
