package io.perfscenario.internal.fork.worker;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Waits for work that calls have left to other threads. Such work ends once the calls stop. A thread that stays busy,
 * or that works by the clock, is not working off calls, and is left alone until it is seen waiting for work.
 */
final class Backlog {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final long MIN_POLL_NANOS = 200_000;
    private static final int POLLS_PER_WAIT = 50;

    /** How long a thread may stay busy before it is given up on. It is most for one that is known to run out of work. */
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(30);

    private static final long NEW_THREAD_PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long SET_UP_PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    /** A task that is blocked this long without computing may be serving a connection, or waiting for the next call. */
    private static final long BLOCKED_PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    /** What is known of one thread. */
    private static final class Watched {
        boolean takesWork;
        boolean ignored;
        long look;
        long busyLook;
        long cpuNanos;
        long progressAt;
        long busyAt;
    }

    private final Map<Long, Watched> watched = new HashMap<>();
    private long looks;

    /** Must be made before the first call, to learn which threads are busy without any. */
    Backlog() {
        await(SET_UP_PATIENCE_NANOS);
    }

    /** Returns for how long the other threads still had work. */
    long await() {
        return await(NEW_THREAD_PATIENCE_NANOS);
    }

    private long await(long newThreadPatience) {
        long start = System.nanoTime();
        for (Watched thread : watched.values()) {
            thread.progressAt = 0;
            thread.busyAt = 0;
        }
        for (long now = 0;
                anyIsBusy(now, newThreadPatience) && !Thread.currentThread().isInterrupted();
                now = System.nanoTime() - start) {
            LockSupport.parkNanos(Math.max(MIN_POLL_NANOS, now / POLLS_PER_WAIT));
        }
        long nanos = 0;
        for (Watched thread : watched.values()) {
            nanos = Math.max(nanos, thread.ignored ? 0 : thread.busyAt);
        }
        watched.values().removeIf(thread -> thread.look != looks);
        return nanos;
    }

    private boolean anyIsBusy(long now, long newThreadPatience) {
        long[] ids = LiveThreads.ofUser();
        looks++;
        boolean busy = false;
        if (ids.length > 0) {
            for (ThreadInfo info : THREADS.getThreadInfo(ids, Integer.MAX_VALUE)) {
                busy |= info != null && isBusy(info, now, newThreadPatience);
            }
        }
        return busy;
    }

    private boolean isBusy(ThreadInfo info, long now, long newThreadPatience) {
        Watched thread = watched.computeIfAbsent(info.getThreadId(), id -> new Watched());
        thread.look = looks;
        ThreadActivity activity = ThreadActivity.of(info);
        if (activity == ThreadActivity.AWAITING_WORK) {
            thread.takesWork = true;
            thread.ignored = false;
            return false;
        }
        if (activity == ThreadActivity.PERIODIC || (activity == ThreadActivity.SLEEPING && !thread.takesWork)) {
            thread.ignored = true;
        }
        if (thread.ignored || activity == ThreadActivity.IDLE) {
            return false;
        }
        long cpuNanos = THREADS.getThreadCpuTime(info.getThreadId());
        if (activity != ThreadActivity.BLOCKED_IN_TASK || cpuNanos != thread.cpuNanos) {
            thread.progressAt = now;
        }
        thread.cpuNanos = cpuNanos;
        // A scheduler's thread that is caught waking up has not been busy all this time.
        if (thread.busyLook == looks - 1) {
            thread.busyAt = now;
        }
        thread.busyLook = looks;
        thread.ignored = now > (thread.takesWork ? PATIENCE_NANOS : newThreadPatience)
                || now - thread.progressAt > BLOCKED_PATIENCE_NANOS;
        return !thread.ignored;
    }
}
