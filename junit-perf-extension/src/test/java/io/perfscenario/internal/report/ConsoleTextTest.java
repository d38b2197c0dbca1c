package io.perfscenario.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.report.html.ScenarioSection;
import io.perfscenario.internal.report.text.ConsoleText;
import io.perfscenario.internal.result.Json;
import io.perfscenario.internal.result.Result;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConsoleTextTest {
    @Test
    void aProfileReadsLikeACount() {
        assertThat(ConsoleText.of(MadeUpResult.of("scan", 0.5), List.of()))
                .contains(
                        "  profile   Page.rows takes 230 us itself, was 50 us\n",
                        "  profile   Latch.acquire takes 9 us itself, was next to none\n",
                        "  under     Cursor.next > Scan.fetch");
    }

    @Test
    void theConsoleAndThePageShowTheSameVariantsAndCause() {
        Result result = MadeUpResult.of("scan", 0.5, it -> it.variants = List.of("large", "small"));
        String[] cells = {"99% interval", "thread CPU and", "small", "1.54M rows/s", "15.4k rows/s", "70 (69 to 71)"};

        assertThat(List.of(ConsoleText.of(result, List.of()), ScenarioSection.render(result)))
                .allSatisfy(text -> assertThat(text).containsSubsequence(cells).contains("Page.rows takes 230 us"));
    }

    @Test
    void aTableLeavesOutTheColumnsThatNoRowFills() {
        assertThat(Table.of(List.of("a", "b", "c"), List.of(List.of("1", "", ""), List.of("2", "", "3"))))
                .isEqualTo(new Table(List.of("a", "c"), List.of(List.of("1", ""), List.of("2", "3"))));
    }

    @Test
    void aReleasedResultStillShowsItsProfile() throws Exception {
        Result result = Json.read(
                Path.of(Result.class.getResource("format-1/result-stored.json").toURI()), Result.class);
        String method =
                Figures.method(result.cause().orElseThrow().gains().get(0).method());

        assertThat(ConsoleText.of(result, List.of())).contains(method + " takes ");
        assertThat(ScenarioSection.render(result)).contains(method + " takes ", "Flame graph");
    }
}
