package io.perfscenario.internal.measure;

import io.perfscenario.internal.protocol.Worker;
import io.perfscenario.internal.stats.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Finds out whether a worker gains from the pauses between its turns, as code behind a rate limiter does. It makes
 * further runs, which count towards nothing: first without a pause, to use up what pauses have saved, then with some.
 */
final class PauseCheck {
    /** Uses up a second's worth of permits, if the code could go a third faster than its limit. */
    static final long STRETCH_NANOS = TimeUnit.MILLISECONDS.toNanos(3000);

    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
    private static final long AFTER_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final long STEADY_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final double NOTABLE_GAIN = 1.05;
    private static final int PAUSES = 13;
    private static final int MAX_MISSES = 2;
    private static final double NOTABLE_WAITING = 0.15;
    private static final int STRETCHES = 3;

    private final Worker worker;
    private final Schedule schedule;
    private final LongSupplier clock;
    private final List<Run> ended = new ArrayList<>();
    private boolean inRun;
    private long runNanos;

    PauseCheck(Worker worker, Schedule schedule, LongSupplier clock) {
        this.worker = worker;
        this.schedule = schedule;
        this.clock = clock;
    }

    /**
     * True if the worker gains from its pauses.
     *
     * @param inTurns the runs that were measured with pauses
     * @param unpausedNanos for how long it has just been running with next to no pause
     */
    boolean gains(List<Run> inTurns, long unpausedNanos) {
        double callNanos = (double) inTurns.stream().mapToLong(Run::nanos).sum() / calls(inTurns);
        double interval = 1e9 / schedule.workload().callsPerSecond().orElse(Double.MAX_VALUE);
        if (Math.max(callNanos, interval) > schedule.runNanos()) {
            return false;
        }
        int stretches = 0;
        while (stretches < STRETCHES
                && waitsMoreThan(inTurns, stretches == 0 ? STRETCH_NANOS - unpausedNanos : STRETCH_NANOS)) {
            stretches++;
        }
        boolean gains = stretches == STRETCHES
                || (schedule.workload().callsPerSecond().isEmpty() && isFasterAfterPauses((long) callNanos));
        // Hooks may rely on a run having all of its calls.
        while (inRun) {
            turn(schedule.turnNanos());
        }
        return gains;
    }

    /** Shows a limit for each second or so, to which one short pause makes no difference. */
    private boolean waitsMoreThan(List<Run> inTurns, long nanos) {
        ended.clear();
        long start = clock.getAsLong();
        do {
            call(schedule.runNanos());
        } while (clock.getAsLong() - start < nanos);
        double excess = waitingNanos(ended) - waitingNanos(inTurns) * calls(ended) / calls(inTurns);
        return excess > NOTABLE_WAITING * (clock.getAsLong() - start);
    }

    /** A sign test, which ordinary code leaves after three or four pauses. The probe makes the pause, as it does in turns. */
    private boolean isFasterAfterPauses(long callNanos) {
        worker.probe(0);
        double before = call(STEADY_NANOS);
        int misses = 0;
        for (int pause = 0; pause < PAUSES && misses <= MAX_MISSES; pause++) {
            worker.probe(Math.max(PAUSE_NANOS, callNanos));
            double rested = call(AFTER_PAUSE_NANOS);
            double after = call(STEADY_NANOS);
            misses += rested * NOTABLE_GAIN < Math.min(before, after) ? 0 : 1;
            before = after;
        }
        return misses <= MAX_MISSES;
    }

    /** Calls for about so long, in runs of the usual size, and returns the time per call. */
    private double call(long nanos) {
        long start = clock.getAsLong();
        long elapsed = 0;
        long calls = 0;
        while (calls == 0 || clock.getAsLong() - start < nanos) {
            Worker.Turn turn = turn(Math.min(schedule.turnNanos(), calls == 0 ? nanos : nanos - elapsed));
            elapsed += turn.elapsedNanos();
            calls += turn.calls();
        }
        return (double) elapsed / calls;
    }

    private Worker.Turn turn(long nanos) {
        if (!inRun) {
            worker.beginRun(schedule.iterations(true).orElse(Worker.UNLIMITED));
            runNanos = 0;
        }
        Worker.Turn turn = worker.turn(nanos);
        runNanos += turn.elapsedNanos();
        inRun = !turn.complete() && runNanos < schedule.longestRunNanos(true);
        if (!inRun) {
            ended.add(worker.endRun());
        }
        return turn;
    }

    private double waitingNanos(List<Run> runs) {
        double threads = schedule.workload().threads();
        return runs.stream()
                .mapToDouble(run -> run.nanos()
                        - 1e6 * run.gcMillis()
                        - (Math.max(0, run.threadCpuNanos()) + Math.max(0, run.queuedNanos())) / threads)
                .sum();
    }

    private static long calls(List<Run> runs) {
        return runs.stream().mapToLong(Run::calls).sum();
    }
}
