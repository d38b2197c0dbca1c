package io.perfscenario.examples;

import io.perfscenario.PerfScenario;
import io.perfscenario.Sink;

/** The shortest scenario. It is judged against a stored baseline, or against whatever perf.against names. */
class SearchPerfTest {
    final WordIndex index = new WordIndex(WordIndex.sampleWords(50_000));

    @PerfScenario
    void prefixSearch(Sink sink) {
        sink.consume(index.startingWith("ab"));
    }
}
