package io.perfscenario.internal.os;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Repeats a small task beside a scenario, on a thread that no scenario is charged for and that keeps no JVM alive. */
public final class Timers {
    public static final String THREAD = "perf-timer";

    private Timers() {}

    /** Until the result is shut down. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public static ScheduledExecutorService every(Duration period, Runnable task) {
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(work -> {
            Thread thread = new Thread(work, THREAD);
            thread.setDaemon(true);
            return thread;
        });
        timer.scheduleWithFixedDelay(task, period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
        return timer;
    }
}
