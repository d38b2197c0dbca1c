package io.perfscenario.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.result.HistoryEntry;
import io.perfscenario.internal.result.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Large input, in a JVM of its own. */
@Tag("concurrent")
class LittleMemoryIT {
    @TempDir
    Path folder;

    @Test
    @EnabledOnOs(OS.LINUX)
    void aYearOfAThousandScenariosFitsASmallHeap() throws IOException, InterruptedException {
        writeHistory(365, 1000);

        Process history = start("-Xmx192m", "history", "history");
        long peakKilobytes = 0;
        while (!history.waitFor(50, TimeUnit.MILLISECONDS)) {
            peakKilobytes = Math.max(peakKilobytes, peakKilobytes(history));
        }

        assertThat(finish(history).exiting(1)).contains("1 of 1,000 scenarios got worse");
        assertThat(peakKilobytes >> 10).isBetween(1L, 511L);
        assertThat(folder.resolve("perf-trends.html"))
                .content(UTF_8)
                .contains("ScanTest.scan999")
                .endsWith("</html>\n");
    }

    @Test
    void jmhFilesOf26MegabytesFitIn128() throws IOException {
        writeJmhFile(100, 18_500);

        assertThat(Files.size(folder.resolve("jmh.json"))).isGreaterThan(26_000_000);
        assertThat(run("-Xmx128m", "compare", "jmh.json", "jmh.json").exiting(0))
                .contains("100 passed");
    }

    @Test
    void whatDoesNotFitGetsTheRemedyAndNoStackTrace() throws IOException {
        writeJmhFile(1, 500_000);

        assertThat(run("-Xmx32m", "compare", "jmh.json", "jmh.json").exiting(2))
                .hasLineCount(1)
                .contains("does not fit", "java -Xmx1024m -jar");
    }

    /** The first scenario loses half of its throughput half way. */
    private void writeHistory(int builds, int scenarios) {
        Random random = new Random(1);
        for (int build = 0; build < builds; build++) {
            List<HistoryEntry.Values> results = new ArrayList<>();
            for (int i = 0; i < scenarios; i++) {
                Map<String, Double> metrics = new HashMap<>();
                for (String key : List.of("throughput", "threadCpuTime", "processCpuTime", "allocation", "gcTime")) {
                    boolean lost = i == 0 && 2 * build > builds && key.equals("throughput");
                    metrics.put(key, (lost ? 500 : 1000) + random.nextDouble(10));
                }
                results.add(new HistoryEntry.Values(
                        "shop.ScanTest#scan" + i, "ScanTest.scan" + i, "", "OpenJDK 17", Workload.PLAIN, metrics));
            }
            Instant date = Instant.parse("2026-01-01T03:00:00Z").plus(Duration.ofDays(build));
            Json.write(
                    folder.resolve("history/" + build + ".json"),
                    new HistoryEntry(date, Optional.of("c" + build), "", MadeUp.MACHINE, results));
        }
    }

    private void writeJmhFile(int benchmarks, int bars) throws IOException {
        String fork = "[[" + String.join(",", Collections.nCopies(bars / 4, "[1234.5678, 3]")) + "]]";
        String histogram = String.join(",", Collections.nCopies(4, fork));
        Files.writeString(
                folder.resolve("jmh.json"),
                IntStream.range(0, benchmarks)
                        .mapToObj(i -> """
                                {"benchmark": "shop.Scan.run%s", "mode": "sample", "primaryMetric":
                                  {"score": 1234.5678, "scoreUnit": "us/op", "rawDataHistogram": [%s]}}
                                """.formatted(i, histogram))
                        .collect(Collectors.joining(",", "[", "]")));
    }

    private static long peakKilobytes(Process process) {
        try {
            Matcher peak = Pattern.compile("VmHWM:\\s*(\\d+)")
                    .matcher(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
            return peak.find() ? Long.parseLong(peak.group(1)) : 0;
        } catch (IOException ended) {
            return 0;
        }
    }

    private Ran run(String heap, String... arguments) throws IOException {
        return finish(start(heap, arguments));
    }

    private Process start(String heap, String... arguments) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(System.getProperty("java.home") + "/bin/java", heap, Main.class.getName());
        builder.command().addAll(List.of(arguments));
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        return builder.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile())
                .start();
    }

    private Ran finish(Process process) throws IOException {
        return new Ran(process.onExit().join().exitValue(), Files.readString(folder.resolve("output")), "");
    }
}
