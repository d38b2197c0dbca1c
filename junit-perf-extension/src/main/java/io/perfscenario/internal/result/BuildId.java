package io.perfscenario.internal.result;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.os.FileLocks;
import io.perfscenario.internal.os.Processes;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One run of a build tool, as every test JVM that it starts sees it.
 *
 * @param pid the process that runs the build
 * @param started when that process started, in milliseconds since 1970
 * @param round tells apart the builds of a process that runs many; else empty
 */
public record BuildId(long pid, long started, String round) {
    private static final Pattern JAVA = Pattern.compile("(?i)(^|[/\\\\])javaw?(\\.exe)?( \\(deleted\\))?$");
    private static final String GRADLE_WORKER = "worker.org.gradle.process.internal.worker.GradleWorkerMain";
    private static final String GRADLE_BUILD_STARTS = "The daemon has started executing the build.";

    /** True if both name the same build. Linux derives start times from a boot time that can shift by a second. */
    public boolean sameAs(BuildId other) {
        return pid == other.pid && round.equals(other.round) && Math.abs(started - other.started) <= 1000;
    }

    /** The build that this JVM belongs to. */
    public static BuildId current() {
        return Current.ID;
    }

    private static final class Current {
        static final BuildId ID = find();
    }

    private static BuildId find() {
        String command = System.getProperty("sun.java.command", "");
        boolean gradle = command.startsWith(GRADLE_WORKER);
        boolean surefire = command.contains("surefirebooter") || command.contains("surefire.booter.ForkedBooter");
        Optional<ProcessHandle> tool = gradle || surefire ? nearestJavaAncestor() : Optional.empty();
        if (tool.isEmpty()) {
            // With forkCount=0 the Maven daemon is this JVM, and loads this class anew for each build.
            boolean daemon = System.getProperty("mvnd.home") != null;
            return of(ProcessHandle.current(), daemon ? UUID.randomUUID().toString() : "");
        }
        try {
            return of(tool.get(), gradle ? gradleRound(tool.get()) : mavenRound(tool.get()));
        } catch (IOException | ReflectiveOperationException | URISyntaxException e) {
            throw new PerfException("Cannot tell which build this JVM belongs to (" + e + ").", e);
        }
    }

    private static BuildId of(ProcessHandle process, String round) {
        long started = process.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
        return new BuildId(process.pid(), started, round);
    }

    private static Optional<ProcessHandle> nearestJavaAncestor() {
        return Processes.lineage()
                .skip(1)
                .filter(at -> JAVA.matcher(at.info().command().orElse("")).find())
                .findFirst();
    }

    /** Gradle tells a worker nothing of its build, but the daemon logs the start of each one. */
    private static String gradleRound(ProcessHandle daemon)
            throws IOException, ReflectiveOperationException, URISyntaxException {
        Class<?> worker = Class.forName(GRADLE_WORKER, false, ClassLoader.getSystemClassLoader());
        // <user home>/caches/<version>/workerMain/gradle-worker.jar
        Path jar = Path.of(
                worker.getProtectionDomain().getCodeSource().getLocation().toURI());
        Path version = jar.resolve("../..").normalize();
        Path log = version.resolve("../../daemon/" + version.getFileName() + "/daemon-" + daemon.pid() + ".out.log")
                .normalize();
        if (!Files.exists(log)) {
            return "";
        }
        try (Stream<String> lines = Files.lines(log, StandardCharsets.ISO_8859_1)) {
            return Long.toString(
                    lines.filter(line -> line.endsWith(GRADLE_BUILD_STARTS)).count());
        }
    }

    /** Under the Maven daemon, a token in Surefire's temporary folder, which goes when the execution ends. */
    private static String mavenRound(ProcessHandle maven) throws IOException {
        String booter = System.getProperty("surefire.real.class.path", "");
        if (!maven.info().commandLine().orElse("").contains("-Dmvnd.") || !booter.contains("surefirebooter")) {
            return "";
        }
        Path token = Path.of(booter).resolveSibling("perfscenario-build");

        FileLocks.holding(token.resolveSibling("perfscenario-build.lock"), locked -> {
            if (!Files.exists(token)) {
                Files.writeString(token, UUID.randomUUID().toString());
            }
        });
        return Files.readString(token);
    }
}
