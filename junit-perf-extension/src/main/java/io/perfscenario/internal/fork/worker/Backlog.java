package io.perfscenario.internal.fork.worker;

import io.perfscenario.internal.PerfException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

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
        boolean wasBlocked;
        boolean endsBlockedTasks;
        long look;
        long busyLook;
        long cpuNanos;
        long computedAt;
        long progressAt;
        long busyAt;
    }

    private final Map<Long, Watched> watched = new HashMap<>();
    private final long patience;
    private long looks;
    private @Nullable String stillWorking;

    /** Only a longer wait tells a slow task from a server's connection, so it is made until one has been in vain. */
    private long blockedPatience = NEW_THREAD_PATIENCE_NANOS;

    /** Must be made before the first call, to learn which threads are busy without any. */
    Backlog() {
        this(PATIENCE_NANOS);
    }

    Backlog(long patience) {
        this.patience = patience;
        await(SET_UP_PATIENCE_NANOS);
    }

    /** Returns for how long the other threads still had work. */
    long await() {
        return await(NEW_THREAD_PATIENCE_NANOS);
    }

    /** Throws if the last wait gave up on a thread that takes work and was still getting on with it. */
    void requireDone() {
        if (stillWorking != null) {
            throw new PerfException("Thread \"" + stillWorking + "\" was still working "
                    + TimeUnit.NANOSECONDS.toSeconds(patience) + " s after the last call, so the work that calls leave"
                    + " to it cannot be timed. Pass each task's Future to the Sink. If the task never ends, start it in"
                    + " the set-up.");
        }
    }

    private long await(long newThreadPatience) {
        long start = System.nanoTime();
        stillWorking = null;
        for (Watched thread : watched.values()) {
            thread.computedAt = 0;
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
            thread.endsBlockedTasks = thread.wasBlocked;
            return false;
        }
        if (activity == ThreadActivity.PERIODIC || (activity == ThreadActivity.SLEEPING && !thread.takesWork)) {
            thread.ignored = true;
        }
        if (thread.ignored || activity == ThreadActivity.IDLE) {
            return false;
        }
        long cpuNanos = THREADS.getThreadCpuTime(info.getThreadId());
        if (cpuNanos != thread.cpuNanos) {
            thread.computedAt = now;
        }
        if (activity != ThreadActivity.BLOCKED_IN_TASK || cpuNanos != thread.cpuNanos) {
            thread.progressAt = now;
        }
        thread.cpuNanos = cpuNanos;
        // A scheduler's thread that is caught waking up has not been busy all this time.
        if (thread.busyLook == looks - 1) {
            thread.busyAt = now;
        }
        thread.busyLook = looks;
        long blocked = now - thread.progressAt;
        thread.wasBlocked |= blocked > BLOCKED_PATIENCE_NANOS / 2;
        if (now > (thread.takesWork ? patience : newThreadPatience)
                || (blocked > blockedPatience && !thread.endsBlockedTasks)) {
            giveUp(thread, info.getThreadName(), now);
        }
        return !thread.ignored;
    }

    private void giveUp(Watched thread, String name, long now) {
        thread.ignored = true;
        thread.wasBlocked = false;
        if (now - thread.progressAt > BLOCKED_PATIENCE_NANOS) {
            blockedPatience = BLOCKED_PATIENCE_NANOS;
        }
        if (thread.takesWork && now > patience && thread.computedAt > patience / 2) {
            stillWorking = name;
        }
    }
}
