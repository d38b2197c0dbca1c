package io.perfscenario.internal.fork.worker;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The threads that call the scenario. A single one is the current thread, so that thread-bound state from
 * {@code @BeforeEach} works. Several meet on a monitor, which unlike the JDK's barriers allocates nothing.
 */
final class CallerThreads {
    /** After one thread has thrown, the others may be waiting for it for ever. */
    private static final long GRACE_MILLIS = 2000;

    interface Task {
        void run(int thread) throws Throwable;
    }

    private final int size;
    private final Runnable onFailure;
    private final boolean[] working;
    private Task task = thread -> {};
    private int unfinished;
    private boolean dismissed;
    private @Nullable Throwable failure;

    CallerThreads(int size, Runnable onFailure) {
        this.size = size;
        this.onFailure = onFailure;
        working = new boolean[size];
        for (int i = 0; size > 1 && i < size; i++) {
            int thread = i;
            Thread member = new Thread(() -> serve(thread), "perf-caller-" + (i + 1));
            member.setDaemon(true);
            member.start();
        }
    }

    boolean isCurrentThread() {
        return size == 1;
    }

    /** Runs the task on every thread that is not stuck in an earlier one, and throws the first failure. */
    void run(Task next) throws Throwable {
        if (isCurrentThread()) {
            next.run(0);
        } else {
            runOnAll(next);
        }
    }

    private synchronized void runOnAll(Task next) throws Throwable {
        boolean someAreStuck = unfinished > 0;
        task = next;
        failure = null;
        unfinished = size;
        Arrays.fill(working, true);
        notifyAll();
        while (unfinished > 0 && failure == null && !someAreStuck) {
            wait();
        }
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(GRACE_MILLIS);
        while (unfinished > 0 && System.nanoTime() - end < 0) {
            TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
        }
        if (failure != null) {
            throw failure;
        }
    }

    synchronized void dismiss() {
        dismissed = true;
        notifyAll();
    }

    private void serve(int thread) {
        for (Task next = await(thread); next != null; next = await(thread)) {
            try {
                next.run(thread);
                finish(null);
            } catch (Throwable thrown) {
                onFailure.run();
                finish(thrown);
            }
        }
    }

    private synchronized @Nullable Task await(int thread) {
        while (!working[thread] && !dismissed) {
            try {
                wait();
            } catch (InterruptedException leftByTheScenario) {
                // Nothing of ours interrupts these threads.
            }
        }
        working[thread] = false;
        return dismissed ? null : task;
    }

    private synchronized void finish(@Nullable Throwable thrown) {
        if (failure == null) {
            failure = thrown;
        }
        if (--unfinished == 0 || thrown != null) {
            notifyAll();
        }
    }
}
