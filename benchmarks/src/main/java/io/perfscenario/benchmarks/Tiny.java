package io.perfscenario.benchmarks;

/** Bodies so short that a harness's own cost shows. The fields are not final, so that they are no constants. */
final class Tiny {
    private double number = 42.5;
    private long seed = 1;

    double nanoseconds() {
        return Math.sqrt(number);
    }

    long microsecond() {
        long x = seed;
        for (int i = 0; i < 500; i++) {
            x ^= x << 13;
            x ^= x >>> 7;
            x ^= x << 17;
        }
        return x;
    }
}
