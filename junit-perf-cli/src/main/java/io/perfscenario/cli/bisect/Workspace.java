package io.perfscenario.cli.bisect;

import io.perfscenario.internal.Digest;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.os.FileLocks;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.os.Io;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The folder of one search, outside the user's work tree. It outlives an interrupted search, which can so resume. */
public final class Workspace implements AutoCloseable {
    private final Path folder;
    private final FileChannel lock;

    /** The key is all that decides what the search measures. */
    public Workspace(Path cache, List<Object> key) {
        folder = cache.toAbsolutePath()
                .resolve("bisect")
                .resolve(Digest.of(key.toString()).substring(0, 16));
        try {
            Files.createDirectories(folder);
            lock = FileLocks.claim(
                    folder.resolveSibling(folder.getFileName() + ".lock"),
                    "The same search is running in another process. Wait for it, or stop it.");
        } catch (IOException e) {
            throw new PerfException(
                    "Cannot write in " + folder + " (" + e + "). Choose another folder with --cache.", e);
        }
    }

    Path resolve(String name) {
        return folder.resolve(name);
    }

    public void clear() {
        Folders.delete(folder);
    }

    @Override
    public void close() {
        Io.close(lock);
    }
}
