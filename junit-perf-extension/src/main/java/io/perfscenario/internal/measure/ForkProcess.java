package io.perfscenario.internal.measure;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.fork.ForkMain;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.os.Io;
import io.perfscenario.internal.os.OutputTail;
import io.perfscenario.internal.os.ProcessFamily;
import io.perfscenario.internal.os.TempFolders;
import io.perfscenario.internal.os.Windows;
import io.perfscenario.internal.protocol.Encoder;
import io.perfscenario.internal.protocol.Handshake;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A fork as a process: its start, its private folder, and an end that leaves nothing behind. */
final class ForkProcess implements AutoCloseable {
    private static final String ARGUMENTS_FILE = "arguments";
    private static final String CLASS_LOG = "classes.log";

    private final Path scratch;
    private final ForkListener listener;
    private final ProcessFamily family;
    private final Process process;
    private final OutputTail output;
    private @Nullable Socket watchdog;

    private ForkProcess(Path scratch, ForkListener listener, ProcessFamily family) {
        this.scratch = scratch;
        this.listener = listener;
        this.family = family;
        process = family.root();
        try (OutputStream input = process.getOutputStream()) {
            new Encoder(input).send(listener.handshake(scratch));
        } catch (IOException alreadyDead) {
            // connect() reports it, with the fork's own words.
        }
        output = new OutputTail(process.getInputStream());
    }

    static ForkProcess start(Side side, List<String> jvmArgs, boolean logsClasses) {
        Build build = new Build(
                side.build().javaHome(),
                side.build().classPath().stream().map(side::located).toList());
        Path workingFolder = side.workingFolder();
        ForkListener listener = null;
        Path scratch = null;
        try {
            listener = new ForkListener();
            scratch = TempFolders.create();
            Path arguments = writeArguments(scratch, build, jvmArgs, logsClasses);
            ProcessBuilder command = new ProcessBuilder(
                            build.javaHome().resolve("bin/java").toString(), "@" + arguments, ForkMain.class.getName())
                    .directory(workingFolder.toFile())
                    .redirectErrorStream(true);
            command.environment().putAll(side.relocated(System.getenv()));
            command.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
            return new ForkProcess(
                    scratch,
                    listener,
                    new ProcessFamily(command, listener.handshake(scratch).marker()));
        } catch (IOException e) {
            if (listener != null) {
                listener.close();
            }
            if (scratch != null) {
                Folders.delete(scratch);
            }
            throw new PerfException(
                    "Cannot start a fork (" + e
                            + "). It needs a JDK, the loopback address, and room in java.io.tmpdir.",
                    e);
        }
    }

    /** A file in a folder that only this user can read keeps the arguments out of the process list. */
    private static Path writeArguments(Path scratch, Build build, List<String> jvmArgs, boolean logsClasses)
            throws IOException {
        List<String> arguments = new ArrayList<>();
        arguments.add("-Djava.io.tmpdir=" + Files.createDirectory(scratch.resolve("tmp")));
        if (logsClasses) {
            arguments.add("-Xlog:class+load:file=\"" + scratch.resolve(CLASS_LOG) + "\":none:filecount=0");
        }
        arguments.addAll(jvmArgs);
        List<Path> classPath = new ArrayList<>(build.classPath());
        if (ModuleServices.areNeeded()) {
            classPath.add(ModuleServices.write(build.classPath(), scratch.resolve("modules")));
        }
        arguments.add("-cp");
        arguments.add(classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
        return Files.write(
                scratch.resolve(ARGUMENTS_FILE),
                arguments.stream()
                        .map(ForkProcess::quoted)
                        .collect(Collectors.joining("\n"))
                        .getBytes(System.getProperty("native.encoding")));
    }

    private static String quoted(String argument) {
        return '"'
                + argument.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                + '"';
    }

    /** Waits for the fork to call back. */
    Socket connect(Duration timeout) throws IOException {
        try (listener) {
            watchdog = listener.admit(process::isAlive, timeout);
            tellWatchdog(Handshake.WELCOME);
            Windows.whenNotHeld(() -> Files.deleteIfExists(scratch.resolve(ARGUMENTS_FILE)));
            return listener.admit(process::isAlive, timeout);
        }
    }

    private void tellWatchdog(int order) throws IOException {
        if (watchdog == null) {
            throw new EOFException();
        }
        // An interrupt would close the connection, and a test that timed out is the one whose stacks are wanted.
        boolean interrupted = Thread.interrupted();
        try {
            watchdog.getOutputStream().write(order);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Has the processes that the fork has started so far end with it, however it ends. */
    void noteChildren() {
        family.noteDescendants();
    }

    ProcessHandle handle() {
        return process.toHandle();
    }

    Path recording() {
        return scratch.resolve(Handshake.RECORDING_FILE);
    }

    Path classLog() {
        return scratch.resolve(CLASS_LOG);
    }

    String outputTail() {
        String lines = output.quoted();
        return lines.isEmpty() ? "" : "\nThe end of its output:\n" + lines;
    }

    /** Lets the fork go, and returns its exit code unless it had to be killed. */
    OptionalInt awaitExit() {
        try {
            tellWatchdog(Handshake.GOODBYE);
        } catch (IOException alreadyGone) {
            // That is what was wanted.
        }
        return endsWithin(Duration.ofSeconds(2)) ? OptionalInt.of(process.exitValue()) : OptionalInt.empty();
    }

    /** Ends the fork, and returns where its threads were as a paragraph to append to a message. */
    String haltAndShowStacks() {
        try {
            tellWatchdog(Handshake.DUMP_AND_HALT);
            endsWithin(Duration.ofSeconds(3));
            return "\nIt was here:\n"
                    + Files.readString(scratch.resolve(Handshake.STACKS_FILE)).stripTrailing();
        } catch (IOException tooFarGone) {
            return "";
        }
    }

    /** Waits even if this thread has been interrupted, because a timeout is when clean-up matters most. */
    private boolean endsWithin(Duration time) {
        return process.onExit()
                .thenApply(ended -> true)
                .completeOnTimeout(false, time.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    @Override
    public void close() {
        family.kill();
        endsWithin(Duration.ofSeconds(10));
        Folders.delete(scratch);
        listener.close();
        Io.close(watchdog);
    }
}
