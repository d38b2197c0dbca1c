package io.perfscenario.internal.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.perfscenario.internal.os.Io;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** Where the test JVMs of a {@code check} command leave their results, and tell it how far they are. */
public record CheckFolder(Path root) {
    private static final String UNFINISHED = "check-unfinished";

    /**
     * A scenario whose turn has come. Its texts have no control characters.
     *
     * @param total the scenarios of its module
     */
    public record Started(String module, int total, String title) {}

    /** The {@code perf.output} of the module with this path from the root of its build. */
    public Path output(String module) {
        return root.resolve(FileNames.of(module));
    }

    /** Until {@link #finish}, whole modules may be missing, even if each one that is there has finished. */
    public void begin() {
        Io.get(() -> Files.writeString(Files.createDirectories(root).resolve(UNFINISHED), ""));
    }

    public void finish() {
        Io.get(() -> Files.deleteIfExists(root.resolve(UNFINISHED)));
    }

    /** True if a module's output folder is that of a check which is running, or was killed. */
    public static boolean isUnfinished(Path output) {
        return Files.exists(output.resolveSibling(UNFINISHED));
    }

    public void add(Started started) {
        Io.get(() -> Files.writeString(
                Files.createDirectories(root).resolve("progress.txt"),
                started.module() + "\t" + started.total() + "\t" + started.title() + "\n",
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND));
    }

    /** Oldest first. */
    public List<Started> started() {
        Path file = root.resolve("progress.txt");
        String text = Files.exists(file) ? new String(Io.get(() -> Files.readAllBytes(file)), UTF_8) : "";
        return text.substring(0, text.lastIndexOf('\n') + 1)
                .lines()
                .map(line -> line.split("\t", 3))
                .map(parts -> new Started(parts[0], Integer.parseInt(parts[1]), parts[2]))
                .toList();
    }
}
