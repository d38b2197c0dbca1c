package io.perfscenario.internal.fork.worker;

import io.perfscenario.internal.os.Timers;
import java.util.Arrays;
import java.util.List;

/** Lists this JVM's platform threads without stopping it. */
final class LiveThreads {
    private static final ThreadGroup SYSTEM = root(Thread.currentThread().getThreadGroup());
    private static final String REAPER = "process reaper";
    private static final List<String> NOT_USERS =
            List.of("perf-caller-", "perf-deadlocks", "perf-watchdog", Timers.THREAD, "Common-Cleaner", "JFR ", REAPER);

    private LiveThreads() {}

    /** The ids of all but the current thread, the harness's and the JVM's own. */
    @SuppressWarnings("deprecation") // Java 17 has no threadId().
    static long[] ofUser() {
        Thread[] threads = all();
        long[] ids = new long[threads.length];
        int count = 0;
        for (Thread thread : threads) {
            if (thread != Thread.currentThread() && thread.getThreadGroup() != SYSTEM && isUsers(thread.getName())) {
                ids[count++] = thread.getId();
            }
        }
        return Arrays.copyOf(ids, count);
    }

    /** Outside Windows, the JDK keeps a thread for a child process until a minute after its end. */
    static boolean includeAProcessReaper() {
        for (Thread thread : all()) {
            if (thread.getName().startsWith(REAPER)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isUsers(String name) {
        for (String prefix : NOT_USERS) {
            if (name.startsWith(prefix)) {
                return false;
            }
        }
        return true;
    }

    private static Thread[] all() {
        Thread[] threads = new Thread[2 * SYSTEM.activeCount()];
        return Arrays.copyOf(threads, SYSTEM.enumerate(threads));
    }

    private static ThreadGroup root(ThreadGroup group) {
        return group.getParent() == null ? group : root(group.getParent());
    }
}
