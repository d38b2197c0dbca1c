package io.perfscenario.internal.os;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.perfscenario.internal.PerfException;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.module.InvalidModuleDescriptorException;
import java.lang.module.ModuleDescriptor;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** A jar or folder, as this JVM's class loader would read it. Anything else is empty, as it is to that loader. */
public final class ClassPathEntry implements AutoCloseable {
    public static final String CLASS = ".class";
    public static final String MODULE = "module-info.class";

    private final Path path;
    private final @Nullable JarFile jar;

    public ClassPathEntry(Path path) {
        this.path = path;
        jar = Files.isRegularFile(path) && Files.isReadable(path) ? open(path) : null;
    }

    private static @Nullable JarFile open(Path path) {
        try {
            return new JarFile(path.toFile(), false, ZipFile.OPEN_READ, Runtime.version());
        } catch (ZipException notAJar) {
            return null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The real path of an entry. */
    public static Path locate(String entry) {
        try {
            return new File(entry).getCanonicalFile().toPath();
        } catch (IOException | InvalidPathException e) {
            throw new PerfException("Cannot use the class path entry " + entry + ": " + e.getMessage(), e);
        }
    }

    /** As lenient as the JVM, which takes a URL whether or not its odd characters are escaped. */
    public static Optional<Path> locate(URL url) {
        String escaped = (url.getHost().isEmpty() ? "" : "//" + url.getHost()) + url.getPath();
        return url.getProtocol().equals("file")
                ? Optional.of(locate(URLDecoder.decode(escaped.replace("+", "%2B"), UTF_8)))
                : Optional.empty();
    }

    public Path path() {
        return path;
    }

    public boolean isJar() {
        return jar != null;
    }

    /** The names of its files. */
    public List<String> names(FileVisitOption... options) {
        if (jar != null) {
            return jar.versionedStream()
                    .filter(entry -> !entry.isDirectory())
                    .map(JarEntry::getName)
                    .toList();
        }
        return Folders.files(path, options).stream()
                .map(file -> Folders.portable(path.relativize(file)))
                .toList();
    }

    /** The internal names of its classes, such as {@code shop/Cart}. */
    public Stream<String> classes() {
        return names().stream()
                .filter(name -> name.endsWith(CLASS))
                .map(name -> name.substring(0, name.length() - CLASS.length()));
    }

    public Optional<byte[]> read(String name) {
        File file = new File(path.toFile(), name);
        if (jar == null ? !file.isFile() : jar.getEntry(name) == null) {
            return Optional.empty();
        }
        return Io.get(() -> {
            try (InputStream in = jar == null ? new FileInputStream(file) : jar.getInputStream(jar.getEntry(name))) {
                return Optional.of(in.readAllBytes());
            }
        });
    }

    public Manifest manifest() {
        try {
            return Objects.requireNonNullElseGet(jar == null ? null : jar.getManifest(), Manifest::new);
        } catch (IOException damaged) {
            return new Manifest();
        }
    }

    /** The entries that its manifest adds to the class path. */
    public List<Path> listed() {
        List<Path> listed = new ArrayList<>();
        StringTokenizer items = new StringTokenizer(
                Objects.toString(manifest().getMainAttributes().getValue(Attributes.Name.CLASS_PATH), ""));
        while (items.hasMoreTokens()) {
            try {
                locate(new URL(path.toUri().toURL(), items.nextToken())).ifPresent(listed::add);
            } catch (MalformedURLException | IllegalArgumentException | PerfException namesNoFile) {
                // The JVM finds nothing there either.
            }
        }
        return listed;
    }

    /** The services that it provides as a module. */
    public Set<ModuleDescriptor.Provides> services() {
        try {
            return read(MODULE)
                    .map(file -> ModuleDescriptor.read(ByteBuffer.wrap(file)).provides())
                    .orElse(Set.of());
        } catch (InvalidModuleDescriptorException notAModule) {
            return Set.of();
        }
    }

    @Override
    public void close() {
        Io.close(jar);
    }
}
