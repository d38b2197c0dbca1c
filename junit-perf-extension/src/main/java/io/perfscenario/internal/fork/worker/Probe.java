package io.perfscenario.internal.fork.worker;

import io.perfscenario.internal.stats.ProbeSample;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;

/**
 * A fixed piece of hashing and sorting whose speed shows the machine's. It calls no JDK code and allocates nothing, so
 * it neither shapes how the scenario is compiled nor depends on it. Baselines hold its timings: changing the work
 * changes their format.
 */
final class Probe {
    private static final int WARMUP_CALLS = 1500;
    private static final int CALLS_PER_CLOCK_READ = 8;
    private static final AtomicBoolean WARMED = new AtomicBoolean();

    private final int[] table = new int[1 << 15];
    private final int[] numbers = new int[256];
    private final LongSupplier clock;
    private final LongSupplier cpuClock;
    private final boolean cpuClockIsCoarse;
    private int state = 0x2545F491;

    /** Warms itself up. Without {@link ForkFlags} that takes longer, and the compiler needs time as well as calls. */
    Probe(boolean compiledAtOnce) {
        this(compiledAtOnce, System::nanoTime, Meters::threadCpuNanos);
    }

    Probe(boolean compiledAtOnce, LongSupplier clock, LongSupplier cpuClock) {
        this.clock = clock;
        this.cpuClock = cpuClock;
        long end =
                System.nanoTime() + (compiledAtOnce || WARMED.getAndSet(true) ? 0 : TimeUnit.MILLISECONDS.toNanos(500));
        for (int i = 0; i < WARMUP_CALLS || System.nanoTime() - end < 0; i++) {
            call();
        }
        // On Windows it ticks every 15.6 ms, which is longer than a turn of the probe.
        cpuClockIsCoarse = cpuClockMissesABatch();
    }

    /** A tick may fall within one batch, but not within each. */
    private boolean cpuClockMissesABatch() {
        for (int i = 0; i < 3; i++) {
            long before = cpuClock.getAsLong();
            batch();
            if (cpuClock.getAsLong() == before) {
                return true;
            }
        }
        return false;
    }

    ProbeSample run(long nanos) {
        UninterruptedTime uninterrupted = new UninterruptedTime();
        long cpu = cpuClock.getAsLong();
        long start = clock.getAsLong();
        long calls = 0;
        long elapsed = 0;
        do {
            batch();
            calls += CALLS_PER_CLOCK_READ;
            long before = elapsed;
            elapsed = clock.getAsLong() - start;
            uninterrupted.addBatch(elapsed - before);
        } while (elapsed < nanos);
        return new ProbeSample(calls, elapsed, cpuClockIsCoarse ? uninterrupted.nanos() : cpuClock.getAsLong() - cpu);
    }

    private void batch() {
        for (int i = 0; i < CALLS_PER_CLOCK_READ; i++) {
            call();
        }
    }

    private void call() {
        int x = state;
        for (int i = 0; i < numbers.length; i++) {
            for (int round = 0; round < 4; round++) {
                x ^= x << 13;
                x ^= x >>> 17;
                x ^= x << 5;
                table[x & (table.length - 1)] += x;
            }
            numbers[i] = x ^ table[(x >>> 16) & (table.length - 1)];
        }
        state = x;
        for (int gap = 121; gap > 0; gap /= 3) {
            for (int i = gap; i < numbers.length; i++) {
                int value = numbers[i];
                int at = i;
                for (; at >= gap && numbers[at - gap] > value; at -= gap) {
                    numbers[at] = numbers[at - gap];
                }
                numbers[at] = value;
            }
        }
    }
}
