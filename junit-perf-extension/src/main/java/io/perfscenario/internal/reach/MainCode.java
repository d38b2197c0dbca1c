package io.perfscenario.internal.reach;

import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.build.TestSources;
import io.perfscenario.internal.build.WorkTree;
import io.perfscenario.internal.os.ClassPath;
import io.perfscenario.internal.os.ClassPathEntry;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.result.Coverage;
import io.perfscenario.internal.result.Difference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The project's own code outside its tests, and what a change does to it.
 *
 * @param classes their internal names; none if the change touches no class, since nobody then asks what ran
 * @param changed the methods that are edited or added
 * @param unseenFiles changed sources of modules that are not on the class path
 */
public record MainCode(Set<String> classes, Map<Difference, Coverage.Method> changed, List<String> unseenFiles) {
    static final MainCode NONE = new MainCode(Set.of(), Map.of(), List.of());

    static MainCode of(WorkTree tree, List<Path> classPath, Collection<Difference> differences) {
        Map<String, List<String>> sources = tree.changed().stream()
                .filter(file -> TestSources.isSource(file) && !tree.testInput().contains(file))
                .filter(file -> Files.exists(tree.top().resolve(file)))
                .sorted()
                .collect(Collectors.groupingBy(
                        file -> Disk.name(file, 0),
                        TreeMap::new,
                        Collectors.mapping(Folders::portable, Collectors.toList())));
        Map<Difference, Coverage.Method> changed = new HashMap<>();
        for (Difference method : differences) {
            if (method.kind() == Difference.Kind.METHOD) {
                sourceOf(method, sources)
                        .ifPresent(file -> changed.put(
                                method,
                                new Coverage.Method(
                                        method.name(), file, method.line().orElse(0))));
            }
        }
        List<Path> own =
                classPath.stream().filter(entry -> isOwn(entry, tree.top())).toList();
        List<String> unseen = sources.values().stream()
                .flatMap(List::stream)
                .filter(file -> file.contains("src/main/")
                        && own.stream()
                                .noneMatch(entry -> entry.startsWith(
                                        tree.top().resolve(file.substring(0, file.indexOf("src/main/"))))))
                .toList();
        boolean touchesClasses = differences.stream().anyMatch(it -> it.kind() == Difference.Kind.METHOD);
        return new MainCode(touchesClasses ? classesIn(own) : Set.of(), changed, unseen);
    }

    /** Kotlin's folders need not follow its packages. */
    private static Optional<String> sourceOf(Difference method, Map<String, List<String>> sources) {
        String name = method.file().orElse("");
        String path = "/" + method.name().replaceFirst("[^.]*\\.[^.]*$", "").replace('.', '/') + name;
        return sources.getOrDefault(name, List.of()).stream()
                .filter(file -> ("/" + file).endsWith(path) || !name.endsWith(".java"))
                .min(Comparator.comparing(file -> !file.endsWith(path)));
    }

    /** A repository of dependencies may lie in the work tree too. */
    private static boolean isOwn(Path entry, Path top) {
        return entry.startsWith(top)
                && !Disk.name(entry, 0).matches("test(-classes)?|.*-tests\\.jar")
                && (Files.isDirectory(entry) || List.of("target", "libs").contains(Disk.name(entry, 1)));
    }

    private static Set<String> classesIn(List<Path> entries) {
        try (ClassPath own = new ClassPath(entries)) {
            return own.entries().stream().flatMap(ClassPathEntry::classes).collect(Collectors.toSet());
        }
    }

    /** Of one scenario. {@code met} is empty if it was not watched. */
    public Coverage coverage(String title, Optional<List<Difference>> met, boolean ranMainCode) {
        Set<Difference> ran = Set.copyOf(met.orElse(List.of()));
        Function<Boolean, List<Coverage.Method>> methods = hasRun -> changed.keySet().stream()
                .filter(method -> ran.contains(method) == hasRun)
                .map(changed::get)
                .sorted(Comparator.comparing(Coverage.Method::file).thenComparing(Coverage.Method::line))
                .toList();
        return new Coverage(
                methods.apply(true),
                methods.apply(false),
                unseenFiles,
                met.isEmpty() ? List.of(title) : List.of(),
                met.isEmpty() || ranMainCode || classes.isEmpty() ? List.of() : List.of(title));
    }
}
