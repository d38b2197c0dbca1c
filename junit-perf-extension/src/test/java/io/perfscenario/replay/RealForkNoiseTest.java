package io.perfscenario.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.perfscenario.internal.plan.Metric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RealForkNoiseTest {
    private final RandomGenerator random = new SplittableRandom(1);

    @TempDir
    Path folder;

    @Test
    void aForksSpeedIsTheMeanRateOfItsWindow() throws IOException {
        write("a.json", fork(1, 1, 1), fork(1, 1, 0.2));

        List<RealForkNoise> windows = RealForkNoise.read(folder, List.of(0, 8));

        assertThat(windows).map(Noise::toString).containsExactly("iterations 0 to 15", "iterations 8 to 23");
        assertThat(gap(windows.get(0))).isCloseTo(1, within(1e-6));
        assertThat(gap(windows.get(1))).isCloseTo(3, within(1e-6));
    }

    @Test
    void aScenarioPairsDifferentForksOfOneBenchmark() throws IOException {
        write("a.json", fork(1, 1), fork(2, 2));
        write("b.json", fork(1e-9, 1e-9), fork(5e-9, 5e-9));
        Noise noise = RealForkNoise.read(folder, List.of(0)).get(0);

        assertThat(Stream.generate(() -> noise.scenario(random)).limit(20).map(this::gaps))
                .containsOnly(List.of(2L), List.of(5L));
    }

    @Test
    void aFolderWithoutDataIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RealForkNoise.read(folder, List.of(0)))
                .withMessageContaining("has no JSON file");
    }

    static List<String> otherFiles() {
        return List.of(
                "",
                "{}",
                "[null, null]",
                List.of(fork(1, 1)).toString(),
                List.of(fork(1, 1), fork(1)).toString(),
                List.of(fork(1, 1), fork(1, 0)).toString());
    }

    @ParameterizedTest
    @MethodSource("otherFiles")
    void aFileThatCannotFillTheWindowIsNamed(String json) throws IOException {
        Files.writeString(folder.resolve("a.json"), json);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> RealForkNoise.read(folder, List.of(0)))
                .withMessageContaining("a.json is no time series of forks");
    }

    private List<Long> gaps(Noise scenario) {
        return Stream.generate(() -> Math.round(gap(scenario)))
                .limit(20)
                .distinct()
                .toList();
    }

    /** The faster fork of a pair over the slower. */
    private double gap(Noise noise) {
        List<Noise.Fork> pair = noise.pair(random, Noise.Condition.QUIET);
        double ratio = pair.get(0).values().get(Metric.THROUGHPUT)
                / pair.get(1).values().get(Metric.THROUGHPUT);
        return Math.max(ratio, 1 / ratio);
    }

    private void write(String name, String... forks) throws IOException {
        Files.writeString(folder.resolve(name), List.of(forks).toString());
    }

    /** Eight iterations of each time. */
    private static String fork(double... seconds) {
        return Arrays.stream(seconds)
                .boxed()
                .flatMap(time -> Collections.nCopies(8, time).stream())
                .toList()
                .toString();
    }
}
