package io.perfscenario.internal.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.perfscenario.internal.os.Io;
import java.io.File;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the JVM's log of the classes that it loaded. */
final class ClassLog {
    private static final Pattern LINE = Pattern.compile("(\\S+) source: (?:jar:)?(file:.*?)(?:!/)?");

    private ClassLog() {}

    /** The names of the loaded classes, for each class path entry that gave any, in class path order. */
    static Map<Path, List<String>> read(List<Path> logs, List<Path> classPath, UnaryOperator<Path> located) {
        Map<String, List<String>> bySource = logs.stream()
                // A JVM other than HotSpot writes no such log.
                .filter(Files::exists)
                .flatMap(log -> new String(Io.get(() -> Files.readAllBytes(log)), UTF_8).lines())
                .map(LINE::matcher)
                .filter(Matcher::matches)
                .collect(Collectors.groupingBy(
                        line -> line.group(2), Collectors.mapping(line -> line.group(1), Collectors.toList())));
        Map<File, List<String>> byFile = new HashMap<>();
        bySource.forEach((source, classes) -> byFile.put(fileOf(source), classes));
        Map<Path, List<String>> loaded = new LinkedHashMap<>();
        for (Path entry : classPath) {
            List<String> classes = byFile.get(Io.get(located.apply(entry).toFile()::getCanonicalFile));
            if (classes != null) {
                loaded.put(entry, classes);
            }
        }
        return loaded;
    }

    /** The application class loader writes proper URLs. Other loaders may not, and theirs are of no interest. */
    private static File fileOf(String source) {
        try {
            return new File(new URI(source));
        } catch (URISyntaxException | IllegalArgumentException notOurs) {
            return new File(source);
        }
    }
}
