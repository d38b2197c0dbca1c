package io.perfscenario.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Bodies for fixtures, whose cost a system property sets. */
public final class Work {
    /** How many times the usual work to do. */
    public static final String FACTOR = "fixture.factor";

    private Work() {}

    public static int factor() {
        return Integer.getInteger(FACTOR, 1);
    }

    /** About a microsecond of computing for each unit. */
    public static long compute(int units) {
        long x = 88172645463325252L;
        for (int i = 0; i < units * 500; i++) {
            x ^= x << 13;
            x ^= x >>> 7;
            x ^= x << 17;
        }
        return x;
    }

    /** Sleeps without allocating, and for at least this long. */
    public static void pause(long millis) {
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        for (long left = end - System.nanoTime(); left > 0; left = end - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
    }

    /** Notes an event in the file that the property {@code fixture.log} names, from whichever JVM. */
    public static void log(String event) {
        try {
            Files.writeString(
                    Path.of(System.getProperty("fixture.log")),
                    event + "\n",
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
