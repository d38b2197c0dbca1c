package io.perfscenario.internal.os;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads what a class loader would find on a class path, without the JDK's classes, and loads nothing. */
public final class ClassPath implements AutoCloseable {
    private final Map<Path, ClassPathEntry> entries = new LinkedHashMap<>();

    public ClassPath(List<Path> paths) {
        paths.forEach(path -> add(ClassPathEntry.locate(path.toString())));
    }

    private void add(Path path) {
        if (Files.exists(path) && !entries.containsKey(path)) {
            ClassPathEntry entry = new ClassPathEntry(path);
            entries.put(path, entry);
            entry.listed().forEach(this::add);
        }
    }

    /** By real path and in the order of search, each followed by those that its manifest adds. */
    public List<ClassPathEntry> entries() {
        return List.copyOf(entries.values());
    }

    /** The first copy of a class, whose name may have dots or slashes. */
    public Optional<byte[]> classFile(String name) {
        String file = name.replace('.', '/') + ClassPathEntry.CLASS;
        return entries.values().stream()
                .flatMap(entry -> entry.read(file).stream())
                .findFirst();
    }

    @Override
    public void close() {
        entries.values().forEach(ClassPathEntry::close);
    }
}
