package io.perfscenario.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** Three modules built at once, each with its own JUnit and its own way to run tests. Their poms say which. */
@Tag("concurrent")
class ReactorIT {
    private static final int SCENARIOS = 5;
    private static final Maven MAVEN =
            Maven.with("verify", "--threads=2", "--fail-at-end", "-Dsurefire.rerunFailingTestsCount=1");

    private Consumer project;

    @BeforeEach
    void copy(@TempDir Path folder) throws IOException {
        project = Consumer.copy("reactor", folder, LocalRepository.withPackagedJar());
    }

    @Test
    void gatesEveryModule() throws IOException {
        assertEveryModuleFailed(project.assertGates(MAVEN, SCENARIOS));

        assertThat(project.results(MAVEN).stream().map(it -> it.get("scenario").getAsString()))
                .contains("shop.RegionsTest#table[north]", "shop.RegionsTest#table[south]");
    }

    @Test
    @EnabledIfEnvironmentVariable(named = "JDK25_HOME", matches = ".+")
    void gatesEveryModuleOnJdk25() throws IOException {

        assertEveryModuleFailed(project.assertGates(MAVEN.on("JDK25_HOME"), SCENARIOS));

        assertThat(project.results(MAVEN))
                .allSatisfy(result -> assertThat(result.getAsJsonArray("sides")
                                .get(0)
                                .getAsJsonObject()
                                .get("jvm")
                                .getAsString())
                        .contains(" 25"));
    }

    @Test
    void aProviderThatNeedsTheModulePathFailsWithAWayOutThatWorks() throws IOException {
        Path scenario = project.root().resolve("modular/src/test/java/shop/ClockCase.java");
        Maven clock = Maven.with("test", "-pl", "modular", "-Dtest=ClockCase");

        assertThat(clock.run(project, "record").failed().text()).contains("needs a public constructor", "forks = 0");

        Files.writeString(
                scenario,
                Files.readString(scenario)
                        .replace("@Gated", "@io.perfscenario.PerfScenario(forks = 0, warmups = 1, repeats = 1)"));
        project.assertRecords(clock, 1);
    }

    @Test
    void eachClassArgumentKeepsItsOwnBaselineOnAnotherJunit() throws IOException {
        project.assertRecords(Maven.with("test", "-pl", "parallel", "-Dtest=RegionsTest"), 2);
        Maven older = Maven.with(
                "test",
                "-pl",
                "parallel",
                "-Dtest=RegionsTest",
                "-Djunit.version=5.14.5",
                "-Dsurefire.version=3.5.4",
                "-Dsurefire.rerunFailingTestsCount=1",
                "-Dshop.slowRegion=north");

        older.run(project, "check").failed();

        assertThat(project.results(older).stream()
                        .map(it -> it.get("scenario").getAsString() + " "
                                + it.get("verdict").getAsString()))
                .containsExactly("shop.RegionsTest#table[north] REGRESSED", "shop.RegionsTest#table[south] PASSED");
    }

    private void assertEveryModuleFailed(Command.Output output) {
        assertThat(project.modules()).hasSize(3);
        for (Path module : project.modules()) {
            assertThat(output.text()).containsPattern(module.getFileName() + " \\.+ FAILURE");
        }
        // One fork for each scenario, and none for its rerun.
        assertThat(output.text().lines().filter(line -> line.contains("[perf] ") && line.contains(" fork 1: ")))
                .hasSize(SCENARIOS);
    }
}
