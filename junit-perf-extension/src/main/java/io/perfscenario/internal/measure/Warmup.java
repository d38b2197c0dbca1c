package io.perfscenario.internal.measure;

import io.perfscenario.internal.stats.ForkSample;
import io.perfscenario.internal.stats.Run;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;

/** Watches one fork's runs for the point at which it has settled. */
public final class Warmup {
    private static final long MIN_WINDOW_NANOS = 380_000_000;
    private static final long MIN_WINDOW_WITH_BACKGROUND_NANOS = 1_500_000_000;
    private static final double NOTABLE_BACKGROUND_CPU = 0.15;
    private static final double MAX_JIT_SHARE = 0.05;
    private static final double MAX_DRIFT = 0.04;

    private static final int CORES = Runtime.getRuntime().availableProcessors();

    private record Step(Run run, long elapsedNanos, long jitMillis) {}

    private final int threads;
    private final long warmCalls;
    private final List<Step> steps = new ArrayList<>();

    Warmup(int threads, Optional<Long> warmCalls) {
        this.threads = threads;
        this.warmCalls = warmCalls.orElse(Long.MAX_VALUE);
    }

    /** The calls that a fork had made when the last third of its warm-up began, which only confirmed that it was warm. */
    public static Optional<Long> warmCalls(ForkSample fork) {
        List<Run> runs = fork.warmups();
        long calls = runs.subList(0, runs.size() - runs.size() / 3).stream()
                .mapToLong(Run::calls)
                .sum();
        return fork.settled() && calls > 0 ? Optional.of(calls) : Optional.empty();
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
     * grows with the warm-up outlasts it, and so does a longer one while other threads are at work. Once there have
     * been as many calls as an earlier fork needed, the shortest window is enough.
     */
    boolean isSettled() {
        return isSteadyFor(Math.max(MIN_WINDOW_NANOS, elapsedNanos() / 3))
                || (steps.stream().mapToLong(step -> step.run().calls()).sum() >= warmCalls
                        && isSteadyFor(MIN_WINDOW_NANOS));
    }

    private boolean isSteadyFor(long wanted) {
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
        return jitMillis * 1e6 <= MAX_JIT_SHARE * window
                && holdsItsSpeed(first)
                && (window >= MIN_WINDOW_WITH_BACKGROUND_NANOS
                        || backgroundNanos(first) <= NOTABLE_BACKGROUND_CPU * window);
    }

    /** A machine that swings between speeds returns to old ones, and a JVM that is still changing reaches new ones. */
    private boolean holdsItsSpeed(int first) {
        int middle = (first + steps.size()) / 2;
        double latest = nanosPerCall(steps.subList(middle, steps.size()));
        DoubleSummaryStatistics seen = steps.subList(Math.max(1, Math.min(first, steps.size() / 3)), middle).stream()
                .mapToDouble(step -> nanosPerCall(List.of(step)))
                .summaryStatistics();
        return Math.abs(Math.log(nanosPerCall(steps.subList(first, middle)) / latest)) <= MAX_DRIFT
                || (seen.getMin() <= latest && latest <= seen.getMax());
    }

    /** CPU time of threads other than the callers and the collector's: a pool, or a compilation not yet reported. */
    private double backgroundNanos(int first) {
        return steps.subList(first, steps.size()).stream()
                .map(Step::run)
                .mapToDouble(run -> run.processCpuNanos() - run.threadCpuNanos() - 1e6 * run.gcMillis() * CORES)
                .sum();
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
