package io.perfscenario.internal.stats;

import io.perfscenario.internal.PerfException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The calls in each run of one fork. Where each call makes the next dearer, a fork can be compared with that one only
 * if it makes the same calls.
 */
public record CallCounts(List<Long> warmups, List<Long> runs) {
    private static final double NOTABLE_GROWTH = 1.2;

    public CallCounts {
        if (runs.isEmpty()
                || Stream.concat(warmups.stream(), runs.stream()).anyMatch(calls -> calls == null || calls < 1)) {
            throw new PerfException("it holds a run without calls");
        }
    }

    /** The first fork's calls, if they grew dearer in every fork. */
    public static Optional<CallCounts> ifGrowing(List<ForkSample> forks) {
        if (forks.isEmpty() || !forks.stream().allMatch(fork -> grow(fork.warmups(), fork.runs()))) {
            return Optional.empty();
        }
        return Optional.of(
                new CallCounts(calls(forks.get(0).warmups()), calls(forks.get(0).runs())));
    }

    private static List<Long> calls(List<Run> runs) {
        return runs.stream().map(Run::calls).toList();
    }

    /** Whether calls were notably dearer in the last third of a fork's runs than in the first. */
    public static boolean grow(List<Run> warmups, List<Run> runs) {
        double[] costs = Stream.concat(warmups.stream(), runs.stream())
                .mapToDouble(Run::nanosPerCall)
                .toArray();
        int third = costs.length / 3;
        return third > 0
                && StatUtils.percentile(costs, costs.length - third, third, 50)
                        > NOTABLE_GROWTH * StatUtils.percentile(costs, 0, third, 50);
    }
}
