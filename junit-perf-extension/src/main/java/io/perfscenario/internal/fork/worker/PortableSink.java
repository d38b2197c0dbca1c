package io.perfscenario.internal.fork.worker;

import io.perfscenario.Sink;
import org.jspecify.annotations.Nullable;

/** A sink for a JVM without {@link ForkFlags}, at about a nanosecond a value. Each thread has its own. */
@SuppressWarnings("UnusedVariable") // The fields are written so that the JIT compiler must make the values.
final class PortableSink implements Sink {
    private final LazyValues lazyValues;
    private @Nullable Object object;
    private long number;

    PortableSink(LazyValues lazyValues) {
        this.lazyValues = lazyValues;
    }

    @Override
    public void consume(@Nullable Object value) {
        if (Inspection.isOn()) {
            lazyValues.finish(value);
        }
        // Comparing first keeps a value from being dropped when the next one overwrites it in the same call.
        if (object != value) {
            object = value;
        }
    }

    @Override
    public void consume(int value) {
        number += value;
    }

    @Override
    public void consume(long value) {
        number += value;
    }

    @Override
    public void consume(double value) {
        number += Double.doubleToRawLongBits(value);
    }

    @Override
    public void consume(boolean value) {
        number += value ? 1 : 0;
    }
}
