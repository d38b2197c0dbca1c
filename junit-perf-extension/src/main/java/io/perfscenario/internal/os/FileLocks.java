package io.perfscenario.internal.os;

import io.perfscenario.internal.PerfException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** Locks on files, which hold across processes and end with the process that took them. */
public final class FileLocks {
    /** A file lock excludes only other processes. A literal is the same object under every class loader. */
    private static final Object THIS_JVM = "io.perfscenario: a file lock is held";

    static final long POLL_MILLIS = 50;

    private FileLocks() {}

    /** Lets one thread of one process at a time work on the file. */
    public static void holding(Path file, Io.Consumer<FileChannel> work) throws IOException {
        // An interrupt would close the channel, and a scenario that timed out must still be reported.
        boolean interrupted = Thread.interrupted();
        synchronized (THIS_JVM) {
            try (FileChannel channel = open(file)) {
                channel.lock();
                work.accept(channel);
            } finally {
                if (interrupted) {
                    Thread.currentThread().interrupt();
                }
            }
        }
    }

    public static FileChannel open(Path file) throws IOException {
        return FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
    }

    /** Locks the file until the result is closed, or else throws with the message. */
    public static FileChannel claim(Path file, String ifTaken) throws IOException {
        FileChannel channel = open(file);
        if (tryLock(channel, 0) == null) {
            channel.close();
            throw new PerfException(ifTaken);
        }
        return channel;
    }

    /** Not under {@code java.io.tmpdir} if that can be helped, because builds set it for each module. */
    static Path sharedByAllUsers(String name) {
        String shared = Windows.IS_CURRENT ? System.getenv().getOrDefault("TEMP", "") : "/tmp";
        boolean usable = !shared.isEmpty() && Files.isWritable(Path.of(shared));
        return Path.of(usable ? shared : System.getProperty("java.io.tmpdir"), name);
    }

    static FileChannel openForAllUsers(Path file) throws IOException {
        if (file.toFile().createNewFile()) {
            file.toFile().setReadable(true, false);
            file.toFile().setWritable(true, false);
        }
        return FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
    }

    /** Locks one byte, unless this process or another has. */
    public static @Nullable FileLock tryLock(FileChannel file, long position) throws IOException {
        try {
            return file.tryLock(position, 1, false);
        } catch (OverlappingFileLockException heldInThisJvm) {
            return null;
        }
    }

    /** One try to take a lock. */
    public interface Attempt {
        @Nullable
        FileLock tryLock() throws IOException;
    }

    /** Polls, because an interrupt during a blocking lock closes the channel. {@code onWait} runs at most once. */
    public static FileLock await(Attempt attempt, Runnable onWait) throws IOException, InterruptedException {
        for (int polls = 0; ; polls++) {
            FileLock lock = attempt.tryLock();
            if (lock != null) {
                return lock;
            }
            if (polls == 1) {
                onWait.run();
            }
            Thread.sleep(POLL_MILLIS);
        }
    }
}
