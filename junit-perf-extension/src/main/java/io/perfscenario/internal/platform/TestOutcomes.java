package io.perfscenario.internal.platform;

import io.perfscenario.internal.PerfException;

/** Delegates to {@link Session}. */
public final class TestOutcomes {
    private TestOutcomes() {}

    public static PerfException forTheLog(PerfException problem) {
        return Session.forTheLog(problem);
    }
}
