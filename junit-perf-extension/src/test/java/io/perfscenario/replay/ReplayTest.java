package io.perfscenario.replay;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A short, seeded run of the replay. The benchmarks run it with enough trials to show the rarest rates. */
class ReplayTest {
    private static final int TRIALS = 300;

    @ParameterizedTest
    @MethodSource("io.perfscenario.replay.Noise#all")
    void theVerdictKeepsItsPromises(Noise noise) {
        for (Replay.Setup setup : Replay.Setup.values()) {
            for (Replay.Promise promise : Replay.Promise.of(setup)) {
                Replay.Rates rates = Replay.run(noise, setup, promise.truth(), TRIALS, 1);

                assertThat(promise.isKeptBy(rates))
                        .as("%s: %s for %s", setup, rates, promise)
                        .isTrue();
            }
        }
    }
}
