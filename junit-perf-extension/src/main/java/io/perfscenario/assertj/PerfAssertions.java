package io.perfscenario.assertj;

import io.perfscenario.PerfResult;

/**
 * The entry point for assertions on a scenario's result. They judge by intervals, as {@code @PerfLimit} does: one that
 * is clearly broken fails the test, and one that the samples cannot decide aborts it.
 *
 * <pre>{@code
 * @AfterScenario
 * static void check(PerfResult result) {
 *     assertThat(result).metric(ALLOCATION).isAtMostPercentOfReference(105);
 * }
 * }</pre>
 */
public final class PerfAssertions {
    private PerfAssertions() {}

    /** Starts an assertion on the result that an {@code @AfterScenario} method was given. */
    public static PerfResultAssert assertThat(PerfResult result) {
        return new PerfResultAssert(result);
    }
}
