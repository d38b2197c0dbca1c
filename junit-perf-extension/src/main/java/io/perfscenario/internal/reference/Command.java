package io.perfscenario.internal.reference;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.perfscenario.internal.model.Folders;
import io.perfscenario.internal.model.PerfException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;

/** Runs a child process to its end, and leaves none of its descendants behind when it is cut short. */
final class Command {
    private static final int TAIL_LINES = 40;

    // Git sets these for its hooks. They would point a child, or a plugin of the base, at the user's index.
    private static final List<String> REPOSITORY_VARIABLES = List.of(
            "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX");

    record Output(int status, String out, String err) {
        boolean succeeded() {
            return status == 0;
        }

        String tail() {
            List<String> lines =
                    (out + "\n" + err).lines().filter(line -> !line.isBlank()).toList();
            return lines.stream()
                    .skip(Math.max(0, lines.size() - TAIL_LINES))
                    .map(line -> "  | " + line)
                    .collect(Collectors.joining("\n"));
        }
    }

    private Command() {}

    /**
     * Runs the process, and kills it once it has printed nothing for {@code timeout}.
     *
     * @param ifMissing the remedy for a program that cannot be started
     */
    static Output run(ProcessBuilder builder, Duration timeout, String ifMissing) {
        String program = builder.command().get(0);
        REPOSITORY_VARIABLES.forEach(builder.environment()::remove);
        Path scratch = Disk.get(() -> Files.createTempDirectory("perfscenario-"));
        try {
            File out = scratch.resolve("out").toFile();
            File err = scratch.resolve("err").toFile();
            Process process = builder.redirectOutput(out).redirectError(err).start();
            if (!await(process, () -> out.length() + err.length(), timeout)) {
                throw new PerfException(program + " printed nothing for " + timeout.toSeconds() + " s in "
                        + builder.directory() + ", and was killed. If it needs longer, raise perf.timeout.");
            }
            return new Output(process.exitValue(), text(out), text(err));
        } catch (IOException e) {
            throw new PerfException("Cannot start " + program + " (" + e.getMessage() + "). " + ifMissing, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new PerfException("Interrupted while " + program + " was running; it was killed.", e);
        } finally {
            Folders.delete(scratch);
        }
    }

    private static boolean await(Process process, LongSupplier printed, Duration timeout)
            throws IOException, InterruptedException {
        Thread onExit = new Thread(() -> kill(process));
        try {
            Runtime.getRuntime().addShutdownHook(onExit);
            process.getOutputStream().close();
            long seen = 0;
            long lastHeard = System.nanoTime();
            while (!process.waitFor(100, TimeUnit.MILLISECONDS)) {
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
            Runtime.getRuntime().removeShutdownHook(onExit);
        }
    }

    private static void kill(Process process) {
        if (process.isAlive()) {
            List<ProcessHandle> descendants = process.descendants().toList();
            process.destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
            process.onExit().join();
        }
    }

    private static String text(File file) {
        return new String(Disk.get(() -> Files.readAllBytes(file.toPath())), UTF_8);
    }
}
