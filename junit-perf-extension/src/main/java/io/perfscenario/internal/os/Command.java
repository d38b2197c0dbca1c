package io.perfscenario.internal.os;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.perfscenario.internal.Digest;
import io.perfscenario.internal.PerfException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Runs a child process to its end, and kills its descendants too if it must be killed. */
public final class Command {

    // Git sets these for its hooks. Inherited, they would point a child, or a plugin of the base, at the user's index.
    private static final List<String> REPOSITORY_VARIABLES = List.of(
            "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX");

    public record Output(int status, String out, String err) {
        public boolean succeeded() {
            return status == 0;
        }

        public String tail() {
            return OutputTail.quoted(out + "\n" + err);
        }
    }

    private Command() {}

    /**
     * Runs the process, and kills it once it has printed nothing for {@code timeout}.
     *
     * @param ifMissing the remedy for a program that cannot be started
     */
    public static Output run(ProcessBuilder builder, Duration timeout, String ifMissing) {
        String program = builder.command().get(0);
        Path scratch = null;
        try {
            scratch = TempFolders.create();
            File out = scratch.resolve("out").toFile();
            File err = scratch.resolve("err").toFile();
            Process process =
                    prepared(builder.redirectOutput(out).redirectError(err)).start();
            if (!await(process, () -> out.length() + err.length(), timeout, Optional.empty())) {
                throw new PerfException(program + " printed nothing for " + timeout.toSeconds() + " s in "
                        + builder.directory() + ", and was killed. If it needs longer, raise perf.timeout.");
            }
            return new Output(process.exitValue(), text(out), text(err));
        } catch (IOException | InterruptedException e) {
            throw failure(program, e, ifMissing);
        } finally {
            Optional.ofNullable(scratch).ifPresent(Folders::delete);
        }
    }

    /**
     * Runs the process for as long as it takes, passes on each line that it prints, and returns its exit code. If this
     * JVM is told to stop, all that the process has started ends with it.
     */
    public static int follow(ProcessBuilder builder, String ifMissing, Consumer<String> lines) {
        try {
            ProcessFamily family = new ProcessFamily(
                    prepared(builder.redirectErrorStream(true)),
                    "PERFSCENARIO_BUILD_" + Digest.of(UUID.randomUUID().toString()));
            Process process = family.root();
            Thread reader = new Thread(() -> passOn(process, lines));
            reader.setDaemon(true);
            reader.start();
            await(process, System::nanoTime, Duration.ofDays(1), Optional.of(family));
            // A daemon that it has started may keep the pipe open.
            reader.join(5000);
            return process.exitValue();
        } catch (IOException | InterruptedException e) {
            throw failure(builder.command().get(0), e, ifMissing);
        }
    }

    private static PerfException failure(String program, Exception cause, String ifMissing) {
        if (cause instanceof InterruptedException) {
            Thread.currentThread().interrupt();
            return new PerfException("Interrupted while " + program + " was running; it was killed.", cause);
        }
        return new PerfException("Cannot start " + program + " (" + cause.getMessage() + "). " + ifMissing, cause);
    }

    private static void passOn(Process process, Consumer<String> lines) {
        try {
            process.inputReader().lines().forEach(lines);
        } catch (UncheckedIOException killed) {
            // Its exit code tells.
        }
    }

    private static ProcessBuilder prepared(ProcessBuilder builder) {
        REPOSITORY_VARIABLES.stream()
                .filter(name -> Objects.equals(builder.environment().get(name), System.getenv(name)))
                .forEach(builder.environment()::remove);
        if (Windows.IS_CURRENT) {
            WindowsCommandLine.protectFromCmd(builder);
        }
        return builder;
    }

    @SuppressWarnings("try")
    private static boolean await(
            Process process, LongSupplier printed, Duration timeout, Optional<ProcessFamily> family)
            throws IOException, InterruptedException {
        try (Shutdown unused = Shutdown.on(() -> kill(process))) {
            process.getOutputStream().close();
            long seen = 0;
            long lastHeard = System.nanoTime();
            // Short commands may still run in a JVM that is stopping, so that it can report.
            while (!process.waitFor(100, TimeUnit.MILLISECONDS) && !(family.isPresent() && Shutdown.hasBegun())) {
                if (printed.getAsLong() != seen) {
                    seen = printed.getAsLong();
                    lastHeard = System.nanoTime();
                } else if (System.nanoTime() - lastHeard > timeout.toNanos()) {
                    return false;
                }
            }
            return true;
        } finally {
            kill(process);
            if (Shutdown.hasBegun()) {
                family.ifPresent(ProcessFamily::kill);
            }
        }
    }

    private static void kill(Process process) {
        Processes.killTree(process.toHandle());
        process.onExit().join();
    }

    private static String text(File file) throws IOException {
        return new String(Files.readAllBytes(file.toPath()), UTF_8);
    }
}
