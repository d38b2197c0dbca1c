package io.perfscenario.internal.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.os.Machine;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.profile.Profile;
import io.perfscenario.internal.stats.ForkValues;
import io.perfscenario.internal.stats.ProbeReading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BaselinesTest {
    private static final Machine MACHINE = new Machine("runner", "Some CPU 1234", 2, "Linux amd64", "HotSpot", 17);
    private static final String SCENARIO = "shop.ScanTest#scan";

    @TempDir
    Path folder;

    @Test
    void whatIsWrittenIsReadBack() {
        RandomGenerator random = new SplittableRandom(5);
        for (int trial = 0; trial < 30; trial++) {
            String name = new String(random.ints(12, 0, 0x2FFF).toArray(), 0, 12) + "\"\\\n" + trial;
            Baseline written =
                    baseline(name, Double.parseDouble(random.nextInt(1, 999_999_999) + "e" + random.nextInt(-12, 4)));

            assertThat(Json.read(record(written, false), Baseline.class)).isEqualTo(written);
        }
    }

    @Test
    void aFileOfFormatOneOpensWhole() throws Exception {
        Path file = Path.of(BaselinesTest.class.getResource("baseline-1.json").toURI());

        assertThat(Json.read(file, Baseline.class)).isEqualTo(baseline(SCENARIO, 2500));
    }

    static Stream<Named<UnaryOperator<String>>> resavings() {
        return Stream.of(
                Named.of("CRLF", text -> text.replace("\n", "\r\n")),
                Named.of("byte-order mark", text -> "\uFEFF" + text),
                Named.of("one line", text -> JsonParser.parseString(text).toString()),
                Named.of("tabs", text -> text.replace("  ", "\t")),
                Named.of("sorted keys", text -> {
                    JsonObject sorted = new JsonObject();
                    new TreeMap<>(JsonParser.parseString(text).getAsJsonObject().asMap()).forEach(sorted::add);
                    return sorted.toString();
                }));
    }

    @ParameterizedTest
    @MethodSource("resavings")
    void aFileSavedAgainByAnEditorIsTheSameBaseline(UnaryOperator<String> resave) throws IOException {
        Path file = record(baseline(SCENARIO, 2500), false);
        Files.writeString(file, resave.apply(Files.readString(file)));

        assertThat(new Baselines(folder)
                        .find(Baseline.class, SCENARIO, MACHINE)
                        .orElseThrow()
                        .baseline())
                .isEqualTo(baseline(SCENARIO, 2500));
    }

    static Stream<Arguments> damage() {
        return Stream.of(
                damage("it is empty", text -> ""),
                damage("it is cut short", text -> text.substring(0, text.length() / 2)),
                damage(
                        "merge-conflict markers",
                        text -> "<<<<<<< HEAD\n" + text + "=======\n" + text + ">>>>>>> other\n"),
                damage("not valid JSON", text -> text.replace("2500.0", "NaN")),
                damage("NaN", text -> text.replace("2500.0", "\"NaN\"")),
                damage("not a measurement", text -> text.replace("2500.0", "-1")),
                damage("no throughput", text -> text.replace("2500.0", "0")),
                damage("\"threads\" is missing", text -> text.replace("\"threads\"", "\"treads\"")),
                damage(
                        "upgrade junit-perf-extension",
                        text -> text.replace("\"formatVersion\": 1", "\"formatVersion\": 2")),
                damage("no valid formatVersion", text -> "{}"),
                damage("Nesting limit", text -> "[".repeat(100_000)),
                damage("larger than the limit of 32 MB", text -> text + " ".repeat(33 << 20)),
                damage("it is the baseline of shop.Other", text -> text.replace("shop.ScanTest", "shop.Other")));
    }

    private static Arguments damage(String cause, UnaryOperator<String> change) {
        return Arguments.of(cause, change);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("damage")
    void aDamagedFileIsRefusedWithItsCauseAndLeftAlone(String cause, UnaryOperator<String> change) throws IOException {
        Path file = record(baseline(SCENARIO, 2500), false);
        String damaged = change.apply(Files.readString(file));
        Files.writeString(file, damaged);

        assertThatThrownBy(() -> new Baselines(folder).find(Baseline.class, SCENARIO, MACHINE))
                .isInstanceOf(PerfException.class)
                .hasMessageContainingAll(file.toString(), cause);
        assertThat(Files.readString(file).equals(damaged)).isTrue();
    }

    @Test
    void aRecordedBaselineWinsOverALocalOneWhichGitIgnores() {
        Baselines baselines = new Baselines(folder);
        record(baseline(SCENARIO, 1), true);
        assertThat(baselines
                        .find(Baseline.class, SCENARIO, MACHINE)
                        .orElseThrow()
                        .baseline())
                .isEqualTo(baseline(SCENARIO, 1));

        record(baseline(SCENARIO, 2), false);

        assertThat(baselines
                        .find(Baseline.class, SCENARIO, MACHINE)
                        .orElseThrow()
                        .baseline())
                .isEqualTo(baseline(SCENARIO, 2));
        assertThat(folder.resolve("local/.gitignore")).hasContent("*");
    }

    private static Baseline baseline(String scenario, double throughput) {
        ForkValues fork = new ForkValues(
                2000,
                Map.of("throughput", throughput, "counter.pages", 3.0),
                Optional.of(new ProbeReading(9100, 9000, 0.9, 0.05, 0.02, new ProbeReading.Swings(0.04, -0.01))));
        Profile.Costs costs = new Profile.Costs(
                400, Map.of("shop.Scan.next", 400.0), List.of(new Profile.Frame(0, "shop.Scan.next", 400)));
        return new Baseline(
                scenario,
                LocalDate.of(2026, 12, 1),
                Optional.of("3fa9c1e"),
                MACHINE,
                new Workload(2, Optional.of(100.0), 10, "rows", Optional.of(3), true),
                Optional.of(400L),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                List.of(new Baseline.Recorded(
                        "",
                        List.of("-Xmx1g"),
                        Optional.empty(),
                        List.of(fork),
                        Optional.of(new Profile(costs, costs)),
                        Optional.empty())));
    }

    private Path record(Baseline baseline, boolean local) {
        Baselines baselines = new Baselines(folder);
        return baselines.write(
                baselines.file(Baseline.class, baseline.scenario(), baseline.machine(), local), baseline);
    }
}
