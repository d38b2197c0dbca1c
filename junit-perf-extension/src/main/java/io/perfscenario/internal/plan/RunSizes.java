package io.perfscenario.internal.plan;

import java.util.Optional;

/** How much to measure. What is empty is chosen while measuring; what is given is followed exactly. */
public record RunSizes(
        Optional<Integer> warmups, Optional<Integer> repeats, Optional<Integer> iterations, Optional<Integer> forks) {

    public static final RunSizes ONE_CALL =
            new RunSizes(Optional.of(0), Optional.of(1), Optional.of(1), Optional.of(1));

    public boolean inTestJvm() {
        return forks.equals(Optional.of(0));
    }

    /** Whether the user has fixed the total number of calls. */
    public boolean areAllGiven() {
        return warmups.isPresent() && repeats.isPresent() && iterations.isPresent() && forks.isPresent();
    }
}
