package io.perfscenario.internal.fork;

import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.os.Processes;
import io.perfscenario.internal.protocol.Handshake;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Ends a fork when the JVM that launched it is gone, or asks where it is stuck. Both show on a connection of its own. */
final class Watchdog {
    private static final int MAX_FRAMES = 16;
    private static final int MAX_THREADS = 8;

    private final Handshake handshake;
    private final Path scratch;
    private final Thread main = Thread.currentThread();
    private final Semaphore goodbye = new Semaphore(0);
    private volatile boolean leaving;

    Watchdog(Handshake handshake) {
        this.handshake = handshake;
        scratch = Path.of(handshake.scratch());
    }

    void start() throws IOException {
        Runtime.getRuntime().addShutdownHook(new Thread(this::reportExit, "perf-exit"));
        InputStream orders = handshake.call().getInputStream();
        if (orders.read() != Handshake.WELCOME) {
            throw new EOFException();
        }
        Thread thread = new Thread(() -> watch(orders), "perf-watchdog");
        thread.setDaemon(true);
        thread.start();
    }

    /** From now on, a goodbye is no reason to halt at once. It must precede the last answer. */
    void expectGoodbye() {
        leaving = true;
    }

    /**
     * Exits in good order, with the user's shutdown hooks unless they take too long. It first waits until its last
     * message has been read: Windows resets the connections of a process that exits, and discards what they hold.
     */
    void leave() {
        Processes.killChildren();
        goodbye.acquireUninterruptibly();
        System.exit(0);
    }

    private void watch(InputStream orders) {
        try {
            int order = orders.read();
            if (order == Handshake.DUMP_AND_HALT) {
                Files.writeString(scratch.resolve(Handshake.STACKS_FILE), stacks(frame -> true));
                halt();
            }
            if (order == Handshake.GOODBYE && leaving) {
                goodbye.release();
                Thread.sleep(3000);
            }
        } catch (IOException | InterruptedException e) {
            // The launching JVM is as good as gone.
        }
        abandon();
    }

    /** Removes all traces, since nobody else is left to. */
    void abandon() {
        removeTraces();
        halt();
    }

    private void removeTraces() {
        Processes.killChildren();
        Processes.killAllWith(handshake.marker());
        Folders.delete(scratch);
    }

    private static void halt() {
        Processes.killChildren();
        Runtime.getRuntime().halt(1);
    }

    @SuppressWarnings("SystemOut")
    private void reportExit() {
        if (!leaving) {
            String callers = stacks(frame -> frame.getClassName().equals("java.lang.Runtime")
                    && frame.getMethodName().equals("exit"));
            System.err.print(callers.isEmpty() ? "" : "System.exit was called from thread " + callers);
            // Ctrl-C ends the launching JVM as well, which then removes nothing.
            removeTraces();
        }
    }

    /** The calling threads first, then others that run code from outside the JDK. */
    private String stacks(Predicate<StackTraceElement> hasFrame) {
        return Thread.getAllStackTraces().entrySet().stream()
                .filter(entry -> Arrays.stream(entry.getValue()).anyMatch(hasFrame))
                .filter(entry -> entry.getKey() == main
                        || Arrays.stream(entry.getValue()).anyMatch(Watchdog::isUsers))
                .sorted(Comparator.comparing(entry -> entry.getKey() != main))
                .limit(MAX_THREADS)
                .map(entry -> Arrays.stream(entry.getValue())
                        .filter(frame -> !frame.getClassName().startsWith("org.junit."))
                        .limit(MAX_FRAMES)
                        .map(frame -> "    at " + frame + "\n")
                        .collect(Collectors.joining(
                                "",
                                "\"" + entry.getKey().getName() + "\" "
                                        + entry.getKey().getState() + "\n",
                                "")))
                .collect(Collectors.joining());
    }

    private static boolean isUsers(StackTraceElement frame) {
        return !frame.getClassName().matches("(java|jdk|sun|com\\.sun)\\..*")
                && !frame.getClassName().startsWith(Watchdog.class.getPackageName() + ".");
    }
}
