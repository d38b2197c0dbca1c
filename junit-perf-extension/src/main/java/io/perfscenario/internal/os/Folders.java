package io.perfscenario.internal.os;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.stream.Stream;

/** Lists, copies and removes folders. */
public final class Folders {
    private Folders() {}

    /** Deletes as much of the folder as can be deleted. It follows no links, and a missing folder is fine. */
    public static void delete(Path folder) {
        if (isRealFolder(folder)) {
            children(folder).forEach(Folders::delete);
        } else if (Windows.IS_CURRENT && Files.isRegularFile(folder, LinkOption.NOFOLLOW_LINKS)) {
            // Git makes its objects read-only, and from Java 25 such a file is not deleted.
            folder.toFile().setWritable(true);
        }
        try {
            Files.deleteIfExists(folder);
        } catch (IOException heldOrReadOnly) {
            // The rest can still go.
        }
    }

    /** Copies a file, or a folder with all that it holds, to a place that does not exist yet. */
    public static void copy(Path source, Path target) throws IOException {
        Files.copy(source, target, StandardCopyOption.COPY_ATTRIBUTES);
        for (Path child : children(source)) {
            copy(child, target.resolve(child.getFileName()));
        }
    }

    /** To Java, a junction on Windows is no symbolic link, but both a directory and "other". */
    private static boolean isRealFolder(Path path) {
        try {
            BasicFileAttributes kind = Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            return kind.isDirectory() && !kind.isOther();
        } catch (IOException missing) {
            return false;
        }
    }

    /** With forward slashes on every system, as git, jars and result files have it. */
    public static String portable(Path path) {
        return path.toString().replace(File.separatorChar, '/');
    }

    /** In order, and none if there is no such folder. A name that the locale cannot spell keeps its bytes. */
    public static List<Path> children(Path folder) {
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList();
        } catch (IOException | UncheckedIOException noFolder) {
            return List.of();
        }
    }

    /** The files at any depth, in order, and none if there is no such folder. */
    public static List<Path> files(Path folder, FileVisitOption... options) {
        return Io.get(() -> {
            try (Stream<Path> paths = Files.isDirectory(folder) ? Files.walk(folder, options) : Stream.empty()) {
                return paths.filter(Files::isRegularFile).sorted().toList();
            }
        });
    }
}
