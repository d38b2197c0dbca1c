package io.perfscenario.internal.fork.worker;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import org.jspecify.annotations.Nullable;

/** Reads, on Linux, how long the thread that made it has been ready to run without a core. It allocates nothing. */
final class QueueMeter implements Closeable {
    private final @Nullable RandomAccessFile schedstat = open();
    private final byte[] line = new byte[96];

    private static @Nullable RandomAccessFile open() {
        try {
            return new RandomAccessFile("/proc/thread-self/schedstat", "r");
        } catch (IOException notLinux) {
            return null;
        }
    }

    boolean works() {
        return schedstat != null;
    }

    /** The second of the line's three numbers, or zero where there is no such file. */
    long nanos() throws IOException {
        if (schedstat == null) {
            return 0;
        }
        schedstat.seek(0);
        int length = schedstat.read(line);
        int field = 0;
        long value = 0;
        for (int i = 0; i < length && field < 2; i++) {
            if (line[i] == ' ') {
                field++;
            } else if (field == 1) {
                value = value * 10 + (line[i] - '0');
            }
        }
        return value;
    }

    @Override
    public void close() throws IOException {
        if (schedstat != null) {
            schedstat.close();
        }
    }
}
