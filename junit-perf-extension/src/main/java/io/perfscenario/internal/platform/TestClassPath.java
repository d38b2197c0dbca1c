package io.perfscenario.internal.platform;

import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.os.ClassPathEntry;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the class path of a test, however a build tool or an IDE has put it together. */
public final class TestClassPath {
    /** Surefire leaves some of these off the class path that it reports. */
    private static final List<String> HARNESS = List.of(
            "io.perfscenario.PerfScenario",
            "io.perfscenario.jmh.JmhScenarios",
            org.HdrHistogram.Histogram.class.getName(),
            "org.junit.platform.launcher.Launcher",
            "org.junit.platform.engine.TestEngine",
            "org.junit.platform.commons.JUnitException",
            "org.junit.jupiter.engine.JupiterTestEngine",
            "org.junit.jupiter.api.Test",
            "org.junit.jupiter.params.ParameterizedTest",
            "org.opentest4j.TestAbortedException");

    private final Set<Path> seen = new HashSet<>();
    private final List<Path> entries = new ArrayList<>();

    private TestClassPath() {}

    /** The entries that hold JUnit, this extension and the other classes. */
    static List<Path> harness(Class<?> testClass, List<String> others) {
        Set<Path> harness = new LinkedHashSet<>();
        for (String name : Stream.concat(HARNESS.stream(), others.stream()).toList()) {
            location(name, testClass.getClassLoader())
                    .or(() -> location(name, Thread.currentThread().getContextClassLoader()))
                    .ifPresent(harness::add);
        }
        return List.copyOf(harness);
    }

    /** A module path becomes part of the class path. */
    public static Build build(Class<?> testClass, List<Path> harness) {
        TestClassPath classPath = new TestClassPath();
        for (String argument : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
            if (argument.startsWith("--patch-module=")) {
                classPath.addAll(argument.replaceFirst("--patch-module=[^=]*=", ""));
            }
        }
        classPath.addAll(System.getProperty("jdk.module.path", ""));
        String surefire = System.getProperty("surefire.test.class.path");
        if (surefire != null) {
            classPath.addAll(surefire);
        } else {
            classPath.addAll(System.getProperty("java.class.path", ""));
            List<URL> urls = new ArrayList<>();
            for (ClassLoader loader = testClass.getClassLoader(); loader != null; loader = loader.getParent()) {
                urls.addAll(0, loader instanceof URLClassLoader own ? List.of(own.getURLs()) : List.of());
            }
            urls.forEach(url -> ClassPathEntry.locate(url).ifPresent(classPath::add));
        }
        location(testClass).ifPresent(classPath::add);
        harness.forEach(classPath::add);
        return new Build(Path.of(System.getProperty("java.home")), classPath.entries);
    }

    public static Optional<Path> location(Class<?> type) {
        return Optional.ofNullable(type.getProtectionDomain().getCodeSource())
                .map(CodeSource::getLocation)
                .flatMap(ClassPathEntry::locate);
    }

    private static Optional<Path> location(String name, ClassLoader loader) {
        try {
            return location(Class.forName(name, false, loader));
        } catch (ClassNotFoundException notUsed) {
            return Optional.empty();
        }
    }

    private void addAll(String classPath) {
        for (String entry : classPath.split(File.pathSeparator, -1)) {
            if (!entry.isEmpty()) {
                add(ClassPathEntry.locate(entry));
            }
        }
    }

    /** A jar that is only a manifest, as IDEs make for long class paths, stands for the entries that it lists. */
    private void add(Path path) {
        if (seen.add(path)) {
            try (ClassPathEntry entry = new ClassPathEntry(path)) {
                List<Path> listed = entry.listed();
                if (listed.isEmpty() || entry.names().size() > 1) {
                    entries.add(path);
                } else {
                    listed.forEach(this::add);
                }
            }
        }
    }
}
