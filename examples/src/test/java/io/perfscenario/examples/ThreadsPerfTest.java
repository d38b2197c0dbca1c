package io.perfscenario.examples;

import io.perfscenario.PerThread;
import io.perfscenario.PerfScenario;
import io.perfscenario.Sink;
import java.util.SplittableRandom;

/** Several threads, each with state of its own. */
class ThreadsPerfTest {
    final WordIndex index = new WordIndex(WordIndex.sampleWords(50_000));

    @PerThread
    SplittableRandom random() {
        return new SplittableRandom(42);
    }

    @PerfScenario(threads = 4)
    void concurrentSearch(SplittableRandom random, Sink sink) {
        sink.consume(index.startingWith("a" + (char) random.nextInt('a', 'z')));
    }
}
