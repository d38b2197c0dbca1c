package io.perfscenario.internal.fork;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** Tells whether a scenario has left its fork fit for another. */
final class Leftovers {
    private static final long LOOK_MILLIS = 10;

    /** A cleaner or a pool may have a last task. */
    private static final int LOOKS = 10;

    private Leftovers() {}

    /** Busy threads and a full heap would slow both sides alike, and so make a later loss look smaller. */
    static boolean areFew() {
        return IntStream.range(0, LOOKS).anyMatch(look -> areThreadsIdle())
                && (isHeapRoomy() || isHeapRoomyAfterCollection());
    }

    private static boolean isHeapRoomy() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.totalMemory() - runtime.freeMemory() < runtime.maxMemory() / 2;
    }

    private static boolean isHeapRoomyAfterCollection() {
        System.gc();
        return isHeapRoomy();
    }

    private static boolean areThreadsIdle() {
        long before = othersCpuNanos();
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(LOOK_MILLIS));
        return othersCpuNanos() - before < TimeUnit.MILLISECONDS.toNanos(LOOK_MILLIS) / 5;
    }

    private static long othersCpuNanos() {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long sum = 0;
        for (long id : threads.getAllThreadIds()) {
            sum += Math.max(0, threads.getThreadCpuTime(id));
        }
        return sum - threads.getCurrentThreadCpuTime();
    }
}
