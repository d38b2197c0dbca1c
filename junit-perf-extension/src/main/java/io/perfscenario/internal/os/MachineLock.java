package io.perfscenario.internal.os;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.perfscenario.internal.PerfException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Lets one scenario time at once on this machine, across threads, JVMs, builds and users, in the order of asking.
 *
 * <p>All state is in one file, and ends with the process that it belongs to. A lock on byte 0 is what excludes. Whoever
 * wants it first locks a ticket, which is the byte whose position is the time in microseconds, and waits until no
 * earlier byte is locked. The holder writes its ticket and its name after byte 0, where Windows lets others read them.
 * It writes them again each second, with the time. If they stand still, it has been suspended, and is passed.
 */
public final class MachineLock implements AutoCloseable {
    private static final long HOLDER_POSITION = 1;
    private static final int HOLDER_BYTES = 512;
    private static final long FIRST_TICKET = HOLDER_POSITION + HOLDER_BYTES;
    private static final Pattern HOLDER = Pattern.compile("(\\d{4,18}) (.*)\n");
    private static final Duration FIRST_REPORT = Duration.ofSeconds(1);
    private static final Duration BETWEEN_REPORTS = Duration.ofSeconds(30);
    /** A build that was suspended while it waited, as by Ctrl-Z, keeps its ticket. It is passed after so many polls. */
    private static final int MAX_IDLE_POLLS = 40;

    private static final Duration MAX_STANDSTILL = Duration.ofSeconds(10);

    /** Closing any channel to a file drops the whole process's locks on it, so only one thread here opens it. */
    private static final Semaphore IN_THIS_JVM = new Semaphore(1, true);

    private final FileChannel channel;
    private @Nullable ScheduledExecutorService renewal;

    /**
     * A wait that is still going on.
     *
     * @param holder empty if it has not said who it is
     */
    public record Wait(Duration time, Optional<String> holder) {}

    private MachineLock(FileChannel channel) {
        this.channel = channel;
    }

    /** Calls {@code onWait} after a second, and then twice a minute. Others who wait are told the name. */
    public static MachineLock acquire(String name, Consumer<Wait> onWait) throws InterruptedException {
        return acquire(FileLocks.sharedByAllUsers("perfscenario.lock"), name, onWait);
    }

    static MachineLock acquire(Path file, String name, Consumer<Wait> onWait) throws InterruptedException {
        IN_THIS_JVM.acquire();
        FileChannel channel = null;
        try {
            channel = FileLocks.openForAllUsers(file);
            MachineLock lock = new MachineLock(channel);
            long ticket = lock.takeTicket();
            lock.awaitTurn(ticket, onWait);
            Runnable write = () -> lock.writeHolder(
                    ticket, "process " + ProcessHandle.current().pid() + ", which is timing " + name);
            write.run();
            lock.renewal = Timers.every(Duration.ofSeconds(1), write);
            return lock;
        } catch (IOException e) {
            release(channel);
            throw new PerfException("Cannot lock " + file + ", which keeps scenarios from timing at once: " + e, e);
        } catch (InterruptedException | RuntimeException e) {
            release(channel);
            throw e;
        }
    }

    private long takeTicket() throws IOException {
        long ticket = FIRST_TICKET;
        do {
            ticket = Math.max(ticket + 1, ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()));
        } while (FileLocks.tryLock(channel, ticket) == null);
        return ticket;
    }

    private void awaitTurn(long ticket, Consumer<Wait> onWait) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Duration nextReport = FIRST_REPORT;
        int idlePolls = 0;
        String line = "";
        long lineSince = start;
        while (true) {
            FileLock machine = FileLocks.tryLock(channel, 0);
            if (machine == null) {
                idlePolls = 0;
            } else if (!isLocked(FIRST_TICKET, ticket) || ++idlePolls > MAX_IDLE_POLLS) {
                return;
            } else {
                machine.release();
            }
            String latest = readLine();
            lineSince = latest.equals(line) ? lineSince : System.nanoTime();
            line = latest;
            if (System.nanoTime() - lineSince > MAX_STANDSTILL.toNanos()) {
                return;
            }
            Duration waited = Duration.ofNanos(System.nanoTime() - start);
            if (waited.compareTo(nextReport) >= 0) {
                onWait.accept(new Wait(waited, holderIn(line)));
                nextReport = waited.plus(BETWEEN_REPORTS);
            }
            Thread.sleep(FileLocks.POLL_MILLIS);
        }
    }

    private boolean isLocked(long from, long until) throws IOException {
        try (FileLock free = channel.tryLock(from, until - from, true)) {
            return free == null;
        } catch (OverlappingFileLockException byAnotherClassLoader) {
            return true;
        }
    }

    private void writeHolder(long ticket, String holder) {
        byte[] line = Arrays.copyOf((ticket + " " + holder + "\n").getBytes(UTF_8), HOLDER_BYTES);
        line[HOLDER_BYTES - Long.BYTES - 1] = '\n';
        try {
            channel.write(ByteBuffer.wrap(line).putLong(HOLDER_BYTES - Long.BYTES, System.nanoTime()), HOLDER_POSITION);
        } catch (IOException diskIsFull) {
            // The lock holds without a name.
        }
    }

    private String readLine() throws IOException {
        ByteBuffer line = ByteBuffer.allocate(HOLDER_BYTES);
        channel.read(line, HOLDER_POSITION);
        return new String(line.array(), UTF_8);
    }

    /** A name whose ticket is no longer locked is an earlier holder's. */
    private Optional<String> holderIn(String line) throws IOException {
        Matcher holder = HOLDER.matcher(line);
        if (!holder.lookingAt()) {
            return Optional.empty();
        }
        long ticket = Long.parseLong(holder.group(1));
        return isLocked(ticket, ticket + 1) ? Optional.of(holder.group(2)) : Optional.empty();
    }

    @Override
    public void close() {
        if (renewal != null) {
            renewal.shutdown();
        }
        release(channel);
    }

    private static void release(@Nullable FileChannel channel) {
        try {
            Io.close(channel);
        } finally {
            IN_THIS_JVM.release();
        }
    }
}
