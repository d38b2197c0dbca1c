package io.perfscenario.internal.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.perfscenario.internal.model.Build;
import io.perfscenario.internal.model.Folders;
import io.perfscenario.internal.model.PerfException;
import io.perfscenario.internal.protocol.Invitation;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A fork as a process: its start, its private folder, and an end that leaves nothing behind. */
final class ForkProcess implements AutoCloseable {
    /** Named as text, because this package knows nothing of JUnit. */
    private static final String MAIN_CLASS = "io.perfscenario.internal.jupiter.ForkMain";

    private static final String SCRATCH_PREFIX = "perfscenario-fork-";
    private static final String ARGUMENTS_FILE = "arguments";
    private static final String CLASS_LOG = "classes.log";
    private static final int POLL_MILLIS = 50;

    private final Path scratch;
    private final ServerSocketChannel door;
    private final String secret;
    private final Process process;
    private final OutputTail output;

    private ForkProcess(Path scratch, ServerSocketChannel door, ProcessBuilder command) throws IOException {
        this.scratch = scratch;
        this.door = door;
        byte[] random = new byte[16];
        new SecureRandom().nextBytes(random);
        secret = HexFormat.of().formatHex(random);
        process = command.start();
        output = new OutputTail(process.getInputStream());
        try {
            new Invitation(door.socket().getLocalPort(), secret, scratch.toString()).writeTo(process.getOutputStream());
        } catch (IOException alreadyDead) {
            // connect() reports it, with the fork's own words.
        }
    }

    static ForkProcess start(Build build, List<String> jvmArgs, Path workingFolder, boolean logsClasses) {
        Path scratch = null;
        try {
            scratch = Files.createTempDirectory(
                    SCRATCH_PREFIX + ProcessHandle.current().pid() + "-");
            List<String> arguments = new ArrayList<>();
            arguments.add("-Djava.io.tmpdir=" + Files.createDirectory(scratch.resolve("tmp")));
            if (logsClasses) {
                arguments.add("-Xlog:class+load:file=\"" + scratch.resolve(CLASS_LOG) + "\":none:filecount=0");
            }
            arguments.addAll(jvmArgs);
            arguments.add("-cp");
            arguments.add(
                    build.classPath().stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
            // A file in a folder that only this user can read keeps the arguments out of the process list.
            Path file = Files.write(
                    scratch.resolve(ARGUMENTS_FILE),
                    arguments.stream()
                            .map(ForkProcess::quoted)
                            .collect(Collectors.joining("\n"))
                            .getBytes(System.getProperty("native.encoding")));
            ProcessBuilder command = new ProcessBuilder(
                            build.javaHome().resolve("bin/java").toString(), "@" + file, MAIN_CLASS)
                    .directory(workingFolder.toFile())
                    .redirectErrorStream(true);
            command.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
            return new ForkProcess(
                    scratch, ServerSocketChannel.open().bind(new InetSocketAddress(Invitation.loopback(), 0)), command);
        } catch (IOException e) {
            if (scratch != null) {
                Folders.delete(scratch);
            }
            throw new PerfException("Cannot start a fork: " + e, e);
        }
    }

    /** Removes the folders of launching JVMs that were killed together with their forks. */
    static void sweep() {
        Pattern name = Pattern.compile(SCRATCH_PREFIX + "(\\d{1,18})-\\d+");
        long anHourAgo = System.currentTimeMillis() - TimeUnit.HOURS.toMillis(1);
        File[] files = new File(System.getProperty("java.io.tmpdir")).listFiles();
        for (File file : files == null ? new File[0] : files) {
            Matcher owner = name.matcher(file.getName());
            // The age matters where containers share the folder but cannot see each other's processes.
            if (owner.matches()
                    && file.lastModified() < anHourAgo
                    && ProcessHandle.of(Long.parseLong(owner.group(1))).isEmpty()) {
                Folders.delete(file.toPath());
            }
        }
    }

    private static String quoted(String argument) {
        return '"'
                + argument.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                + '"';
    }

    /** Waits for the fork to call back. Whoever else connects is sent nothing. */
    Socket connect(Duration timeout) throws IOException {
        long deadline = System.nanoTime() + timeout.toNanos();
        door.socket().setSoTimeout(POLL_MILLIS);
        while (process.isAlive()) {
            try {
                Socket caller = door.socket().accept();
                if (knowsSecret(caller)) {
                    door.close();
                    Files.deleteIfExists(scratch.resolve(ARGUMENTS_FILE));
                    return caller;
                }
                caller.close();
            } catch (SocketTimeoutException notYet) {
                if (System.nanoTime() - deadline > 0) {
                    throw notYet;
                }
            }
        }
        throw new EOFException();
    }

    private boolean knowsSecret(Socket caller) {
        try {
            caller.setSoTimeout(10_000);
            byte[] expected = secret.getBytes(UTF_8);
            return MessageDigest.isEqual(expected, caller.getInputStream().readNBytes(expected.length));
        } catch (IOException silent) {
            return false;
        }
    }

    ProcessHandle handle() {
        return process.toHandle();
    }

    Path recording() {
        return scratch.resolve(Invitation.RECORDING_FILE);
    }

    Path classLog() {
        return scratch.resolve(CLASS_LOG);
    }

    String outputTail() {
        return output.paragraph();
    }

    /** Lets the fork go, and returns its exit code unless it had to be killed. */
    OptionalInt awaitExit() {
        try {
            process.getOutputStream().close();
        } catch (IOException alreadyGone) {
            // That is what was wanted.
        }
        return endsWithin(Duration.ofSeconds(2)) ? OptionalInt.of(process.exitValue()) : OptionalInt.empty();
    }

    /** Ends the fork, and returns where its threads were as a paragraph to append to a message. */
    String haltAndShowStacks() {
        try {
            process.getOutputStream().write(Invitation.DUMP_AND_HALT);
            process.getOutputStream().flush();
            endsWithin(Duration.ofSeconds(3));
            return "\nIt was here:\n"
                    + Files.readString(scratch.resolve(Invitation.STACKS_FILE)).stripTrailing();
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
        if (process.isAlive()) {
            List<ProcessHandle> children = process.descendants().toList();
            process.destroyForcibly();
            children.forEach(ProcessHandle::destroyForcibly);
        }
        endsWithin(Duration.ofSeconds(10));
        try (door) {
            Folders.delete(scratch);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
