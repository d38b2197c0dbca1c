package io.perfscenario.internal.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.os.AtomicFiles;
import io.perfscenario.internal.os.FileLocks;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.os.Io;
import io.perfscenario.internal.os.Windows;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** {@code perf.output}, shared by the JVMs of one build. It may hold other people's files, which are left alone. */
public final class OutputFolder {
    private static final String STATE = ".perfscenario";
    private static final Pattern RESULT_START = Pattern.compile("\\{\\s*\"formatVersion\": \\d+,\\s*\"scenario\":");

    private final Path root;
    private final Path state;
    private final Path rendered;
    private final Supplier<BuildId> build;
    private volatile boolean claimed;

    public OutputFolder(Path root, Supplier<BuildId> build) {
        this.root = root;
        this.state = root.resolve(STATE);
        this.rendered = state.resolve("rendered");
        this.build = build;
    }

    /** The build whose files these are, and a token that no other build or folder has. */
    record Owner(BuildId build, String token) {}

    public Path summaryFile() {
        return root.resolve("summary.md");
    }

    public Path reportFile() {
        return root.resolve("report.html");
    }

    public Path coverageFile() {
        return root.resolve(Coverage.FILE);
    }

    public Path indexFile() {
        return root.resolve(ModuleIndex.FILE);
    }

    public Path resultFile(String scenario) {
        return root.resolve("results").resolve(FileNames.of(scenario) + ".json");
    }

    /** A result's row or section, made once, since the reports may be put together after each class. */
    public Path renderedFile(String scenario, String ending) {
        return rendered.resolve(FileNames.of(scenario) + ending);
    }

    /** Carries on with the files of a build that has ended. */
    public void resume() {
        claimed = true;
    }

    /**
     * Removes what an earlier build left, unless a JVM of this build has done so. Then does the work with every other
     * thread and process shut out, and gives it the index as it stands.
     */
    public void update(Io.Consumer<Optional<ModuleIndex>> work) {
        BuildId current = build.get();
        try {
            Files.createDirectories(state);
            FileLocks.holding(state.resolve("lock"), locked -> {
                // Once claimed it is never cleared again, or two builds at once would keep erasing each other.
                if (owner().filter(owner -> claimed || owner.build().sameAs(current))
                        .isEmpty()) {
                    clear();
                    Json.write(
                            state.resolve("build.json"),
                            new Owner(current, UUID.randomUUID().toString()));
                }
                claimed = true;
                Files.createDirectories(rendered);
                work.accept(
                        Files.exists(indexFile())
                                ? Optional.of(Json.read(indexFile(), ModuleIndex.class))
                                : Optional.empty());
            });
        } catch (IOException | UncheckedIOException e) {
            throw new PerfException(
                    "Cannot write the reports in " + root + " (" + e
                            + "). Check that perf.output is a writable folder and the disk has room.",
                    e);
        }
    }

    /** Names this folder in this build. Only for use within {@link #update}. */
    public String token() {
        return owner().orElseThrow().token();
    }

    /** Replaces a file atomically, without waiting for the disk. Only for use within {@link #update}. */
    public void replace(Path file, Io.Consumer<OutputStream> content) throws IOException {
        Path partial = state.resolve("partial");
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(partial), 1 << 16)) {
            content.accept(out);
        }
        AtomicFiles.replace(partial, file);
    }

    private Optional<Owner> owner() {
        return Json.tryRead(state.resolve("build.json"), Owner.class);
    }

    private void clear() throws IOException {
        Folders.delete(rendered);
        for (Path file : List.of(summaryFile(), reportFile(), indexFile(), coverageFile())) {
            Windows.whenNotHeld(() -> Files.deleteIfExists(file));
        }
        for (Path file : Folders.children(root.resolve("results"))) {
            if (isResult(file)) {
                Windows.whenNotHeld(() -> Files.deleteIfExists(file));
            }
        }
    }

    private static boolean isResult(Path file) throws IOException {
        if (!FileNames.isOfJson(file) || !Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return RESULT_START.matcher(new String(in.readNBytes(64), UTF_8)).lookingAt();
        }
    }
}
