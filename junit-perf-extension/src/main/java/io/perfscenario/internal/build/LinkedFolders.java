package io.perfscenario.internal.build;

import io.perfscenario.internal.os.Io;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds a source set's data under links to folders too. Sources there count as code under test. */
public final class LinkedFolders {
    private LinkedFolders() {}

    /** The files of a module's folder, in order. Links that lead nowhere, in a circle or above the module are left out. */
    public static List<Path> files(Path module, Path folder) {
        Set<Path> files = new TreeSet<>();
        SimpleFileVisitor<Path> collector = new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) throws IOException {
                boolean leadsUp =
                        Files.isSymbolicLink(inner) && module.toRealPath().startsWith(inner.toRealPath());
                return leadsUp ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile() && !(TestSources.isSource(file) && contain(module, file))) {
                    files.add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException unreadableOrCircular) {
                return FileVisitResult.CONTINUE;
            }
        };
        if (Files.isDirectory(folder)) {
            Io.get(() ->
                    Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, collector));
        }
        return List.copyOf(files);
    }

    /** True if the file's source set, or a folder between the two, is a link. */
    public static boolean contain(Path module, Path file) {
        Path sets = module.resolve("src");
        return Stream.iterate(file, path -> path != null && !sets.startsWith(path), Path::getParent)
                .skip(1)
                .anyMatch(Files::isSymbolicLink);
    }
}
