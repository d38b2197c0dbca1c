package io.perfscenario.examples;

import io.perfscenario.PerfScenario;
import io.perfscenario.Sink;
import io.perfscenario.Variant;

/** Two ways side by side, which needs no baseline. */
class VariantsPerfTest {
    final WordIndex index = new WordIndex(WordIndex.sampleWords(50_000));

    @PerfScenario(minThroughputPercent = 0)
    @Variant(name = "scan", properties = "index.search=scan")
    @Variant(name = "bisect", properties = "index.search=bisect", minThroughputPercent = 1000)
    void prefixSearch(Sink sink) {
        sink.consume(index.startingWith("mo"));
    }
}
