package io.perfscenario.internal.build.reference;

import io.perfscenario.internal.Digest;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.CacheEntry;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.os.FileLocks;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.result.Json;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Folders that are filled once and shared by all of a user's JVMs. An entry counts only once its marker is written.
 *
 * <p>Each entry has two bytes of one lock file. The first is locked while the entry is filled. The second is shared
 * by every JVM that has used the entry, until that JVM ends, and whoever drops the entry needs it alone.
 */
final class Cache {
    static final int KEPT = 10;

    private static final String MARKER = "complete.json";
    private static final int NAME_LENGTH = 15;
    private static final long LEAST_ROOM = 1 << 20;

    // Never closed: on POSIX, closing any channel of a file drops all of the process's locks on it.
    private static final Map<Path, FileChannel> LOCK_FILES = new HashMap<>();

    private final Path root;
    private final Consumer<String> progress;

    Cache(Path folder, Consumer<String> progress) {
        this.root = Disk.get(() -> create(folder).toRealPath());
        this.progress = progress;
    }

    private FileChannel locks() {
        synchronized (LOCK_FILES) {
            Path file = root.resolve("perfscenario.lock");
            if (!Files.exists(file)) {
                LOCK_FILES.remove(file);
            }
            return LOCK_FILES.computeIfAbsent(file, key -> Disk.get(() -> FileLocks.open(key)));
        }
    }

    /** The entry of this kind and key. If there is none, {@code fill} makes it in an empty folder. */
    <T extends Record & CacheEntry> T obtain(String kind, List<?> key, Class<T> type, Function<Path, T> fill) {
        String name = Digest.of(kind + key).substring(0, NAME_LENGTH);
        Path folder = root.resolve(kind).resolve(name);
        Supplier<Optional<T>> reading =
                () -> Json.tryRead(folder.resolve(MARKER), type).filter(entry -> entry.usable());
        // Nobody who shares this view of the cache can fill or drop an entry, so it needs no lock.
        Optional<T> readOnly = Files.isWritable(root) ? Optional.empty() : reading.get();
        if (readOnly.isPresent()) {
            return readOnly.get();
        }
        try (FileLock filling = awaitTurn(name)) {
            Optional<T> found = reading.get();
            if (found.isPresent()) {
                Files.setLastModifiedTime(folder.resolve(MARKER), FileTime.from(Instant.now()));
                return found.get();
            }
            T entry = fill(folder, fill);
            filling.release();
            trim(root.resolve(kind));
            return entry;
        } catch (IOException e) {
            throw new PerfException(
                    "Cannot use the cache in " + root + " (" + e + "). Set perf.cache to another folder.", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new PerfException("Interrupted while waiting for another test that uses the cache.", e);
        }
    }

    private static <T extends Record> T fill(Path folder, Function<Path, T> fill) throws IOException {
        drop(folder);
        try {
            // A new name each time, as the build of a JVM that was killed may still be writing to the last one.
            T entry = fill.apply(Files.createTempDirectory(Files.createDirectories(folder), ""));
            Json.write(folder.resolve(MARKER), entry);
            return entry;
        } catch (RuntimeException e) {
            // Git and the build tools each have their own words for it, and some have none.
            boolean isFull = folder.toFile().getUsableSpace() < LEAST_ROOM;
            drop(folder);
            throw isFull
                    ? new PerfException(
                                    "The disk that holds " + folder
                                            + " is full. Make room, or set perf.cache to another folder.",
                                    e)
                            .as("a full disk")
                    : e;
        }
    }

    /** Marks the entry as used by this JVM, then waits until nobody else is filling it. */
    private FileLock awaitTurn(String name) throws IOException, InterruptedException {
        synchronized (LOCK_FILES) {
            try {
                FileLocks.await(() -> locks().tryLock(position(name) + 1, 1, true), () -> {});
            } catch (OverlappingFileLockException ignored) {
                // This JVM uses the entry already.
            }
        }
        return FileLocks.await(
                () -> FileLocks.tryLock(locks(), position(name)),
                () -> progress.accept("Waiting for another test that is preparing the same build"));
    }

    private void trim(Path kind) throws IOException {
        List<Path> surplus = Folders.children(kind).stream()
                .filter(folder -> Disk.name(folder, 0).matches("[0-9a-f]{" + NAME_LENGTH + "}"))
                .map(folder -> Map.entry(folder, folder.resolve(MARKER).toFile().lastModified()))
                .sorted(Map.Entry.<Path, Long>comparingByValue().reversed())
                .skip(KEPT)
                .map(Map.Entry::getKey)
                .toList();
        synchronized (LOCK_FILES) {
            for (Path folder : surplus) {
                try (FileLock unused = FileLocks.tryLock(locks(), position(Disk.name(folder, 0)) + 1)) {
                    if (unused != null) {
                        drop(folder);
                    }
                }
            }
        }
    }

    private static void drop(Path folder) throws IOException {
        Files.deleteIfExists(folder.resolve(MARKER));
        Folders.delete(folder);
    }

    private static long position(String name) {
        return 2 * Long.parseLong(name, 16);
    }

    private static Path create(Path folder) throws IOException {
        // It holds the user's source code.
        return !Files.isDirectory(folder)
                        && folder.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? Files.createDirectories(
                        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
                : Files.createDirectories(folder);
    }
}
