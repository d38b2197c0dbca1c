package io.perfscenario.benchmarks;

import java.util.Arrays;

/** The CPU-bound work. It shares no code with the product's probe. */
final class HashAndSort extends Body {
    private final long[] numbers = new long[2048];
    private long seed;

    @Override
    long work() {
        for (int i = 0; i < numbers.length; i++) {
            long mixed = (seed += 0x9E3779B97F4A7C15L) * 0xBF58476D1CE4E5B9L;
            numbers[i] = mixed ^ (mixed >>> 31);
        }
        Arrays.sort(numbers);
        return numbers[numbers.length / 2];
    }
}
