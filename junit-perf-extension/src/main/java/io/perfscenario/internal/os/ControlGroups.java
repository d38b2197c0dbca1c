package io.perfscenario.internal.os;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The limits that Linux's control groups, of version 1 or 2, set on a process. Other systems have none.
 *
 * @param membership the file that lists the process's groups
 * @param mounts the folder in which the groups are mounted
 */
public record ControlGroups(Path membership, Path mounts) {
    public static ControlGroups ofThisProcess() {
        return new ControlGroups(Path.of("/proc/self/cgroup"), Path.of("/sys/fs/cgroup"));
    }

    /** The smallest that applies. */
    public Optional<CpuQuota> cpuQuota() {
        return groups("cpu").flatMap(group -> cpuQuota(group).stream()).min(Comparator.comparing(CpuQuota::cores));
    }

    private static Optional<CpuQuota> cpuQuota(Path group) {
        Optional<Long> quota =
                number(group.resolve("cpu.max"), "").or(() -> number(group.resolve("cpu.cfs_quota_us"), ""));
        Optional<Long> period =
                number(group.resolve("cpu.max"), "\\S+ ").or(() -> number(group.resolve("cpu.cfs_period_us"), ""));
        return quota.flatMap(allowed -> period.map(micros -> new CpuQuota(
                (double) allowed / micros, Duration.of(micros, ChronoUnit.MICROS), group.resolve("cpu.stat"))));
    }

    /** The bytes that processes can still take before the kernel kills one. Cached files give way, and count as free. */
    public Optional<Long> freeMemory() {
        return groups("memory").flatMap(group -> freeMemory(group).stream()).min(Comparator.naturalOrder());
    }

    private static Optional<Long> freeMemory(Path group) {
        Path statistics = group.resolve("memory.stat");
        long used = Stream.of("anon ", "shmem ")
                .mapToLong(key -> number(statistics, key).orElse(0L))
                .sum();
        long usedInVersion1 = Stream.of("total_rss ", "total_shmem ")
                .mapToLong(key -> number(statistics, key).orElse(0L))
                .sum();
        return number(group.resolve("memory.max"), "")
                .map(limit -> limit - used)
                .or(() -> number(group.resolve("memory.limit_in_bytes"), "").map(limit -> limit - usedInVersion1));
    }

    /** The process's group and those above it. A container may see only its own, mounted at the top. */
    private Stream<Path> groups(String controller) {
        return text(membership)
                .lines()
                .map(line -> line.split(":/?", 3))
                .filter(fields -> fields.length == 3
                        && (fields[1].isEmpty()
                                || List.of(fields[1].split(",", -1)).contains(controller)))
                .flatMap(fields -> {
                    Path top = fields[1].isEmpty() ? mounts : mounts.resolve(controller);
                    return Stream.iterate(top.resolve(fields[2]), group -> group.startsWith(top), Path::getParent);
                });
    }

    /** The number on the line with this start. "No limit" is written as max, as -1 or with 19 digits, and is empty. */
    static Optional<Long> number(Path file, String start) {
        return Pattern.compile("(?m)^" + start + "(\\d{1,18})\\b")
                .matcher(text(file))
                .results()
                .map(found -> Long.valueOf(found.group(1)))
                .findFirst();
    }

    static String text(Path file) {
        try (InputStream in = new FileInputStream(file.toFile())) {
            return new String(in.readNBytes(1 << 16), UTF_8);
        } catch (IOException absent) {
            return "";
        }
    }
}
