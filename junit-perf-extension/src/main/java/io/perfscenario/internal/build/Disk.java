package io.perfscenario.internal.build;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.os.Io;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** File access whose failure is a {@link PerfException}. */
public final class Disk {

    private Disk() {}

    public static <T> T get(Io<T> access) {
        try {
            return access.run();
        } catch (IOException e) {
            throw new PerfException(
                    "Cannot prepare the other build (" + e + "). Check that the file is accessible and the disk has"
                            + " room; perf.cache chooses another folder for the cache.",
                    e);
        }
    }

    public static Path write(Path file, String text) {
        return get(() -> {
            Files.createDirectories(Objects.requireNonNull(file.getParent()));
            return Files.writeString(file, text);
        });
    }

    public static List<String> lines(Path file) {
        return get(() -> Files.readAllLines(file));
    }

    /** The path with the links resolved in as much of it as exists, which is how git and build tools report it. */
    public static Path real(Path path) {
        Path absolute = path.toAbsolutePath().normalize();
        Path parent = absolute.getParent();
        return Files.exists(absolute) || parent == null
                ? get(absolute::toRealPath)
                : real(parent).resolve(absolute.getFileName());
    }

    /** The name {@code up} levels above the path's last one; empty if the path is too short. */
    public static String name(Path path, int up) {
        int index = path.getNameCount() - 1 - up;
        return index < 0 ? "" : path.getName(index).toString();
    }

    public static boolean isInWorkTree(Path folder) {
        return upToWorkTree(folder).stream().anyMatch(at -> Files.exists(at.resolve(".git")));
    }

    /** The folder and those above it, up to the top of its git work tree. */
    public static List<Path> upToWorkTree(Path folder) {
        List<Path> folders = new ArrayList<>();
        for (Path at = folder; at != null; at = Files.exists(at.resolve(".git")) ? null : at.getParent()) {
            folders.add(at);
        }
        return folders;
    }
}
