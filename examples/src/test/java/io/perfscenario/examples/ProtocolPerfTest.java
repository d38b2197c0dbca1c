package io.perfscenario.examples;

import static io.perfscenario.Metric.ALLOCATION;

import io.perfscenario.PerfLimit;
import io.perfscenario.PerfScenario;
import io.perfscenario.Sink;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Counts that are spelt out, parameters, and an annotation of one's own. */
class ProtocolPerfTest {

    final List<String> words = WordIndex.sampleWords(10_000);

    @PerfScenario(warmups = 2, repeats = 3, iterations = 100, opsPerCall = 10_000, unit = "words")
    void build(Sink sink) {
        sink.consume(new WordIndex(words));
    }

    @PerfScenario
    @ParameterizedTest
    @ValueSource(ints = {100, 10_000})
    void buildSome(int count, Sink sink) {
        sink.consume(new WordIndex(words.subList(0, count)));
    }

    @Retention(RetentionPolicy.RUNTIME)
    @PerfScenario(minThroughputPercent = 95)
    @PerfLimit(metric = ALLOCATION, maxPercent = 105)
    @interface HotPath {}

    @HotPath
    void buildOne(Sink sink) {
        sink.consume(new WordIndex(words.subList(0, 1)));
    }
}
