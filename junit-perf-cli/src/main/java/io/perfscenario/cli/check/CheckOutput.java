package io.perfscenario.cli.check;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.os.AtomicFiles;
import io.perfscenario.internal.os.FileLocks;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.os.Io;
import io.perfscenario.internal.result.CheckFolder;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The folder that a check writes to, which it has to itself until it closes this. */
public final class CheckOutput implements AutoCloseable {
    private final Path folder;
    private final FileChannel lock;

    private CheckOutput(Path folder, FileChannel lock) {
        this.folder = folder;
        this.lock = lock;
    }

    /** Removes an earlier check's files, so that one which cannot start leaves no report that looks like its own. */
    public static CheckOutput claim(Path folder) {
        if (!Files.exists(folder)) {
            AtomicFiles.write(folder.resolve(".gitignore"), "*\n");
        }
        CheckOutput output = new CheckOutput(folder, lock(folder));
        Path modules = output.modules().root();
        if (Files.exists(modules)) {
            List.of(modules, folder.resolve("summary.md"), folder.resolve("report.html"))
                    .forEach(Folders::delete);
        }
        return output;
    }

    private static FileChannel lock(Path folder) {
        try {
            return FileLocks.claim(
                    folder.resolve(".check.lock"),
                    "Another check is running, and writes to " + folder + ". Wait for it to end.");
        } catch (IOException e) {
            throw new PerfException("Cannot write to " + folder + " (" + e + "). Name another with --output.", e);
        }
    }

    public CheckFolder modules() {
        return new CheckFolder(folder.resolve("perf-modules"));
    }

    @Override
    public void close() {
        Io.close(lock);
    }
}
