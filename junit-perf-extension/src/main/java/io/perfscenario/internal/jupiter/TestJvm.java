package io.perfscenario.internal.jupiter;

import io.perfscenario.internal.model.Build;
import io.perfscenario.internal.model.PerfException;
import io.perfscenario.internal.model.Project;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;

/** What forks need to know about the JVM that runs the tests. */
final class TestJvm {
    /** Surefire leaves some of these off the class path that it reports. */
    private static final List<String> HARNESS = List.of(
            "io.perfscenario.PerfScenario",
            org.HdrHistogram.Histogram.class.getName(),
            "org.junit.platform.launcher.Launcher",
            "org.junit.platform.engine.TestEngine",
            "org.junit.platform.commons.JUnitException",
            "org.junit.jupiter.engine.JupiterTestEngine",
            "org.junit.jupiter.api.Test",
            "org.junit.jupiter.params.ParameterizedTest",
            "org.opentest4j.TestAbortedException");

    /** JUnit cannot list its parameters, so these, which change how a test is found or set up, are asked for by name. */
    private static final List<String> JUNIT_PARAMETERS = List.of(
            "junit.jupiter.extensions.autodetection.enabled",
            "junit.jupiter.extensions.autodetection.include",
            "junit.jupiter.extensions.autodetection.exclude",
            "junit.jupiter.extensions.testinstantiation.extensioncontextscope.default",
            "junit.jupiter.testinstance.lifecycle.default",
            "junit.jupiter.displayname.generator.default",
            "junit.jupiter.params.displayname.default",
            "junit.jupiter.params.displayname.argument.maxlength",
            "junit.jupiter.tempdir.factory.default");

    private static final Pattern OWN_PROPERTIES = Pattern.compile(
            "surefire\\..*|jdk\\.module\\..*|sun\\.java\\..*|java\\.(vm|vendor|version|runtime|specification)\\b.*");

    private TestJvm() {}

    static Project project(Class<?> testClass) {
        Path classes = location(testClass)
                .orElseThrow(() -> new PerfException("Cannot tell where " + testClass.getName() + " was loaded from."));
        Path workingFolder = Path.of(System.getProperty("basedir", System.getProperty("user.dir")))
                .toAbsolutePath();
        for (Path folder = classes; Files.isDirectory(classes) && folder != null; folder = folder.getParent()) {
            Project.Tool tool = toolOf(folder, classes);
            if (tool != Project.Tool.UNKNOWN) {
                return new Project(folder, classes, tool);
            }
        }
        return new Project(workingFolder, classes, toolOf(workingFolder, classes));
    }

    private static Project.Tool toolOf(Path folder, Path classes) {
        boolean gradle = classes.startsWith(folder.resolve("build/classes"))
                || Stream.of("build.gradle", "build.gradle.kts")
                        .map(folder::resolve)
                        .anyMatch(Files::exists);
        if (Files.exists(folder.resolve("pom.xml")) && !(gradle && classes.startsWith(folder.resolve("build")))) {
            return Project.Tool.MAVEN;
        }
        return gradle && !classes.equals(folder) ? Project.Tool.GRADLE : Project.Tool.UNKNOWN;
    }

    static List<Path> harness(Class<?> testClass) {
        Set<Path> entries = new LinkedHashSet<>();
        for (String name : HARNESS) {
            location(name, testClass.getClassLoader())
                    .or(() -> location(name, Thread.currentThread().getContextClassLoader()))
                    .ifPresent(entries::add);
        }
        return List.copyOf(entries);
    }

    private static Optional<Path> location(String name, ClassLoader loader) {
        try {
            return location(Class.forName(name, false, loader));
        } catch (ClassNotFoundException notUsed) {
            return Optional.empty();
        }
    }

    static Build build(Class<?> testClass, List<Path> harness) {
        Set<Path> entries = new LinkedHashSet<>();
        String surefire = System.getProperty("surefire.test.class.path");
        for (String argument : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
            if (argument.startsWith("--patch-module=")) {
                add(entries, argument.replaceFirst("--patch-module=[^=]*=", ""));
            }
        }
        add(entries, System.getProperty("jdk.module.path", ""));
        if (surefire != null) {
            add(entries, surefire);
        } else {
            add(entries, System.getProperty("java.class.path", ""));
            List<URL> urls = new ArrayList<>();
            for (ClassLoader loader = testClass.getClassLoader(); loader != null; loader = loader.getParent()) {
                urls.addAll(0, loader instanceof URLClassLoader own ? List.of(own.getURLs()) : List.of());
            }
            urls.forEach(url -> path(url).ifPresent(entry -> add(entries, entry)));
        }
        location(testClass).ifPresent(entries::add);
        entries.addAll(harness);
        return new Build(Path.of(System.getProperty("java.home")), List.copyOf(entries));
    }

    private static void add(Set<Path> entries, String classPath) {
        for (String entry : classPath.split(File.pathSeparator, -1)) {
            if (!entry.isEmpty()) {
                add(entries, Path.of(entry));
            }
        }
    }

    /** A jar that is only a manifest, as IDEs make for long class paths, stands for the entries that it lists. */
    private static void add(Set<Path> entries, Path entry) {
        try {
            Path real = entry.toFile().getCanonicalFile().toPath();
            List<String> listed = List.of();
            if (Files.isRegularFile(real) && Files.size(real) < 1 << 20) {
                try (JarFile jar = new JarFile(real.toFile(), false)) {
                    Manifest manifest = jar.size() <= 2 ? jar.getManifest() : null;
                    String classPath = manifest == null
                            ? null
                            : manifest.getMainAttributes().getValue("Class-Path");
                    listed = classPath == null
                            ? List.of()
                            : List.of(classPath.strip().split("\\s+"));
                }
            }
            if (listed.isEmpty()) {
                entries.add(real);
            }
            listed.forEach(item -> add(entries, Path.of(real.toUri().resolve(item))));
        } catch (IOException notAJar) {
            entries.add(entry.toAbsolutePath());
        }
    }

    /** The system properties that a fork should have, unless its JVM sets them itself. */
    static Map<String, String> properties() {
        Map<String, String> properties = new HashMap<>();
        Properties system = System.getProperties();
        for (String name : system.stringPropertyNames()) {
            String value = system.getProperty(name);
            if (value != null && !OWN_PROPERTIES.matcher(name).matches()) {
                properties.put(name, value);
            }
        }
        return properties;
    }

    static Map<String, String> junitParameters(ExtensionContext context) {
        Map<String, String> parameters = new HashMap<>();
        JUNIT_PARAMETERS.forEach(
                key -> context.getConfigurationParameter(key).ifPresent(value -> parameters.put(key, value)));
        return parameters;
    }

    private static Optional<Path> location(Class<?> type) {
        return Optional.ofNullable(type.getProtectionDomain().getCodeSource())
                .map(CodeSource::getLocation)
                .flatMap(TestJvm::path);
    }

    private static Optional<Path> path(URL url) {
        try {
            return url.getProtocol().equals("file")
                    ? Optional.of(new File(url.toURI()).getCanonicalFile().toPath())
                    : Optional.empty();
        } catch (URISyntaxException | IOException e) {
            throw new PerfException("Cannot use the class path entry " + url + ": " + e.getMessage(), e);
        }
    }
}
