package io.perfscenario.internal.measure;

import io.perfscenario.internal.plan.RunSizes;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.stats.CallCounts;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * The lengths and numbers of turns and runs.
 *
 * @param probed whether the probe takes turns too
 * @param callsWanted how many measured calls a fork should make if the counts are left open
 * @param uninterrupted whether the calls must go on without a pause, and so without the probe's turns in between
 * @param warmCalls after how many calls an earlier fork turned out to have been warm
 * @param quotaPeriod the period of a CPU quota that may throttle the forks, or zero
 */
public record Schedule(
        RunSizes sizes,
        Workload workload,
        boolean probed,
        long callsWanted,
        SameCalls sameCalls,
        boolean uninterrupted,
        Optional<Long> warmCalls,
        Duration quotaPeriod) {

    public static final Schedule ONE_CALL = new Schedule(RunSizes.ONE_CALL, Workload.PLAIN, false, 1);

    private static final int MIN_REPEATS = 4;
    private static final int MIN_LONG_REPEATS = 2;
    private static final int MAX_REPEATS = 8;

    /** A side that needs longer than this for the same calls is so much slower that their number no longer matters. */
    private static final int MAX_RUN_LENGTHS = 10;

    public Schedule(RunSizes sizes, Workload workload, boolean probed, long callsWanted) {
        this(sizes, workload, probed, callsWanted, SameCalls.ONLY_IF_GROWING, false, Optional.empty(), Duration.ZERO);
    }

    Schedule withoutPauses() {
        return new Schedule(sizes, workload, probed, callsWanted, sameCalls, true, warmCalls, quotaPeriod);
    }

    /** With these calls to make again, unless it has others. */
    Schedule following(Optional<CallCounts> earlier) {
        return with(sameCalls.iterations(), sameCalls.earlier().or(() -> earlier));
    }

    /** Holds measured runs to so many calls per thread, if their number is to be fixed and is not yet. */
    Schedule fixedAt(long iterations) {
        return sameCalls.fixesIterations() && sameCalls.iterations().isEmpty()
                ? with(Optional.of(iterations), sameCalls.earlier())
                : this;
    }

    private Schedule with(Optional<Long> iterations, Optional<CallCounts> earlier) {
        SameCalls same = new SameCalls(sameCalls.fixesIterations(), iterations, earlier, sameCalls.fromTheStart());
        return new Schedule(sizes, workload, probed, callsWanted, same, uninterrupted, warmCalls, quotaPeriod);
    }

    /** Whether a fork may make runs besides its warm-up and measured ones. */
    boolean allowsMoreRuns() {
        return sizes.warmups().isEmpty() || sizes.repeats().isEmpty();
    }

    /** The calls per thread in a run, if they are counted out. */
    Optional<Long> iterations(boolean measured) {
        return sizes.iterations().map(Long::valueOf).or(() -> measured ? sameCalls.iterations() : Optional.empty());
    }

    /** The time after which a run ends, whatever its calls. */
    long longestRunNanos(boolean measured) {
        if (sizes.iterations().isPresent()) {
            return Long.MAX_VALUE;
        }
        return runNanos() * (iterations(measured).isPresent() ? MAX_RUN_LENGTHS : 1);
    }

    /**
     * Short, so that all sides see the same machine. Several threads need longer to overlap as they really would, and
     * the cold call that starts each turn must not reach a percentile.
     */
    long turnNanos() {
        long millis = workload.callsPerSecond().isPresent()
                ? 500
                : workload.timesEachCall() ? 200 : workload.isConcurrent() ? 100 : 20;
        return inWholePeriods(TimeUnit.MILLISECONDS.toNanos(millis));
    }

    /** A quota stalls the forks once in each period. Any shorter stretch would meet the stall or miss it by luck. */
    long inWholePeriods(long nanos) {
        long period = Math.max(1, quotaPeriod.toNanos());
        return (nanos + period - 1) / period * period;
    }

    /** The length of a run whose calls are not counted out. It never varies, since hooks may reset state per run. */
    long runNanos() {
        return Math.max(turnNanos(), TimeUnit.MILLISECONDS.toNanos(200));
    }

    /** A fork that took long to warm up is dear, so it measures for longer. With calls of seconds, the budget is better spent on more forks. */
    int repeatsAfter(long warmupNanos, long lastRunNanos) {
        int least = lastRunNanos < TimeUnit.SECONDS.toNanos(1) ? MIN_REPEATS : MIN_LONG_REPEATS;
        int chosen = (int) Math.max(least, Math.min(MAX_REPEATS, warmupNanos / 3 / Math.max(runNanos(), lastRunNanos)));
        return sizes.repeats()
                .or(() -> workload.keepFastest().map(kept -> 3 * kept))
                .or(() -> sameCalls.earlier().map(calls -> calls.runs().size()))
                .orElse(chosen);
    }
}
