package io.perfscenario.internal.build.reference;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.os.ClassPathEntry;
import io.perfscenario.internal.plan.Against;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** References made of what is already on disk: {@code path:} and {@code jdk:}. */
final class LocalBuilds {
    private static final int OLDEST_JAVA = 17;
    private static final Pattern VERSION = Pattern.compile("JAVA_VERSION=\"((\\d{1,4})[\\w.+-]*)\"");

    private LocalBuilds() {}

    static Reference ahead(Against against, Path module, Build from) {
        List<Path> entries = new ArrayList<>();
        List<Path> withClasses = new ArrayList<>();
        for (String text : against.value().split(File.pathSeparator, -1)) {
            if (text.isBlank()) {
                throw new PerfException(
                        against + " has an empty entry. Remove the extra '" + File.pathSeparator + "'.");
            }
            Path entry = locate(against, module, text);
            List<String> files = files(against, entry);
            if (files.isEmpty()) {
                throw new PerfException(against + ": " + entry + " is empty. Build the other side into it first.");
            }
            entries.add(entry);
            if (files.stream().anyMatch(file -> file.endsWith(".class"))) {
                withClasses.add(entry);
            } else if (files.stream().anyMatch(file -> file.endsWith(".jar") || file.endsWith(".java"))) {
                throw new PerfException(against + ": " + entry + " holds jars or sources, but no classes that Java"
                        + " would load. Name each jar, or the folder of compiled classes.");
            }
        }
        if (from.classPath().stream()
                .map(Disk::real)
                .toList()
                .containsAll(entries.stream().map(Disk::real).toList())) {
            throw new PerfException(against + " names only what is on the class path already, so the build would be"
                    + " compared with itself. Name the other build's classes, or use self to measure the noise.");
        }
        String names = entries.stream().map(entry -> Disk.name(entry, 0)).collect(Collectors.joining(", "));
        List<Path> classPath = Stream.concat(entries.stream(), from.classPath().stream())
                .distinct()
                .toList();
        return new Reference(
                "path " + names, new Build(from.javaHome(), classPath), List.copyOf(withClasses), Optional.empty());
    }

    static Reference onJdk(Against against, Path module, Build from) {
        Path home = locate(against, module, against.value());
        Path release = home.resolve("release");
        boolean hasJava =
                Files.isExecutable(home.resolve("bin/java")) || Files.isExecutable(home.resolve("bin/java.exe"));
        Matcher version = VERSION.matcher(Files.isRegularFile(release) ? String.join("\n", Disk.lines(release)) : "");
        if (!hasJava || !version.find()) {
            throw new PerfException(against + ": " + home + " is not the home of a JDK. Name the folder that holds"
                    + " bin/java and the file 'release'; on macOS it ends in Contents/Home.");
        }
        if (Integer.parseInt(version.group(2)) < OLDEST_JAVA) {
            throw new PerfException(
                    against + " is Java " + version.group(1) + ". Name a JDK of " + OLDEST_JAVA + " or later.");
        }
        return new Reference("JDK " + version.group(1), new Build(home, from.classPath()), List.of(), Optional.empty());
    }

    private static Path locate(Against against, Path module, String text) {
        try {
            Path path = module.resolve(text).toAbsolutePath().normalize();
            if (!Files.exists(path)) {
                throw new PerfException(against + ": " + path
                        + " does not exist. Give an absolute path, or one relative to the module.");
            }
            return path;
        } catch (InvalidPathException e) {
            throw new PerfException(against + " is not a valid path (" + e.getReason() + "). Correct it.", e);
        }
    }

    private static List<String> files(Against against, Path entry) {
        try (ClassPathEntry files = new ClassPathEntry(Disk.real(entry))) {
            if (!files.isJar() && !Files.isDirectory(entry)) {
                throw new IOException("it is no readable jar");
            }
            return files.names();
        } catch (IOException | UncheckedIOException e) {
            throw new PerfException(
                    against + ": cannot read " + entry + " (" + e.getMessage()
                            + "). Name a jar or a folder of classes.",
                    e);
        }
    }
}
