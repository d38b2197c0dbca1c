package io.perfscenario.internal.fork.worker;

import java.util.concurrent.locks.LockSupport;

/**
 * When one thread's calls are due. Its clock stands still between turns, so a backlog carries over and the time that
 * the other sides take delays no call.
 */
final class Timetable {
    /** Measured when a JVM's first timetable is made. */
    static final PreciseWait WAIT = PreciseWait.measured(System::nanoTime, LockSupport::parkNanos);

    private final double interval;
    private final double phase;
    private long turnStart;
    private double dueAfterStart;

    Timetable(double callsPerSecond, int threads, int thread) {
        interval = 1e9 * threads / callsPerSecond;
        phase = 1e9 * thread / callsPerSecond;
        restart();
    }

    void restart() {
        dueAfterStart = phase;
    }

    void resume(long now) {
        turnStart = now;
    }

    void pause(long now) {
        dueAfterStart -= (double) (now - turnStart);
    }

    long due() {
        return turnStart + (long) dueAfterStart;
    }

    void advance() {
        dueAfterStart += interval;
    }

    /** Puts the timetable back by as much as a hook, and not the scenario, has made the next call late. */
    void excuse(long hookStart, long hookEnd) {
        dueAfterStart += (double) Math.max(0, Math.min(hookEnd - hookStart, hookEnd - due()));
    }
}
