package io.perfscenario.internal.jmh;

import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.build.LinkedFolders;
import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.TestSources;
import io.perfscenario.internal.plan.OwnCode;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells one build's benchmark code from its code under test. Today's benchmark code runs on both sides, so a change to
 * it cannot fail a test, and a class in doubt counts as under test.
 */
final class BenchmarkCode {
    private static final Pattern NAMED_FOR_BENCHMARKS =
            Pattern.compile("(?i)(?:.*[-_.])?(?:jmh|(?:micro)?bench(?:marks?)?)(?:[-_.].*)?");

    private final ClassPathScan scan;
    private final List<Path> wholeEntries;
    private final List<Path> files;

    /** The module is the project's own, or the same one in another commit's checkout. */
    BenchmarkCode(ClassPathScan scan, List<Path> classPath, Project project, Path module) {
        this.scan = scan;
        // A build's only module holds the code under test too, whatever it is called.
        boolean benchmarksModule = !project.path().isEmpty() && isNamedForBenchmarks(project.module());
        wholeEntries = classPath.stream()
                .filter(entry ->
                        entry.startsWith(module.resolve("target")) || entry.startsWith(module.resolve("build")))
                .filter(entry -> Files.isDirectory(entry) && (benchmarksModule || isNamedForBenchmarks(entry)))
                .toList();
        Set<String> marked =
                scan.classes().keySet().stream().filter(scan::isMarked).collect(Collectors.toSet());
        Path main = module.resolve("src/main");
        files = LinkedFolders.files(module, main).stream()
                .filter(file -> benchmarksModule
                        || (TestSources.isSource(file) && marked.contains(className(main.relativize(file)))))
                .toList();
    }

    private static boolean isNamedForBenchmarks(Path folder) {
        return NAMED_FOR_BENCHMARKS.matcher(Disk.name(folder, 0)).matches();
    }

    /** Of a path such as {@code java/shop/Cart.java}. */
    private static String className(Path source) {
        return source.toString().replace(File.separatorChar, '.').replaceAll("^[^.]*\\.|\\.[^.]*$", "");
    }

    OwnCode of(BenchmarkCase one) {
        JmhBenchmark benchmark = one.benchmark();
        return new OwnCode(
                benchmark.type().getName(),
                benchmark.members().stream().map(Method::getName).toList(),
                benchmark.states().stream().map(state -> state.type().getName()).toList(),
                name -> scan.isMarked(name)
                        || wholeEntries.stream()
                                .anyMatch(entry -> entry.equals(scan.classes().get(name))),
                files,
                one.traits());
    }

    /** Class path entries with all of it and nothing else. Classes that lie among others are copied into the folder. */
    List<Path> entries(Path testClasses, Path folder) throws IOException {
        for (Map.Entry<String, Path> type : scan.classes().entrySet()) {
            if (scan.isMarked(type.getKey())
                    && !wholeEntries.contains(type.getValue())
                    && !type.getValue().equals(testClasses)) {
                Path file = folder.resolve(type.getKey().replace('.', '/') + ".class");
                Files.createDirectories(Objects.requireNonNull(file.getParent()));
                Files.write(file, scan.bytesOf(type.getKey()));
            }
        }
        return Stream.concat(wholeEntries.stream(), Stream.of(folder).filter(Files::exists))
                .toList();
    }
}
