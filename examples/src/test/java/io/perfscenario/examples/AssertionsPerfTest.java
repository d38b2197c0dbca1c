package io.perfscenario.examples;

import static io.perfscenario.Metric.ALLOCATION;
import static io.perfscenario.assertj.PerfAssertions.assertThat;

import io.perfscenario.AfterScenario;
import io.perfscenario.PerfResult;
import io.perfscenario.PerfScenario;
import io.perfscenario.Sink;

/** Limits written as assertions. */
class AssertionsPerfTest {
    final WordIndex index = new WordIndex(WordIndex.sampleWords(50_000));

    @PerfScenario
    void prefixSearch(Sink sink) {
        sink.consume(index.startingWith("ab"));
    }

    @AfterScenario
    static void check(PerfResult result) {
        assertThat(result).metric(ALLOCATION).isAtMostPercentOfReference(105).isAtMost("4KiB");
    }
}
