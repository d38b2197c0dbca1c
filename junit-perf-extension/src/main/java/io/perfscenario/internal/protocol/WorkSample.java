package io.perfscenario.internal.protocol;

import io.perfscenario.internal.plan.CountedCalls;
import io.perfscenario.internal.profile.CallGraph;
import io.perfscenario.internal.profile.CountedCause;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a counting fork found, per operation.
 *
 * @param metrics by the key of a metric
 * @param coarse the methods that ran and were too large for exact counters
 * @param gaps why the count is incomplete, each as a clause
 * @param fall what became of the work of a call while the fork waited for it to settle
 * @param childWorked whether a process that the fork had started used the processor during the calls
 * @param statement under a limit on SQL, the one that was sent most often
 */
public record WorkSample(
        CountedCalls calls,
        Map<String, Double> metrics,
        CallGraph graph,
        List<String> coarse,
        List<String> gaps,
        Fall fall,
        boolean childWorked,
        Optional<CountedCause.Statement> statement) {
    /** {@code share} is the work of the counted calls over that of the first ones, which are left out if it fell. */
    public record Fall(double share, boolean hasEnded) {
        public static final Fall NONE = new Fall(1, true);

        /** Calls of uneven cost can fall a few times in a row by chance, but not this far. */
        public static final double REAL = 0.95;
    }
}
