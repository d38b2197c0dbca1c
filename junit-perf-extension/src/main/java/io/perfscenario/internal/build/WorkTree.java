package io.perfscenario.internal.build;

import io.perfscenario.internal.os.Folders;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The user's work tree, and how it differs from a base's checkout. Files are relative to both tops.
 *
 * @param changed the tracked files that were edited, added or removed
 * @param testInput those of them that are in a test source set, and so are today's on both sides
 * @param testResources the same by their names on the class path, each with today's copy unless it is removed
 */
public record WorkTree(
        Path top, Path checkout, Set<Path> changed, Set<Path> testInput, Map<Path, Optional<Path>> testResources) {
    /** The names that a file may have on a class path: its own, with more and more of its folders. */
    public static Stream<Path> resourceNames(Path file) {
        return IntStream.range(0, file.getNameCount()).mapToObj(first -> file.subpath(first, file.getNameCount()));
    }

    /** The edited test input that a scenario could read, as results name it. */
    public Set<String> editedInput() {
        return Stream.concat(testInput.stream(), testResources.keySet().stream())
                .map(Folders::portable)
                .collect(Collectors.toSet());
    }
}
