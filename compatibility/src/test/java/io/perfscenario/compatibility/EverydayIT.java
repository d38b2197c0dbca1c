package io.perfscenario.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One project, in a folder with an awkward name, whose Maven baseline serves every other way to run it. */
@Tag("concurrent")
class EverydayIT {
    static final String PASSWORD = "correct-horse-battery";

    private static final Maven MAVEN = Maven.with("test");
    private static final List<String> JAVA = List.of(PlainJava.JAVA);

    private static Consumer project;
    private static Map<Path, String> mavensBaselines;
    private static JsonObject mavensResult;
    private static PlainJava plain;

    @BeforeAll
    static void recordWithMaven(@TempDir Path folder) throws IOException {
        // A JVM in the C locale cannot name a file with an accent at all.
        boolean accents = System.getProperty("sun.jnu.encoding").equals("UTF-8");
        System.out.print(accents ? "" : "The folder has no accents, because the locale is not UTF-8.\n");
        Path awkward = folder.resolve(accents ? "Mes données + été" : "My files + more");
        project = Consumer.copy("everyday", awkward, LocalRepository.withPackagedJar());
        project.assertRecords(MAVEN, 1);
        plain = PlainJava.afterMaven(project);
        mavensBaselines = project.baselines();
        mavensResult = project.results(MAVEN).get(0);
    }

    @BeforeEach
    void restoreMavensBaseline() throws IOException {
        deleteBaselines();
        for (Map.Entry<Path, String> baseline : mavensBaselines.entrySet()) {
            Files.writeString(baseline.getKey(), baseline.getValue());
        }
    }

    @Test
    void surefireGatesAndItsRerunsDoNotMeasureARegressionAgain() throws IOException {
        project.assertPasses(MAVEN, 1);
        Path forks = project.root().resolve("forks.log");
        Files.delete(forks);

        Command.Output output =
                project.assertFailsSlowdown(Maven.with("test", "-Dsurefire.rerunFailingTestsCount=2"), 1);

        assertThat(Files.readAllLines(forks)).hasSize(1);
        assertThat(output.text()).contains("Run 3:", "is not measured again").doesNotContain(PASSWORD);
        assertThat(Consumer.files(project.root().resolve("target/perf")))
                .isNotEmpty()
                .allSatisfy(file -> assertThat(file).content().doesNotContain(PASSWORD));
    }

    @Test
    void surefireInMavensOwnJvm() throws IOException {
        Maven inProcess = Maven.with("test", "-DforkCount=0", "-Dsurefire.rerunFailingTestsCount=1");

        assertThat(assertSharesMavensBaseline(inProcess).text()).contains("is not measured again");

        assertThat(project.results(inProcess).get(0).get("droppedJvmArgs").toString())
                .contains("TieredStopAtLevel");
    }

    @Test
    void consoleLauncher() throws IOException {
        assertSharesMavensBaseline(plain.console(JAVA));
    }

    @Test
    void ideWithTwoThousandClassPathEntries(@TempDir Path libraries) throws IOException {
        List<Path> entries = new ArrayList<>();
        for (int i = 0; i < 2000; i++) {
            // Together these are longer than one command-line argument may be.
            entries.add(Files.createDirectory(libraries.resolve("a-library-with-a-long-name-".repeat(3) + i)));
        }
        assertSharesMavensBaseline(plain.ide(JAVA, entries));
    }

    @Test
    @EnabledIf("io.perfscenario.compatibility.Gradle#isInstalled")
    void gradleWithItsJacocoPlugin() throws IOException {
        assertSharesMavensBaseline(new Gradle());
    }

    @Test
    void jacoco() throws IOException {
        Maven covered = Maven.with("test", "-Pcoverage");

        assertSharesMavensBaseline(covered);

        JsonObject slowed = project.results(covered).get(0);
        assertThat(project.root().resolve("target/jacoco.exec")).isNotEmptyFile();
        assertThat(slowed.get("droppedJvmArgs").toString()).contains("jacoco");
        assertThat(allocation(slowed)).isCloseTo(allocation(mavensResult), withinPercentage(5));
    }

    /** At any hour, one of these zones has another date than UTC. */
    @ParameterizedTest
    @CsvSource({"tr, TR, Pacific/Kiritimati", "ar, EG, Pacific/Pago_Pago"})
    void localeAndTimeZone(String language, String country, String zone) throws IOException {
        List<String> java = List.of(
                PlainJava.JAVA, "-Duser.language=" + language, "-Duser.country=" + country, "-Duser.timezone=" + zone);
        Launch abroad = plain.ide(java, List.of());
        String before = LocalDate.now(ZoneOffset.UTC).toString();

        project.assertRecords(abroad, 1);

        assertThat(project.baselines().keySet()).isEqualTo(mavensBaselines.keySet());
        assertThat(project.baselines().values())
                .singleElement()
                .asString()
                .containsAnyOf(before, LocalDate.now(ZoneOffset.UTC).toString());
        project.assertPasses(plain.ide(JAVA, List.of()), 1);
        restoreMavensBaseline();
        assertThat(project.assertFailsSlowdown(abroad, 1).text()).containsPattern("is slower: [0-9.]+% .* is 10%");
        assertThat(Consumer.files(project.root().resolve("target/perf")))
                .allSatisfy(
                        file -> assertThat(file).content().doesNotContainPattern("[\\u0660-\\u066c\\u0130\\u0131]"));
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void oneCore() throws IOException {
        Path status = Path.of("/proc/self/status");
        String core = Files.readString(status).replaceFirst("(?s).*Cpus_allowed_list:\\s*(\\d+).*", "$1");
        Launch confined = plain.console(List.of("taskset", "--cpu-list", core, PlainJava.JAVA));
        deleteBaselines();

        project.assertGates(confined, 1);

        assertThat(project.results(confined)
                        .get(0)
                        .getAsJsonObject("machine")
                        .get("cores")
                        .getAsInt())
                .isOne();
    }

    /** A file of the same name means the same scenario key and the same machine name. */
    private Command.Output assertSharesMavensBaseline(Launch launch) throws IOException {
        deleteBaselines();
        project.assertRecords(launch, 1);
        assertThat(project.baselines().keySet()).isEqualTo(mavensBaselines.keySet());
        restoreMavensBaseline();
        project.assertPasses(launch, 1);
        return project.assertFailsSlowdown(launch, 1);
    }

    private static void deleteBaselines() throws IOException {
        for (Path file : project.baselines().keySet()) {
            Files.delete(file);
        }
    }

    private static double allocation(JsonObject result) {
        return result.getAsJsonObject("metrics")
                .getAsJsonObject("allocation")
                .get("value")
                .getAsDouble();
    }
}
