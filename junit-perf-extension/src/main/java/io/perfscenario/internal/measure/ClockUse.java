package io.perfscenario.internal.measure;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.perfscenario.internal.os.ClassPath;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Whether a fork's code can tell that time has passed: by a clock, a timer, or another process that has one. */
final class ClockUse {
    /** As a class file names what it uses. */
    private static final List<String> SIGNS = List.of(
            "nanoTime",
            "currentTimeMillis",
            "java/time/",
            "java/util/Date",
            "Calendar",
            "Timer",
            "TimeUnit",
            "Scheduled",
            "DelayQueue",
            "sleep",
            "LockSupport",
            "\0\4wait",
            "Socket",
            "Datagram",
            "openConnection",
            "openStream",
            "java/net/http/",
            "java/rmi/",
            "java/lang/Process");

    private static final Pattern HARNESS = Pattern.compile(
            "(org\\.junit|org\\.openjdk\\.jmh\\.(infra|util|runner|annotations)|org\\.HdrHistogram|io\\.perfscenario\\.internal)\\..*");

    private ClockUse() {}

    /** True if a class that the fork has loaded shows a sign, or if none is known. They come by class path entry. */
    static boolean isPossible(Map<Path, List<String>> loaded) {
        return loaded.isEmpty() || loaded.entrySet().stream().anyMatch(entry -> isIn(entry.getKey(), entry.getValue()));
    }

    private static boolean isIn(Path entry, List<String> classes) {
        try (ClassPath files = new ClassPath(List.of(entry))) {
            // A generated class has no file to clear it.
            return classes.stream()
                    .filter(name -> !HARNESS.matcher(name).matches())
                    .anyMatch(name ->
                            files.classFile(name).map(ClockUse::showsSigns).orElse(true));
        }
    }

    private static boolean showsSigns(byte[] classFile) {
        return SIGNS.stream().anyMatch(new String(classFile, ISO_8859_1)::contains);
    }
}
