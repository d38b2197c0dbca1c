package io.perfscenario.internal.fork.worker;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A pool whose threads all run the same task. They meet on a monitor, which unlike an executor allocates nothing. */
final class CallerThreads {
    /** After one thread has thrown, the others may be waiting for it for ever. */
    private static final long GRACE_MILLIS = 2000;

    private final String prefix;
    private final Runnable onFailure;
    private final List<Member> members = new ArrayList<>();
    private ScenarioThreads.Task task = thread -> {};
    private int unfinished;
    private boolean dismissed;
    private @Nullable Throwable failure;

    private final class Member {
        final int index = members.size();
        final Thread thread = new Thread(() -> serve(this), prefix + (index + 1));
        boolean asked;
        boolean working;
        boolean released;
    }

    CallerThreads(String prefix, int size, Runnable onFailure) {
        this.prefix = prefix;
        this.onFailure = onFailure;
        while (members.size() < size) {
            Member member = new Member();
            members.add(member);
            member.thread.setDaemon(true);
            member.thread.start();
        }
    }

    /** Hands the task to every thread, and does not wait for them. */
    synchronized void start(ScenarioThreads.Task next) {
        task = next;
        failure = null;
        unfinished = members.size();
        for (Member member : members) {
            member.asked = true;
            member.released = false;
        }
        notifyAll();
    }

    /** Runs the task on every thread that is not stuck in an earlier one, and throws the first failure. */
    synchronized void run(ScenarioThreads.Task next) throws Throwable {
        boolean someAreStuck = unfinished > 0;
        start(next);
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

    synchronized boolean isWorking() {
        return unfinished > 0;
    }

    /** Interrupts the threads that are in this state within their task. */
    synchronized void release(Thread.State state) {
        for (Member member : members) {
            if (member.working && member.thread.getState() == state) {
                member.released = true;
                member.thread.interrupt();
            }
        }
    }

    /** True if a thread is in native code and uses no processor for a while. */
    @SuppressWarnings("deprecation") // Java 17 has no threadId().
    boolean isBlockedInNativeCode() {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        for (Member member : members) {
            long id = member.thread.getId();
            long cpuNanos = threads.getThreadCpuTime(id);
            if (threads.getThreadInfo(id).isInNative()) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(GRACE_MILLIS));
                if (threads.getThreadCpuTime(id) == cpuNanos) {
                    return true;
                }
            }
        }
        return false;
    }

    synchronized boolean wasReleased(int thread) {
        return members.get(thread).released;
    }

    private void serve(Member member) {
        for (ScenarioThreads.Task next = await(member); next != null; next = await(member)) {
            try {
                next.run(member.index);
                finish(member, null);
            } catch (Throwable thrown) {
                onFailure.run();
                finish(member, thrown);
            }
        }
    }

    private synchronized ScenarioThreads.@Nullable Task await(Member member) {
        while (!member.asked && !dismissed) {
            try {
                wait();
            } catch (InterruptedException sentByTheScenario) {
                // Nothing of ours interrupts a thread between its tasks.
            }
        }
        member.asked = false;
        member.working = true;
        return dismissed ? null : task;
    }

    /** Under the same lock as {@link #release}, so that no interrupt is left over for the next task. */
    private synchronized void finish(Member member, @Nullable Throwable thrown) {
        Thread.interrupted();
        member.working = false;
        if (failure == null) {
            failure = thrown;
        }
        if (--unfinished == 0 || thrown != null) {
            notifyAll();
        }
    }
}
