package io.perfscenario.internal.os;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.perfscenario.internal.PerfException;
import java.io.BufferedWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.UUID;

/** Writes files so that a reader, or a build that is killed, never sees half of one. */
public final class AtomicFiles {
    private AtomicFiles() {}

    public static void write(Path file, String text) {
        write(file, out -> out.write(text));
    }

    /** For a text that is too long to hold. */
    public static void write(Path file, Io.Consumer<Writer> content) {
        Path partial = file.resolveSibling("." + file.getFileName() + "." + UUID.randomUUID() + ".tmp");
        try {
            Files.createDirectories(Objects.requireNonNull(file.toAbsolutePath().getParent()));
            try (FileOutputStream bytes = new FileOutputStream(partial.toFile());
                    Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8))) {
                content.accept(out);
                out.flush();
                bytes.getFD().sync();
            }
            replace(partial, file);
        } catch (IOException e) {
            Folders.delete(partial);
            throw new PerfException(
                    "Cannot write " + file + " (" + e + "). Check that the folder is writable and the disk has room.",
                    e);
        }
    }

    /** Moves a finished file into place. */
    public static void replace(Path finished, Path file) throws IOException {
        Windows.whenNotHeld(() -> Files.move(finished, file, StandardCopyOption.ATOMIC_MOVE));
    }
}
