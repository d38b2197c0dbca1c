package io.perfscenario.internal.build;

import io.perfscenario.internal.os.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A module's test source sets: the scenario's own code and data. */
public final class TestSources {
    private static final Pattern SOURCE_SET =
            Pattern.compile("(?:src/(?!main/)[^/]+|tests?|test-?data)/(?:resources/)?");
    private static final Pattern SOURCE = Pattern.compile(".*\\.(?:java|kt|groovy|scala)");

    private final Path module;
    private final List<Path> files;

    public TestSources(Path module) {
        this(module, List.of());
    }

    /** With other files that count as the scenario's own. */
    public TestSources(Path module, List<Path> others) {
        this.module = module;
        // Under src, anything but main is tests only in the standard layout.
        boolean standard =
                Files.isDirectory(module.resolve("src/main")) || Files.isDirectory(module.resolve("src/test"));
        Stream<Path> inSets = Stream.concat(
                        Folders.children(module).stream(),
                        standard ? Folders.children(module.resolve("src")).stream() : Stream.<Path>empty())
                .filter(folder -> SOURCE_SET.matcher(relative(folder) + "/").matches())
                .flatMap(folder -> LinkedFolders.files(module, folder).stream());
        files = Stream.concat(inSets, others.stream()).distinct().toList();
    }

    public static boolean isSource(Path file) {
        return isSource(String.valueOf(file.getFileName()));
    }

    public static boolean isSource(String name) {
        return SOURCE.matcher(name).matches();
    }

    public List<Path> sources() {
        return files.stream().filter(TestSources::isSource).toList();
    }

    /** All other files, by their path within their source set or its {@code resources}. */
    public Map<String, Path> data() {
        Map<String, Path> data = new TreeMap<>();
        files.stream().filter(file -> !isSource(file)).forEach(file -> data.put(withinSet(relative(file)), file));
        return data;
    }

    /** A path from the module, less the source set that it starts with. */
    public static String withinSet(String path) {
        Matcher set = SOURCE_SET.matcher(path);
        return set.lookingAt() ? path.substring(set.end()) : path;
    }

    private String relative(Path file) {
        return Folders.portable(module.relativize(file));
    }
}
