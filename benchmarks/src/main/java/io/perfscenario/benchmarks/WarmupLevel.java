package io.perfscenario.benchmarks;

import io.perfscenario.internal.model.ForkSample;
import io.perfscenario.internal.model.Result;
import io.perfscenario.internal.model.Run;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.store.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/** Whether the automatic warm-up is long enough, from recordings of forks that went on measuring for a minute. */
final class WarmupLevel {
    private static final int FIRST_RUNS = 12;
    private static final int LAST_RUNS = 50;

    private WarmupLevel() {}

    static void run(Path results) throws IOException {
        Benchmarks.heading("Scenario", "Warm-up, s", "First runs in percent of the last, each fork");
        try (Stream<Path> files = Files.list(results)) {
            for (Path file : files.sorted().toList()) {
                Result result = Json.read(file, Result.class);
                List<ForkSample> forks = result.sides().stream()
                        .flatMap(side -> side.forks().stream())
                        .filter(fork -> fork.probes().size() >= FIRST_RUNS + LAST_RUNS)
                        .toList();
                if (!forks.isEmpty()) {
                    Benchmarks.row(
                            result.title(),
                            Benchmarks.median(forks.stream().mapToDouble(fork -> nanos(fork.warmups()) / 1e9)),
                            forks.stream()
                                    .mapToDouble(WarmupLevel::firstOfLast)
                                    .sorted()
                                    .mapToObj(Figures::number)
                                    .collect(Collectors.joining(", ")));
                }
            }
        }
    }

    /** The machine's own swings are taken out, along the line that the later runs show between their speed and the probe's. */
    private static double firstOfLast(ForkSample fork) {
        int size = fork.runs().size();
        double[] own = fork.runs().stream()
                .mapToDouble(run -> -Math.log(run.nanosPerCall()))
                .toArray();
        double[] probe = fork.probes().stream()
                .mapToDouble(turns -> Math.log((double) turns.calls() / turns.cpuNanos()))
                .toArray();
        SimpleRegression line = new SimpleRegression();
        IntStream.range(size / 4, size).forEach(run -> line.addData(probe[run], own[run]));
        double[] levels = IntStream.range(0, size)
                .mapToDouble(run -> own[run] - line.predict(probe[run]))
                .toArray();
        return 100
                * Math.exp(StatUtils.mean(levels, 0, FIRST_RUNS) - StatUtils.mean(levels, size - LAST_RUNS, LAST_RUNS));
    }

    private static double nanos(List<Run> runs) {
        return runs.stream().mapToLong(Run::nanos).sum();
    }
}
