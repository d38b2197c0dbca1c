package io.perfscenario.benchmarks;

import io.perfscenario.replay.Noise;
import io.perfscenario.replay.Promise;
import io.perfscenario.replay.RealForkNoise;
import io.perfscenario.replay.Replay;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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
}
