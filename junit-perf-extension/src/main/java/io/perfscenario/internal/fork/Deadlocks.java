package io.perfscenario.internal.fork;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * Ends a fork whose threads have deadlocked, long before {@code perf.timeout} would. Looking stops the JVM for a moment,
 * so it is done only when one step has taken seconds.
 */
final class Deadlocks {
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(2);
    private static final int MAX_FRAMES = 6;

    /** Odd during a step. The first step is the fork's start. */
    private final AtomicLong step = new AtomicLong(1);

    private Deadlocks() {}

    static Deadlocks watch(Runnable halt) {
        Deadlocks deadlocks = new Deadlocks();
        Thread thread = new Thread(() -> deadlocks.haltOnFinding(halt), "perf-deadlocks");
        thread.setDaemon(true);
        thread.start();
        return deadlocks;
    }

    void stepBegan() {
        step.incrementAndGet();
    }

    void stepEnded() {
        step.incrementAndGet();
    }

    @SuppressWarnings("SystemOut")
    private void haltOnFinding(Runnable halt) {
        // The first look allocates, which must not be charged to a scenario.
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long[] stuck = threads.findDeadlockedThreads();
        while (stuck == null || !waitForEver(threads.getThreadInfo(stuck))) {
            long before = step.get();
            for (long end = System.nanoTime() + PATIENCE_NANOS; System.nanoTime() - end < 0; Thread.interrupted()) {
                LockSupport.parkNanos(end - System.nanoTime());
            }
            stuck = before % 2 == 1 && step.get() == before ? threads.findDeadlockedThreads() : null;
        }
        System.err.println("These threads are in a deadlock:");
        for (ThreadInfo thread : threads.getThreadInfo(stuck, MAX_FRAMES)) {
            System.err.println("\"" + thread.getThreadName() + "\" waits for " + thread.getLockName() + ", held by \""
                    + thread.getLockOwnerName() + "\"");
            Arrays.stream(thread.getStackTrace()).forEach(frame -> System.err.println("    at " + frame));
        }
        halt.run();
    }

    /** A thread that waits with a timeout will break the cycle by itself. */
    private static boolean waitForEver(ThreadInfo[] cycle) {
        return Arrays.stream(cycle)
                .allMatch(thread -> thread != null
                        && thread.getLockName() != null
                        && thread.getThreadState() != Thread.State.TIMED_WAITING);
    }
}
