package io.perfscenario.internal.fork.worker;

import java.lang.management.ThreadInfo;

/** What a thread is doing, as far as its state and stack tell. Virtual threads show as their carriers, which are a pool. */
enum ThreadActivity {
    /** Waiting at the empty queue of a pool, or at another blocking queue. */
    AWAITING_WORK,
    /** Computing, or in a pool's task that will go on by itself. */
    WORKING,
    /** In a pool's task that waits for input or for another thread. */
    BLOCKED_IN_TASK,
    /** Outside a pool, and waiting for a time: part of a task for a queue's consumer, and a pause for any other. */
    SLEEPING,
    /** Running what a timer repeats. */
    PERIODIC,
    /** Outside a pool, and waiting for input or for another thread. */
    IDLE;

    private static final String CONCURRENT = "java.util.concurrent.";

    static ThreadActivity of(ThreadInfo thread) {
        boolean inPool = false;
        boolean betweenTasks = false;
        boolean atQueue = false;
        for (StackTraceElement frame : thread.getStackTrace()) {
            String type = frame.getClassName();
            String method = frame.getMethodName();
            if (type.equals("java.util.TimerThread") || (type.startsWith(CONCURRENT) && method.equals("runAndReset"))) {
                return PERIODIC;
            }
            if (type.startsWith(CONCURRENT)) {
                inPool |= method.equals("runWorker");
                betweenTasks |= method.equals("getTask") || method.equals("awaitWork");
                atQueue |= method.startsWith("take") || method.startsWith("poll");
            }
        }
        Thread.State state = thread.getThreadState();
        if (state == Thread.State.BLOCKED || (state == Thread.State.RUNNABLE && !thread.isInNative())) {
            return WORKING;
        }
        if (betweenTasks || atQueue) {
            return AWAITING_WORK;
        }
        if (state == Thread.State.TIMED_WAITING) {
            return inPool ? WORKING : SLEEPING;
        }
        return inPool ? BLOCKED_IN_TASK : IDLE;
    }
}
