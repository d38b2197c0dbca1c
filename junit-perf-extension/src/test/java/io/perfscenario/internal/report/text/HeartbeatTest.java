package io.perfscenario.internal.report.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class HeartbeatTest {
    private long seconds;
    private final Heartbeat heartbeat = new Heartbeat(() -> TimeUnit.SECONDS.toNanos(seconds));

    @Test
    void noSilenceLastsFifteenSecondsAndALineOfAnyKindPostponesTheNext() {
        heartbeat.step("Building the project", Optional.empty());
        List<String> lines = new ArrayList<>();
        for (seconds = 1; seconds <= 45; seconds++) {
            if (seconds == 20) {
                heartbeat.heard();
            }
            heartbeat.due().ifPresent(lines::add);
        }

        assertThat(lines)
                .containsExactly(
                        "Building the project, for 12 s so far",
                        "Building the project, for 32 s so far",
                        "Building the project, for 44 s so far");
    }

    @Test
    void theTimeLeftComesFromTheRoundsOfTheFirstScenarioAndThenFromThoseThatHaveEnded() {
        heartbeat.scenario("CartTest.total", 1, 4);
        seconds = 20;
        heartbeat.step("timing, round 2", Optional.of(Duration.ofSeconds(40)));
        seconds = 35;
        assertThat(heartbeat.due())
                .contains("Scenario 1 of 4: CartTest.total: timing, round 2, for 15 s so far. About 3 min left");

        heartbeat.scenario("CartTest.tax", 2, 4);
        seconds = 50;
        assertThat(heartbeat.due()).contains("Scenario 2 of 4: CartTest.tax. About 90 s left");
    }
}
