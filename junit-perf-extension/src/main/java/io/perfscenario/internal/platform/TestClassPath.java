package io.perfscenario.internal.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Build;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLDecoder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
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
            urls.forEach(url -> path(url).ifPresent(classPath::add));
        }
        location(testClass).ifPresent(classPath::add);
        harness.forEach(classPath::add);
        return new Build(Path.of(System.getProperty("java.home")), classPath.entries);
    }

    public static Optional<Path> location(Class<?> type) {
        return Optional.ofNullable(type.getProtectionDomain().getCodeSource())
                .map(CodeSource::getLocation)
                .flatMap(TestClassPath::path);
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
                add(canonical(entry));
            }
        }
    }

    private void add(Path entry) {
        if (seen.add(entry)) {
            List<Path> listed = listedBy(entry);
            if (listed.isEmpty()) {
                entries.add(entry);
            }
            listed.forEach(this::add);
        }
    }

    /** A jar that is only a manifest, as IDEs make for long class paths, stands for the entries that it lists. */
    private static List<Path> listedBy(Path entry) {
        List<Path> listed = new ArrayList<>();
        try (JarFile jar = new JarFile(entry.toFile(), false)) {
            Manifest manifest = jar.size() <= 2 ? jar.getManifest() : null;
            String items =
                    manifest == null ? null : manifest.getMainAttributes().getValue("Class-Path");
            for (String item : items == null ? new String[0] : items.strip().split("\\s+", -1)) {
                path(new URL(entry.toUri().toURL(), item)).ifPresent(listed::add);
            }
            return listed;
        } catch (IOException notAJar) {
            return List.of();
        }
    }

    /** As lenient as the JVM, which takes a URL whether or not its odd characters are escaped. */
    public static Optional<Path> path(URL url) {
        String escaped = (url.getHost().isEmpty() ? "" : "//" + url.getHost()) + url.getPath();
        return url.getProtocol().equals("file")
                ? Optional.of(canonical(URLDecoder.decode(escaped.replace("+", "%2B"), UTF_8)))
                : Optional.empty();
    }

    private static Path canonical(String entry) {
        try {
            return new File(entry).getCanonicalFile().toPath();
        } catch (IOException | InvalidPathException e) {
            throw new PerfException("Cannot use the class path entry " + entry + ": " + e.getMessage(), e);
        }
    }
}
