package io.perfscenario.internal.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Lets one thread of one process at a time work on a file. */
final class Locks {
    /** A file lock excludes only other processes. A literal is the same object under every class loader. */
    private static final Object THIS_JVM = "io.perfscenario: a file lock is held";

    private Locks() {}

    interface Work {
        void run(FileChannel locked) throws IOException;
    }

    static void holding(Path file, Work work) throws IOException {
        // An interrupt would close the channel, and a scenario that timed out must still be reported.
        boolean interrupted = Thread.interrupted();
        synchronized (THIS_JVM) {
            try (FileChannel channel = FileChannel.open(
                    file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
                channel.lock();
                work.run(channel);
            } finally {
                if (interrupted) {
                    Thread.currentThread().interrupt();
                }
            }
        }
    }
}
