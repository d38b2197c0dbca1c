package io.perfscenario.internal.fork.worker;

import io.perfscenario.internal.os.Windows;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/**
 * Waits until a given time. Parking overshoots, which would count as latency, so it ends early and the rest is spun.
 *
 * @param overshootNanos the most by which parking is late
 */
record PreciseWait(LongSupplier clock, LongConsumer park, long overshootNanos) {
    /** Windows wakes a parked thread only at a tick of its timer, 64 times a second. */
    static final long WINDOWS_OVERSHOOT_NANOS = 17_000_000;

    static final long USUAL_OVERSHOOT_NANOS = 120_000;

    static final PreciseWait OF_THIS_SYSTEM = new PreciseWait(
            System::nanoTime,
            LockSupport::parkNanos,
            Windows.IS_CURRENT ? WINDOWS_OVERSHOOT_NANOS : USUAL_OVERSHOOT_NANOS);

    @SuppressWarnings("ThreadPriorityCheck") // A long spin must not keep other threads from the core.
    void until(long time) {
        for (long left = time - clock.getAsLong(); left > 0; left = time - clock.getAsLong()) {
            if (left > overshootNanos) {
                park.accept(left - overshootNanos);
            } else if (left > USUAL_OVERSHOOT_NANOS) {
                Thread.yield();
            } else {
                Thread.onSpinWait();
            }
        }
    }
}
