package io.perfscenario.examples;

import static io.perfscenario.Metric.ALLOCATION;
import static io.perfscenario.Metric.LATENCY_P99;
import static io.perfscenario.Metric.THREAD_CPU_TIME;

import io.perfscenario.Counters;
import io.perfscenario.PerfLimit;
import io.perfscenario.PerfScenario;
import io.perfscenario.Sink;

/** Gates on something other than throughput. */
class LimitsPerfTest {
    final WordIndex index = new WordIndex(WordIndex.sampleWords(50_000));

    @PerfScenario
    @PerfLimit(metric = ALLOCATION, maxPercent = 105)
    @PerfLimit(metric = THREAD_CPU_TIME, maxPercent = 110)
    void prefixSearch(Sink sink) {
        sink.consume(index.startingWith("ab"));
    }

    @PerfScenario(minThroughputPercent = 0)
    @PerfLimit(metric = ALLOCATION, max = "0B")
    void lookUp(Sink sink) {
        sink.consume(index.contains("absolute"));
    }

    @PerfScenario(minThroughputPercent = 0)
    @PerfLimit(counter = "words read", max = "100")
    void readsLittle(Counters counters) {
        counters.add("words read", index.search("mo").wordsRead());
    }

    @PerfScenario(callsPerSecond = 2000, minThroughputPercent = 0)
    @PerfLimit(metric = LATENCY_P99, max = "20ms")
    void underSteadyLoad(Sink sink) {
        sink.consume(index.startingWith("a"));
    }
}
