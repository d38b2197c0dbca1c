package io.perfscenario.internal.os;

import io.perfscenario.internal.Digest;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Private folders for forks and child processes. Each is named after the JVM that made it, so that one left by a killed
 * JVM is known.
 */
public final class TempFolders {
    public static final String PREFIX = "perfscenario-fork-";

    private static final Pattern NAME = Pattern.compile(PREFIX + "(\\d{1,18})-(\\w+)-\\d+");

    /** Containers and hosts may share the folder without seeing each other's processes. */
    private static final Optional<String> PROCESS_TABLE = processTable();

    private TempFolders() {}

    public static Path create() throws IOException {
        return create(parent());
    }

    public static Path create(Path parent) throws IOException {
        // Builds often point java.io.tmpdir at a folder that nothing has made yet.
        if (!Files.isDirectory(parent)) {
            Files.createDirectories(parent);
        }
        return Files.createTempDirectory(
                parent, PREFIX + ProcessHandle.current().pid() + "-" + PROCESS_TABLE.orElse("0") + "-");
    }

    /** Removes the folders of launching JVMs that were killed together with their forks. */
    public static void sweep() {
        sweep(parent());
    }

    public static void sweep(Path parent) {
        long anHourAgo = System.currentTimeMillis() - TimeUnit.HOURS.toMillis(1);
        File[] files = parent.toFile().listFiles();
        for (File file : files == null ? new File[0] : files) {
            Matcher owner = NAME.matcher(file.getName());
            if (owner.matches()
                    && (PROCESS_TABLE.equals(Optional.of(owner.group(2))) || file.lastModified() < anHourAgo)
                    && !Processes.isRunning(Long.parseLong(owner.group(1)))) {
                Folders.delete(file.toPath());
            }
        }
    }

    private static Path parent() {
        return Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
    }

    private static Optional<String> processTable() {
        try {
            String boot = Files.readString(Path.of("/proc/sys/kernel/random/boot_id"));
            return Optional.of(Digest.of(boot + Files.readSymbolicLink(Path.of("/proc/self/ns/pid")))
                    .substring(0, 8));
        } catch (IOException notLinux) {
            return Optional.empty();
        }
    }
}
