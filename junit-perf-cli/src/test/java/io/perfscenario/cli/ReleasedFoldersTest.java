package io.perfscenario.cli;

import static io.perfscenario.cli.Ran.cli;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands open the folders that the release 1c92ae5 wrote, before and after a slowdown of ten times. */
class ReleasedFoldersTest {
    private static final Path RELEASED =
            Path.of("../junit-perf-extension/src/test/resources/io/perfscenario/internal/result/1c92ae5");

    @TempDir
    Path output;

    @Test
    void reportShowsEveryRowAndBothKindsOfCause() {
        assertThat(cli("report", RELEASED.resolve("live"), "--output", output).exiting(1))
                .contains(
                        "PricesTest.broken ended in an error: IllegalStateException",
                        "PricesTest.counted makes more calls: 1,000%",
                        "PricesTest.fetch is slower: 5.4%",
                        "PricesTest.sum is slower: 9.9%",
                        "PricesTest.dropped did not run",
                        "PricesTest.needsServer did not run",
                        "PricesTest.switchedOff did not run",
                        "1 of 5 scenarios passed (1 as unchanged)");
        assertThat(output.resolve("summary.md"))
                .content(UTF_8)
                .contains("`Prices.fetch` takes", "`Prices.total` calls `Prices.round` 10 times, was 1");
        assertThat(output.resolve("report.html")).content(UTF_8).contains("PricesTest.tax", "Prices.round");
    }

    @Test
    void reportShowsVariantsAgainstTheirBaselines() {
        assertThat(cli("report", RELEASED.resolve("stored"), "--output", output).exiting(1))
                .contains("PricesTest.total (plain) does more work: 994%", "0 of 3 scenarios passed");
        assertThat(output.resolve("report.html")).content(UTF_8).contains("plain", "serial");
    }

    @Test
    void compareFindsTheLossInTimeWorkAndCalls() {
        assertThat(cli("compare", RELEASED.resolve("recorded"), RELEASED.resolve("stored"))
                        .exiting(1))
                .contains(
                        "PricesTest.sum is slower: 9.6%",
                        "PricesTest.total (plain) does more work: 994%", "PricesTest.counted makes more calls: 1,000%");
    }

    @Test
    void historyHasAPointFromEachBuild() {
        Path page = output.resolve("trends.html");

        assertThat(cli("history", RELEASED.resolve("history"), "--json", "--html", page)
                        .exiting(3))
                .contains(
                        "shop.PricesTest#sum",
                        "\"variant\": \"serial\"",
                        "\"metric\": \"calls.shop.Prices#round\"",
                        "\"points\": 2")
                .doesNotContain("\"points\": 1");
        assertThat(page).content(UTF_8).contains("PricesTest.sum");
    }
}
