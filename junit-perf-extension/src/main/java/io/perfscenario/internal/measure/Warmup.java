package io.perfscenario.internal.measure;

import io.perfscenario.internal.model.Run;
import java.util.ArrayList;
import java.util.List;

/** Watches one fork's runs for the point at which it has settled. */
final class Warmup {
    private static final long MIN_WINDOW_NANOS = 380_000_000;
    private static final double MAX_JIT_SHARE = 0.05;
    private static final double MAX_DRIFT = 0.04;

    private record Step(Run run, long elapsedNanos, long jitMillis) {}

    private final int threads;
    private final List<Step> steps = new ArrayList<>();

    Warmup(int threads) {
        this.threads = threads;
    }

    void add(Run run, long elapsedNanos, long jitMillis) {
        steps.add(new Step(run, elapsedNanos, jitMillis));
    }

    long elapsedNanos() {
        return steps.stream().mapToLong(Step::elapsedNanos).sum();
    }

    /**
     * Whether speed held steady and the JIT compiler was idle over the last third of the time. Speed alone has false
     * plateaus while a long compilation is under way, and the compiler reports one only when it is done: a window that
     * grows with the warm-up outlasts it.
     */
    boolean isSettled() {
        long wanted = Math.max(MIN_WINDOW_NANOS, elapsedNanos() / 3);
        long window = 0;
        int first = steps.size();
        while (window < wanted || steps.size() - first < 2) {
            if (--first < 1) {
                return false;
            }
            window += steps.get(first).elapsedNanos();
        }
        long jitMillis =
                steps.get(steps.size() - 1).jitMillis() - steps.get(first - 1).jitMillis();
        int middle = (first + steps.size()) / 2;
        double drift = nanosPerCall(steps.subList(first, middle)) / nanosPerCall(steps.subList(middle, steps.size()));
        return jitMillis * 1e6 <= MAX_JIT_SHARE * window && Math.abs(Math.log(drift)) <= MAX_DRIFT;
    }

    /** Leaves out waits for a core, so that a busy machine does not look like a JVM that is still changing. */
    private double nanosPerCall(List<Step> part) {
        double nanos = 0;
        long calls = 0;
        for (Step step : part) {
            Run run = step.run();
            nanos += Math.max(1, threads == 1 ? run.nanos() - Math.max(0, run.queuedNanos()) : run.nanos());
            calls += run.calls();
        }
        return nanos / calls;
    }
}
