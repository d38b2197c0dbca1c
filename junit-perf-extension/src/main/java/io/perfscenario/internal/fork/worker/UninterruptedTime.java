package io.perfscenario.internal.fork.worker;

/**
 * Tells a thread's CPU time from the clock times of equal batches of work, where the system's own figure is too coarse.
 * A batch that took several times as long as the fastest lost its core meanwhile, and counts as an average one.
 */
final class UninterruptedTime {
    /** More than a busy neighbour on the same physical core costs. */
    private static final int INTERRUPTED_RATIO = 4;

    private long fastest = Long.MAX_VALUE / INTERRUPTED_RATIO;
    private long batches;
    private long wholeBatches;
    private long wholeNanos;

    void addBatch(long nanos) {
        if (nanos * INTERRUPTED_RATIO < fastest) {
            // All before it were interrupted.
            wholeBatches = 0;
            wholeNanos = 0;
        }
        fastest = Math.min(fastest, nanos);
        batches++;
        if (nanos <= INTERRUPTED_RATIO * fastest) {
            wholeBatches++;
            wholeNanos += nanos;
        }
    }

    long nanos() {
        return wholeNanos * batches / wholeBatches;
    }
}
