package io.perfscenario.internal.jmh;

import io.perfscenario.internal.os.ClassPathEntry;
import io.perfscenario.internal.os.Io;
import io.perfscenario.internal.platform.TestClassPath;
import java.io.InputStream;
import java.lang.reflect.Modifier;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds what JMH's annotations mark in a class path's folders, and in the jars that JMH's processor has been over. It
 * needs no generated code, and initializes no class.
 */
final class ClassPathScan {
    private static final Pattern GENERATED = Pattern.compile(".*_jmh(?:Type(?:_B\\d)?|Test)|.*(?:module|package)-info");
    private static final Pattern ANNOTATION =
            Pattern.compile("Lorg/openjdk/jmh/annotations/(Benchmark|State|Setup|TearDown|Param|CompilerControl);");

    /** Build tools ask for a class's tests several times. */
    private static final Map<ClassLoader, ClassPathScan> OF_THIS_JVM = new ConcurrentHashMap<>();

    private final ClassLoader loader;
    private final Map<String, Path> entries = new TreeMap<>();
    private final Map<String, Set<String>> annotations = new HashMap<>();
    private final List<JmhBenchmark> benchmarks = new ArrayList<>();
    private final Map<String, Throwable> unloadable = new TreeMap<>();
    private final List<String> commands = new ArrayList<>();
    private final Set<String> marked = new TreeSet<>();

    ClassPathScan(List<Path> classPath, ClassLoader loader) {
        this.loader = loader;
        classPath.forEach(entry -> classesIn(entry).forEach(name -> entries.putIfAbsent(name, entry)));
        entries.keySet().forEach(this::read);
    }

    static ClassPathScan around(Class<?> testClass) {
        return OF_THIS_JVM.computeIfAbsent(
                testClass.getClassLoader(), loader -> new ClassPathScan(classPathOf(testClass), loader));
    }

    /** A loader that stands alone may be another commit's, of which this JVM's properties say nothing. */
    private static List<Path> classPathOf(Class<?> testClass) {
        return testClass.getClassLoader() instanceof URLClassLoader own
                        && ClassLoader.getPlatformClassLoader().equals(own.getParent())
                ? Stream.of(own.getURLs())
                        .flatMap(url -> ClassPathEntry.locate(url).stream())
                        .toList()
                : TestClassPath.build(testClass, List.of()).classPath();
    }

    private static List<String> classesIn(Path path) {
        try (ClassPathEntry entry = new ClassPathEntry(path)) {
            if (entry.isJar() && entry.read("META-INF/BenchmarkList").isEmpty()) {
                return List.of();
            }
            return entry.classes()
                    .filter(name -> !name.startsWith("META-INF/")
                            && !GENERATED.matcher(name).matches())
                    .map(name -> name.replace('/', '.'))
                    .toList();
        }
    }

    private void read(String name) {
        try {
            Class<?> type = Class.forName(name, false, loader);
            Set<String> inherited = JmhBenchmark.hierarchy(type)
                    .filter(above -> above.getClassLoader() != null)
                    .flatMap(above -> annotationsIn(above.getName()).stream())
                    .collect(Collectors.toCollection(HashSet::new));
            if (inherited.remove("CompilerControl")) {
                commands.addAll(CompilerFlags.commandsOf(type));
            }
            if (!inherited.isEmpty()) {
                marked.add(name);
            }
            if (inherited.contains("Benchmark")
                    && !Modifier.isAbstract(type.getModifiers())
                    && type.getCanonicalName() != null) {
                benchmarks.addAll(JmhBenchmark.in(type));
            }
        } catch (ClassNotFoundException | LinkageError e) {
            // A folder of the class path may have other folders of classes below it.
            if (annotationsIn(name).contains("Benchmark")
                    && !String.valueOf(e.getMessage()).contains("wrong name")) {
                unloadable.put(name, e);
            }
        }
    }

    /** From the file, because listing a class's methods loads every type that they name. */
    private Set<String> annotationsIn(String name) {
        return annotations.computeIfAbsent(
                name,
                unread -> ANNOTATION
                        .matcher(new String(bytesOf(name), StandardCharsets.ISO_8859_1))
                        .results()
                        .map(found -> found.group(1))
                        .collect(Collectors.toSet()));
    }

    byte[] bytesOf(String name) {
        return Io.get(() -> {
            try (InputStream file = loader.getResourceAsStream(name.replace('.', '/') + ClassPathEntry.CLASS)) {
                return file == null ? new byte[0] : file.readAllBytes();
            }
        });
    }

    List<JmhBenchmark> benchmarks() {
        return benchmarks;
    }

    Map<String, Throwable> unloadable() {
        return unloadable;
    }

    /** The commands that {@code @CompilerControl} gives, in any class. */
    List<String> compilerCommands() {
        return commands;
    }

    /** Each class that was looked at, with its class path entry. */
    Map<String, Path> classes() {
        return entries;
    }

    /** Whether it is a benchmark or a state, or is nested in one. */
    boolean isMarked(String name) {
        return marked.contains(name) || (name.contains("$") && isMarked(name.substring(0, name.lastIndexOf('$'))));
    }
}
