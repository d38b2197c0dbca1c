package io.perfscenario.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** A module of JMH benchmarks in main sources, with one dependency added and no JUnit of its own. */
@Tag("concurrent")
class JmhIT {
    @TempDir
    Path folder;

    @TempDir
    Path cache;

    private Consumer project;

    @BeforeEach
    void copy() throws IOException {
        project = Consumer.copy("jmh", folder, LocalRepository.withPackagedJar());
        for (String common : List.of(
                "lib/src/test/java/shop/Gated.java",
                "shop-benchmarks/src/test/java/shop/Gated.java",
                "shop-benchmarks/src/main/java/shop/Prices.java")) {
            Files.delete(project.root().resolve(common));
        }
    }

    @Test
    void failsOnlyTheBenchmarksThatASlowdownReachesAndNamesEachToRunAgain() throws IOException {
        project.commit();
        edit("lib/src/main/java/shop/Prices.java", "PASSES = 1;", "PASSES = 5;");
        edit("shop-benchmarks/src/main/java/shop/PricesBenchmark.java", "concat(\"!\")", "concat(\"!\").toUpperCase()");

        String all = run(
                        Maven.with("test"),
                        "-Dperf.against=git:HEAD",
                        "-Dperf.measure=work",
                        "-Dperf.forks=1",
                        "-Dperf.cache=" + cache)
                .failed()
                .text();

        assertThat(all)
                .contains(
                        "Tests run: 4, Failures: 2, Errors: 0",
                        "PricesBenchmark.label[region=north] passed as unchanged")
                .contains(
                        "PricesBenchmark.table[region=south] is slower",
                        "-Dtest=BenchmarksTest#PricesBenchmark_table:region=south ");
    }

    @Test
    void thatNameSelectsOneTestOnJUnit6() {
        run(
                        Maven.with("test", "-Pjunit6"),
                        "-Dperf.mode=record",
                        "-Dperf.measure=work",
                        "-Dperf.forks=1",
                        "-Dtest=BenchmarksTest#PricesBenchmark_table:region=south",
                        "-Dsurefire.failIfNoSpecifiedTests=false",
                        "-pl",
                        "shop-benchmarks",
                        "-am")
                .succeeded();

        assertThat(project.root()
                        .resolve("shop-benchmarks/src/test/perf-baselines/work/java-"
                                + Runtime.version().feature())
                        .toFile()
                        .list())
                .singleElement()
                .asString()
                .startsWith("BenchmarksTest.PricesBenchmark.table-region-south");
    }

    @Test
    @EnabledIfEnvironmentVariable(named = "JDK8_HOME", matches = ".+")
    void onJava8TheBenchmarksAreSkippedUnlessACheckIsAskedFor() {
        Maven maven = Maven.with("test").on("JDK8_HOME");

        assertThat(run(maven).succeeded().text()).contains("Tests run: 1, Failures: 0, Errors: 0, Skipped: 1");
        assertThat(run(maven, "-Dperf.against=git:HEAD").failed().text()).contains("Run this check on a newer JDK");
    }

    private Command.Output run(Maven maven, String... settings) {
        return maven.run(project.root(), project.repository(), List.of(settings));
    }

    private void edit(String file, String from, String to) throws IOException {
        Path source = project.root().resolve(file);
        Files.writeString(source, Files.readString(source).replace(from, to));
    }
}
