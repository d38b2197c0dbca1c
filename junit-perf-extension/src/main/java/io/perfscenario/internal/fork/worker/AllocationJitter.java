package io.perfscenario.internal.fork.worker;

import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Allocates a little at random between calls, in a fork that is being profiled. The flight recorder samples the
 * allocation that fills a thread's buffer, and for a steady scenario that would be the same one every time.
 */
final class AllocationJitter {
    /** Less than it takes even the fastest allocation to fill a buffer. */
    static final long EVERY_NANOS = 2500;

    private static final int MAX_BYTES = 4096;
    private static volatile boolean wanted;

    private final SplittableRandom random = new SplittableRandom();
    private byte[] padding = {};

    static void turnOn() {
        wanted = true;
    }

    static @Nullable AllocationJitter ifWanted() {
        return wanted ? new AllocationJitter() : null;
    }

    /** Returns how many bytes that took. */
    long shift() {
        long before = Meters.threadBytes();
        padding = new byte[(padding.length + random.nextInt(MAX_BYTES)) % MAX_BYTES];
        return Meters.threadBytes() - before;
    }
}
