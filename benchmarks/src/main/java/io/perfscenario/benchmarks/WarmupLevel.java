package io.perfscenario.benchmarks;

import io.perfscenario.internal.model.ForkSample;
import io.perfscenario.internal.model.ProbeSample;
import io.perfscenario.internal.model.Result;
import io.perfscenario.internal.model.Run;
import io.perfscenario.internal.store.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Whether the automatic warm-up is long enough, from recordings of forks that went on measuring for a minute. */
final class WarmupLevel {
    private static final int FIRST_RUNS = 8;
    private static final int LAST_RUNS = 50;

    private WarmupLevel() {}

    static void run(Path results) throws IOException {
        Benchmarks.heading(
                "Scenario", "Warm-up, s", "First runs in percent of the last", "The same, each against the probe");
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
                            Benchmarks.median(
                                    forks.stream().mapToDouble(fork -> firstOfLast(fork.runs(), WarmupLevel::speed))),
                            Benchmarks.median(forks.stream()
                                    .mapToDouble(fork -> 100
                                            * firstOfLast(fork.runs(), WarmupLevel::speed)
                                            / firstOfLast(fork.probes(), WarmupLevel::probeSpeed))));
                }
            }
        }
    }

    private static <T> double firstOfLast(List<T> runs, ToDoubleFunction<List<T>> speed) {
        return 100
                * speed.applyAsDouble(runs.subList(0, FIRST_RUNS))
                / speed.applyAsDouble(runs.subList(runs.size() - LAST_RUNS, runs.size()));
    }

    private static double probeSpeed(List<ProbeSample> probes) {
        ProbeSample all = probes.stream().reduce(ProbeSample.NONE, ProbeSample::plus);
        return (double) all.calls() / all.cpuNanos();
    }

    private static double speed(List<Run> runs) {
        return runs.stream().mapToLong(Run::calls).sum() / nanos(runs);
    }

    private static double nanos(List<Run> runs) {
        return runs.stream().mapToLong(Run::nanos).sum();
    }
}
