package io.perfscenario.internal.measure;

import io.perfscenario.internal.os.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A copy of today's class path folders, at a path as long as the base's. Each search for a resource builds a URL and a
 * file name for each folder, so the side with the longer paths does more work: 3% more on a Spring page.
 *
 * @param folders real paths
 */
record TodaysClasses(List<Path> folders) {
    /** All else is linked, since tests often find the project's files from where their classes are. */
    void mirror(Path source, Path target) throws IOException {
        if (folders.contains(source)) {
            Folders.copy(source, target);
        } else if (folders.stream().anyMatch(folder -> folder.startsWith(source))) {
            Files.createDirectories(target);
            for (Path child : Folders.children(source)) {
                mirror(child, target.resolve(child.getFileName()));
            }
        } else if (!target.startsWith(source)) {
            Files.createSymbolicLink(target, source);
        }
    }
}
