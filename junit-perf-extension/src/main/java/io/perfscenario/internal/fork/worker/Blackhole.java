package io.perfscenario.internal.fork.worker;

import io.perfscenario.Sink;
import org.jspecify.annotations.Nullable;

/** A sink that costs nothing: {@link ForkFlags} tells the JIT compiler that these empty methods use their argument. */
final class Blackhole implements Sink {
    private final LazyValues lazyValues;

    Blackhole(LazyValues lazyValues) {
        this.lazyValues = lazyValues;
    }

    @Override
    public void consume(@Nullable Object value) {
        if (Inspection.isOn()) {
            lazyValues.finish(value);
        }
        swallow(value);
    }

    @Override
    public void consume(int value) {
        swallow(value);
    }

    @Override
    public void consume(long value) {
        swallow(value);
    }

    @Override
    public void consume(double value) {
        swallow(value);
    }

    @Override
    public void consume(boolean value) {
        swallow(value);
    }

    static void swallow(@Nullable Object value) {}

    static void swallow(int value) {}

    static void swallow(long value) {}

    static void swallow(double value) {}

    static void swallow(boolean value) {}
}
