package io.perfscenario.internal.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * How a scenario is called and counted.
 *
 * @param timesEachCall whether every call's latency is recorded
 */
public record Workload(
        int threads,
        Optional<Double> callsPerSecond,
        long opsPerCall,
        String unit,
        Optional<Integer> keepFastest,
        boolean timesEachCall) {

    /** One thread that calls back to back. */
    public static final Workload PLAIN = new Workload(1, Optional.empty(), 1, "ops", Optional.empty(), false);

    /** Each way in which values measured as {@code now} says cannot be compared with these. */
    public List<String> differencesFrom(Workload now) {
        List<String> found = new ArrayList<>();
        Differences.add(found, "threads", threads, now.threads);
        Differences.add(found, "callsPerSecond", callsPerSecond, now.callsPerSecond);
        Differences.add(found, "opsPerCall", opsPerCall, now.opsPerCall);
        Differences.add(found, "keepFastest", keepFastest, now.keepFastest);
        return found;
    }
}
