package io.perfscenario.replay;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * Resamples the forks of public JMH benchmarks: {@code data/timeseries/all} in the replication package of Traini et al.,
 * "Towards effective assessment of steady state performance in Java software". They had no probe, so they run on the
 * machine of {@link SyntheticNoise}.
 *
 * @param first the first iteration of the window that gives a fork's speed, counted from 0
 * @param benchmarks for each, its forks' speeds as logarithms of their share of the mean
 */
public record RealForkNoise(int first, List<List<Double>> benchmarks) implements Noise {
    /** An iteration takes 0.1 s or one call, so this is as long as a fork's eight runs. */
    private static final int WINDOW = 16;

    /** One noise for each window. A file is a benchmark: for each fork, each iteration's seconds per call. */
    public static List<RealForkNoise> read(Path folder, List<Integer> firsts) throws IOException {
        List<Path> files;
        try (Stream<Path> all = Files.list(folder)) {
            files = all.filter(file -> file.toString().endsWith(".json"))
                    .sorted()
                    .toList();
        }
        if (files.isEmpty()) {
            throw new IllegalArgumentException(folder + " has no JSON file. Name the data's folder timeseries/all.");
        }
        List<RealForkNoise> windows = firsts.stream()
                .map(first -> new RealForkNoise(first, new ArrayList<>()))
                .toList();
        for (Path file : files) {
            try (Reader json = Files.newBufferedReader(file)) {
                double[][] forks = new Gson().fromJson(json, double[][].class);
                windows.forEach(window -> window.benchmarks.add(levels(forks, window.first)));
            } catch (JsonParseException | IllegalArgumentException e) {
                throw new IllegalArgumentException(file + " is no time series of forks: " + e.getMessage(), e);
            }
        }
        return windows;
    }

    private static List<Double> levels(double[][] forks, int first) {
        if (forks == null || forks.length < 2) {
            throw new IllegalArgumentException("a pair needs two forks");
        }
        double[] rates =
                Arrays.stream(forks).mapToDouble(fork -> meanRate(fork, first)).toArray();
        double mean = Arrays.stream(rates).average().orElseThrow();
        return Arrays.stream(rates).mapToObj(rate -> Math.log(rate / mean)).toList();
    }

    private static double meanRate(double[] seconds, int first) {
        int end = first + WINDOW;
        if (seconds == null
                || seconds.length < end
                || Arrays.stream(seconds, first, end).anyMatch(time -> time <= 0)) {
            throw new IllegalArgumentException("a fork needs " + end + " positive times");
        }
        return Arrays.stream(seconds, first, end)
                .map(time -> 1 / time)
                .average()
                .orElseThrow();
    }

    @Override
    public Noise scenario(RandomGenerator random) {
        return new RealForkNoise(first, List.of(anyBenchmark(random)));
    }

    /** Two different forks: one that was set against itself would show no noise. */
    @Override
    public List<Fork> pair(RandomGenerator random, Condition machine) {
        List<Double> forks = anyBenchmark(random);
        int one = random.nextInt(forks.size());
        int other = (one + random.nextInt(1, forks.size())) % forks.size();
        Iterator<Double> levels = List.of(forks.get(one), forks.get(other)).iterator();
        return new SyntheticNoise("pair", scenario -> fork -> levels.next(), 0, 1).pair(random, machine);
    }

    private List<Double> anyBenchmark(RandomGenerator random) {
        return benchmarks.get(random.nextInt(benchmarks.size()));
    }

    @Override
    public String toString() {
        return "iterations " + first + " to " + (first + WINDOW - 1);
    }
}
