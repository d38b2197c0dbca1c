package io.perfscenario.internal.build.reference;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.build.WorkTree;
import io.perfscenario.internal.result.BuildId;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Maven leaves a deleted resource in the build folder, so this build would run as if it were still there. */
final class StaleResources {
    private StaleResources() {}

    static void refuse(WorkTree tree, List<Path> classPath) {
        Map<Boolean, List<Path>> exists = tree.changed().stream()
                .collect(Collectors.partitioningBy(
                        file -> Files.exists(tree.top().resolve(file))));
        List<Path> folders =
                classPath.stream().filter(Files::isDirectory).map(Disk::real).toList();
        for (Path deleted : Objects.requireNonNull(exists.get(false))) {
            List<Path> names = WorkTree.resourceNames(deleted)
                    .filter(name ->
                            Objects.requireNonNull(exists.get(true)).stream().noneMatch(moved -> moved.endsWith(name)))
                    .toList();
            for (Path folder : folders) {
                boolean isItsModule = tree.top()
                        .resolve(deleted)
                        .startsWith(folder.resolve("../..").normalize());
                for (Path name : isItsModule ? names : List.<Path>of()) {
                    if (isLeftOver(folder, name, tree.checkout().resolve(deleted))) {
                        throw new PerfException(
                                "The change deletes " + deleted + ", but an earlier build left a copy in " + folder
                                        + ", which would hide what that costs. Run mvn clean first.");
                    }
                }
            }
        }
    }

    /** A filtered copy differs from its source, and is known by where both lie. */
    private static boolean isLeftOver(Path folder, Path name, Path source) {
        Path copy = folder.resolve(name);
        boolean isMain = folder.endsWith("classes")
                && source.endsWith(Path.of("src/main/resources").resolve(name));
        return Files.isRegularFile(copy)
                && Files.isRegularFile(source)
                && copy.toFile().lastModified() < BuildId.current().started()
                && (isMain || Disk.get(() -> Files.mismatch(copy, source)) < 0);
    }
}
