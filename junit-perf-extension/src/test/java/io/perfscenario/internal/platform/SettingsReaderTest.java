package io.perfscenario.internal.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.reference.Projects;
import io.perfscenario.internal.os.WindowsCommandLine;
import io.perfscenario.internal.plan.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsReaderTest {
    private static final Path MODULE = Path.of("module").toAbsolutePath();
    private static final Project PROJECT =
            Projects.of(MODULE, MODULE.resolve("target/test-classes"), Project.Tool.MAVEN);

    @Test
    void foldersAreRelativeToTheModule() {
        Settings settings = read(Map.of(), Map.of());

        assertThat(settings.baselines()).isEqualTo(MODULE.resolve("src/test/perf-baselines"));
        assertThat(settings.output()).isEqualTo(MODULE.resolve("target/perf"));
        assertThat(settings.mode()).isEqualTo(Settings.Mode.CHECK);
    }

    @Test
    void theCheckCommandsSettingsWinOverAnyOthers() {
        Settings settings = read(
                Map.of(
                        "perf.mode", "off",
                        "perf.check.mode", "check",
                        "perf.shard", "2/9",
                        "perf.check.shard", "1/1",
                        "perf.output", "elsewhere",
                        "perf.check.folder", MODULE.resolve("check").toString()),
                Map.of());

        assertThat(settings.mode()).isEqualTo(Settings.Mode.CHECK);
        assertThat(settings.shard().orElseThrow()).hasToString("1/1");
        assertThat(settings.output().getParent()).isEqualTo(MODULE.resolve("check"));
    }

    @Test
    void smokeModeInAFileMustNotVoidACountFromMavensCommandLine() {
        Map<String, String> parameters = Map.of("perf.mode", "smoke", "perf.measure", "work");

        assertThatThrownBy(() -> underMaven(parameters, "test -Dperf.measure=work"))
                .hasMessageContaining("Add -Dperf.mode=check");
        assertThat(underMaven(parameters, "test").mode()).isEqualTo(Settings.Mode.SMOKE);
    }

    @ParameterizedTest
    @CsvSource({"off", "smoke", "report"})
    void aFilesModeMustNotVoidAComparisonFromTheCommandLine(String mode) {
        Map<String, String> parameters = Map.of("perf.mode", mode, "perf.against", "git:main");
        Properties before = System.getProperties();
        System.setProperties((Properties) before.clone());
        try {
            System.setProperty("perf.against", "git:main");
            System.clearProperty("perf.mode");
            assertThatThrownBy(() -> read(parameters, Map.of())).hasMessageContaining("Add -Dperf.mode=check");

            System.setProperty("perf.mode", mode);
            assertThat(read(parameters, Map.of()).mode().name()).isEqualToIgnoringCase(mode);
            for (String line : List.of(
                    "test -Dperf.against=git:main",
                    "-D perf.against=git:main -Dperf.model=large",
                    "--define=perf.against=git:main -Dperf.buildArgs=-Dperf.mode=off")) {
                assertThatThrownBy(() -> underMaven(parameters, line))
                        .hasMessageContaining("the build file sets perf.mode=" + mode);
            }
            assertThat(underMaven(parameters, "-Dperf.against=git:main --define perf.mode=" + mode)
                            .mode()
                            .name())
                    .isEqualToIgnoringCase(mode);
        } finally {
            System.setProperties(before);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "CI, true, FAIL",
        "CI, 1, FAIL",
        "CI, false, RECORD",
        "JENKINS_URL, x, FAIL",
        "TF_BUILD, True, FAIL",
        "TEAMCITY_VERSION, 1, FAIL",
        "CODEBUILD_BUILD_ID, shop:1, FAIL",
        "bamboo_planKey, SHOP-MAIN, FAIL",
        "GO_PIPELINE_LABEL, 7, FAIL",
        "HOME, x, RECORD"
    })
    void aMissingBaselineFailsOnlyInCi(String variable, String value, Settings.Missing expected) {
        assertThat(read(Map.of(), Map.of(variable, value)).missing()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            perf.baselines            | ''            | perf.baselines is empty. Allowed: a folder.
            perf.mode                 | chek          | Allowed: check, record, accept, report, smoke, off.
            perf.inconclusive         | record        | Allowed: skip, fail.
            perf.against              | origin/main   | git:<ref>
            perf.against              | git:--all     | git:<ref>
            perf.against              | maven:a:b     | maven:<group>:<artifact>:<version>
            perf.budget               | 10            | such as 90s
            perf.timeout              | 0s            | such as 90s
            perf.minThroughputPercent | 0.9           | such as 90
            perf.forks                | -1            | whole number
            perf.repeats              | 0             | whole number
            perf.shard                | 0/4           | from 1 to n
            perf.shard                | 5/4           | from 1 to n
            perf.mod                  | record        | Did you mean perf.mode?
            pref.mode                 | record        | Did you mean perf.mode?
            perf.baseline             | dir           | Did you mean perf.baselines?
            perf.jvmargs              | -Xmx1g        | Did you mean perf.jvmArgs?
            perf.unchanged            | list          | Add perf.mode=report
            perf.mode                 | accept        | needs perf.against=git:<ref>
            """)
    void badInputNamesWhatIsAllowed(String key, String value, String message) {
        assertThatThrownBy(() -> read(Map.of(key, value), Map.of()))
                .isInstanceOf(PerfException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aNearNameWhoseValueWouldNotFitIsSomebodyElses() {
        assertThat(read(Map.of("perf.node", "eu-west"), Map.of()).mode()).isEqualTo(Settings.Mode.CHECK);
    }

    @Test
    void combinationsWithoutMeaningAreRefused() {
        assertThatThrownBy(() -> read(Map.of("perf.mode", "record", "perf.against", "self"), Map.of()))
                .hasMessageContaining("no meaning");
        assertThatThrownBy(() -> read(Map.of("perf.mode", "accept", "perf.against", "git:main"), Map.of()))
                .hasMessageContaining("perf.reason");
    }

    @Test
    void aSuggestedCommandRepeatsVersionsButNoOtherProperty() {
        String line = " test -Dderby.version=10.10.1.1 -Dpassword=1secret";

        assertThat(underMaven(Map.of(), line).repeated())
                .containsEntry("derby.version", "10.10.1.1")
                .doesNotContainKey("password");
    }

    @Test
    void onWindowsMavensArgumentsKeepTheirQuotes() {
        String line = "test \"-Dderby.version=10.10.1.1\" -Dperf.buildArgs=\"-Pnative -Dold.version=1 -o\"";

        assertThat(underMaven(Map.of(), line).repeated()).containsExactly(Map.entry("derby.version", "10.10.1.1"));
    }

    @Test
    void quotesKeepAnArgumentTogether() {
        assertThat(read(Map.of("perf.jvmArgs", " -Xmx1g  -Dname=\"a b\""), Map.of())
                        .jvmArgs())
                .containsExactly("-Xmx1g", "-Dname=a b");
    }

    private static Settings underMaven(Map<String, String> parameters, String commandLine) {
        return reader(parameters).read(PROJECT, Map.of(), WindowsCommandLine.split(commandLine));
    }

    private static Settings read(Map<String, String> parameters, Map<String, String> environment) {
        return reader(parameters).read(PROJECT, environment, List.of());
    }

    private static SettingsReader reader(Map<String, String> parameters) {
        return new SettingsReader(key -> Optional.ofNullable(parameters.get(key)));
    }
}
