package io.perfscenario.internal.fork.count;

import io.perfscenario.Sink;
import io.perfscenario.internal.fork.worker.LazyValues;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** A sink for calls that are counted. Once they are warm it calls no code of the JDK, except to wait for a future. */
final class CountingSink implements Sink {
    private final LazyValues lazyValues;
    private volatile boolean warm;

    CountingSink(LazyValues lazyValues) {
        this.lazyValues = lazyValues;
    }

    void endWarmup() {
        warm = true;
    }

    @Override
    public void consume(@Nullable Object value) {
        if (!warm || value instanceof Future || value instanceof CompletionStage) {
            lazyValues.finish(value);
        }
    }

    @Override
    public void consume(int value) {}

    @Override
    public void consume(long value) {}

    @Override
    public void consume(double value) {}

    @Override
    public void consume(boolean value) {}
}
