package shop;

/** The code under test. A slowdown is planted by raising {@code PASSES}. */
public class Prices {
    private static final int PASSES = 1;

    public long[] table() {
        long[] table = new long[4096];
        long x = 88172645463325252L;
        for (int i = 0; i < PASSES * 150_000; i++) {
            x ^= x << 13;
            x ^= x >>> 7;
            x ^= x << 17;
            table[i & 4095] = x;
        }
        return table;
    }
}
