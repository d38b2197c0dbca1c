package io.perfscenario.internal.reference;

import io.perfscenario.internal.model.PerfException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** File access whose failure is a {@link PerfException}. */
final class Disk {
    interface Access<T> {
        T run() throws IOException;
    }

    private Disk() {}

    static <T> T get(Access<T> access) {
        try {
            return access.run();
        } catch (IOException e) {
            throw new PerfException(
                    "Cannot prepare the other build (" + e + "). Check that the file is accessible and the disk has"
                            + " room; perf.cache chooses another folder for the cache.",
                    e);
        }
    }

    static Path write(Path file, String text) {
        return get(() -> {
            Files.createDirectories(Objects.requireNonNull(file.getParent()));
            return Files.writeString(file, text);
        });
    }

    static List<String> lines(Path file) {
        return get(() -> Files.readAllLines(file));
    }

    /** The path with the links resolved in as much of it as exists, which is how git and build tools report it. */
    static Path real(Path path) {
        Path absolute = path.toAbsolutePath().normalize();
        Path parent = absolute.getParent();
        return Files.exists(absolute) || parent == null
                ? get(absolute::toRealPath)
                : real(parent).resolve(absolute.getFileName());
    }

    /** The name {@code up} levels above the path's last one; empty if the path is too short. */
    static String name(Path path, int up) {
        int index = path.getNameCount() - 1 - up;
        return index < 0 ? "" : path.getName(index).toString();
    }
}
