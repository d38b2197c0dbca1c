package io.perfscenario.internal.protocol;

import io.perfscenario.internal.plan.CallPattern;
import io.perfscenario.internal.plan.CountedCalls;
import java.util.List;
import java.util.Optional;

/**
 * What a counting fork is to do.
 *
 * @param calls those of the fork that this one is compared with; empty to choose them
 * @param iterations the most calls per thread that the user allows between the run hooks
 * @param round picks the order in a {@code Set.of} and the identity hashes, so that rounds sample them
 */
public record CountRequest(
        List<CallPattern> patterns, Optional<CountedCalls> calls, Optional<Integer> iterations, int round) {
    /** A copy in the agent's folder, since the agent needs the patterns before the fork has a connection. */
    public static final String FILE = "request";

    /** With these calls, unless it gives others. */
    public CountRequest orCalls(CountedCalls chosen) {
        return new CountRequest(patterns, Optional.of(calls.orElse(chosen)), iterations, round);
    }
}
