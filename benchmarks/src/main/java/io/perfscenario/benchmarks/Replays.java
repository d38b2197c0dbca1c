package io.perfscenario.benchmarks;

import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.ForkValues;
import io.perfscenario.internal.stats.Judge;
import io.perfscenario.internal.stats.Look;
import io.perfscenario.internal.stats.Samples;
import io.perfscenario.replay.Noise;
import io.perfscenario.replay.Promise;
import io.perfscenario.replay.RealForkNoise;
import io.perfscenario.replay.Replay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The product's decision code on figures that were measured before. */
final class Replays {
    /** Where each window starts: four within the 15 s that a warm-up may take, and one long after. */
    private static final List<Integer> FIRST_ITERATIONS = List.of(25, 50, 100, 150, 1000);

    private Replays() {}

    static void noise(int trials) {
        print(Noise.all(), List.of(Replay.Setup.values()), trials);
    }

    static void realForks(Path folder, int trials, String setupPattern) throws IOException {
        List<Replay.Setup> setups = Stream.of(Replay.Setup.values())
                .filter(setup -> words(setup).matches(setupPattern))
                .toList();
        if (setups.isEmpty()) {
            throw new IllegalArgumentException(setupPattern + " matches none of "
                    + Stream.of(Replay.Setup.values()).map(Replays::words).toList());
        }
        print(RealForkNoise.read(folder, FIRST_ITERATIONS), setups, trials);
    }

    private static void print(List<? extends Noise> noises, List<Replay.Setup> setups, int trials) {
        System.out.println("Each cell: percent that fail / percent that pass / mean forks.\n");
        Benchmarks.heading(Stream.concat(
                        Stream.of("Noise", "Set-up"),
                        Stream.of(Replay.Change.values()).map(Replays::words))
                .toArray(String[]::new));
        for (Noise noise : noises) {
            setups.parallelStream()
                    .map(setup -> row(noise, setup, Replay.run(noise, setup, trials, 2)))
                    .forEachOrdered(cells -> Benchmarks.row(cells.toArray()));
        }
    }

    private static List<Object> row(Noise noise, Replay.Setup setup, Map<Replay.Change, Replay.Rates> all) {
        List<Object> cells = new ArrayList<>(List.of(noise, words(setup)));
        all.forEach((change, rates) -> {
            boolean kept = Promise.of(noise, setup).stream()
                    .filter(promise -> promise.change() == change)
                    .allMatch(promise -> promise.isKeptBy(rates));
            cells.add(String.format(
                    Locale.ROOT,
                    "%.3f / %.2f / %.2f%s",
                    rates.fails(),
                    rates.passes(),
                    rates.forks(),
                    kept ? "" : " (missed)"));
        });
        return cells;
    }

    private static String words(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    /** Every ordered pair of nights with the same commit, CPU, JDK and benchmark. */
    static void prometheus(Path csv) throws IOException {
        Map<String, Map<String, List<ForkValues>>> nights = new HashMap<>();
        Files.readAllLines(csv).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .forEach(row -> {
                    double speed = Arrays.stream(row[7].split(" ", -1))
                            .mapToDouble(Double::parseDouble)
                            .average()
                            .orElseThrow();
                    nights.computeIfAbsent(String.join(",", Arrays.copyOfRange(row, 1, 6)), key -> new HashMap<>())
                            .computeIfAbsent(row[0], date -> new ArrayList<>())
                            .add(new ForkValues(1, Map.of(Metric.THROUGHPUT.key(), speed), Optional.empty()));
                });
        Judge judge = new Judge(List.of(List.of(Limit.throughputFloor(Limit.Basis.REFERENCE, 90))), 1, false);
        List<Check> checks = new ArrayList<>();
        int plainFailures = 0;
        for (Map<String, List<ForkValues>> same : nights.values()) {
            for (Map.Entry<String, List<ForkValues>> now : same.entrySet()) {
                for (Map.Entry<String, List<ForkValues>> then : same.entrySet()) {
                    if (!now.getKey().equals(then.getKey())) {
                        Samples.Variant variant = new Samples.Variant("", now.getValue(), then.getValue());
                        checks.addAll(judge.checks(new Samples(Workload.PLAIN, List.of(variant), false), Look.ONLY));
                        plainFailures += mean(variant.now()) < 0.9 * mean(variant.reference()) ? 1 : 0;
                    }
                }
            }
        }
        Function<Check.Status, Double> share = status -> 100.0
                * checks.stream().filter(check -> check.status() == status).count()
                / checks.size();
        Benchmarks.heading("Pairs", "The plain 90% rule fails, %", "Fails, %", "Inconclusive, %");
        Benchmarks.row(
                checks.size(),
                100.0 * plainFailures / checks.size(),
                share.apply(Check.Status.BROKEN),
                share.apply(Check.Status.OPEN));
    }

    private static double mean(List<ForkValues> forks) {
        return forks.stream()
                .mapToDouble(fork -> fork.get(Metric.THROUGHPUT))
                .average()
                .orElseThrow();
    }
}
