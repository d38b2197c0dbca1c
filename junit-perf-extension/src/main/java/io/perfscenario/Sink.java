package io.perfscenario;

import org.jspecify.annotations.Nullable;

/**
 * A scenario parameter that takes results, so that the JIT compiler cannot delete the work that made them. It neither
 * boxes nor allocates.
 *
 * <pre>{@code
 * @PerfScenario
 * void hash(Sink sink) {
 *     sink.consume(Arrays.hashCode(bytes));
 * }
 * }</pre>
 */
public interface Sink {

    /** Keeps the object, and the work that made it, from being optimised away. */
    void consume(@Nullable Object value);

    /** Keeps the work that made the value. It also takes {@code byte}, {@code short} and {@code char}. */
    void consume(int value);

    /** Keeps the work that made the value. */
    void consume(long value);

    /** Keeps the work that made the value. It also takes {@code float}. */
    void consume(double value);

    /** Keeps the work that made the value. */
    void consume(boolean value);
}
