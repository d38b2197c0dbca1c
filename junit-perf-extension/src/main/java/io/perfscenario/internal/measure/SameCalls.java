package io.perfscenario.internal.measure;

import io.perfscenario.internal.stats.CallCounts;
import java.util.Optional;

/**
 * How sides come to make the same calls where the user gave no count, since a call's cost may depend on those before.
 *
 * @param fixesIterations whether all measured runs must have the same number of calls
 * @param iterations that number for each thread; empty for a first fork, which takes it from its latest run
 * @param earlier the calls of an earlier fork, to make again
 * @param fromTheStart whether live sides keep level even before their calls are seen to grow dearer
 */
public record SameCalls(
        boolean fixesIterations, Optional<Long> iterations, Optional<CallCounts> earlier, boolean fromTheStart) {
    static final SameCalls ONLY_IF_GROWING = new SameCalls(false, Optional.empty(), Optional.empty(), false);
}
