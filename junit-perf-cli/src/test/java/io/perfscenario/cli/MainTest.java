package io.perfscenario.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
    @ParameterizedTest
    @ValueSource(strings = {"history", "bisect", "compare", "report", "baselines"})
    void eachCommandHasHelpWithExamples(String command) {
        assertThat(Ran.cli(command, "--help").exiting(0))
                .contains("Examples:", "junit-perf-cli " + command + " ", "--json", "Cannot tell");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "nonsense",
                "compare one",
                "compare no such",
                "history nowhere",
                "report nowhere",
                "baselines nowhere",
                "bisect --good main",
                "history . --days 0"
            })
    void badUsageIsExplainedWithoutAStackTrace(String arguments) {
        assertThat(Ran.cli((Object[]) arguments.split(" ", -1)).exiting(2))
                .isNotBlank()
                .doesNotContain("\tat ");
    }

    @Test
    void noCommandIsBadUsage() {
        assertThat(Ran.cli().exiting(2)).contains("Usage:");
    }
}
