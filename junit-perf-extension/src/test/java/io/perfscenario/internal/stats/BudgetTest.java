package io.perfscenario.internal.stats;

import static io.perfscenario.internal.stats.Check.Status.BROKEN;
import static io.perfscenario.internal.stats.Check.Status.OPEN;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pairs of forks under the default budget of three minutes, against a reference whose speed is 100. */
class BudgetTest {
    private static final Judge JUDGE = new Judge(List.of(List.of(MadeUpSamples.FLOOR)), 1, false);

    private record Ending(int forks, Check.Status status) {}

    @Test
    void callsThatGoFrom21To52SecondsFailOnTheFirstPair() {
        assertThat(measure(JUDGE, 3 * (21 + 52), fork -> 100.0 * 21 / 52)).isEqualTo(new Ending(1, BROKEN));
    }

    @Test
    void noLossIsSavedByTheTimeThatItCosts() {
        for (int speed = 85; speed > 0; speed--) {
            double left = speed;
            for (double seconds : new double[] {5, 50, 100, 1000}) {
                Ending ending = measure(JUDGE, seconds + seconds * 100 / left, fork -> left + left * (fork % 2) / 50);

                assertThat(ending.status())
                        .as("%d%%, %s s a fork", speed, seconds)
                        .isEqualTo(BROKEN);
            }
        }
    }

    @Test
    void aLossThatSixNoisyPairsLeaveOpenIsMeasuredOn() {
        IntToDoubleFunction noisy = fork -> fork % 2 == 0 ? 73 : 91;

        assertThat(MadeUpSamples.check(MadeUpSamples.FLOOR, pairs(6, noisy), Look.LAST)
                        .status())
                .isEqualTo(OPEN);
        assertThat(measure(JUDGE, 30, noisy)).matches(ending -> ending.status() == BROKEN && ending.forks() > 6);
    }

    @ParameterizedTest
    @CsvSource({"60, 9", "1000, 6", "10, 24"})
    void theHardCapIsThreeBudgetsButAtLeastSixForks(double seconds, int forks) {
        assertThat(measure(JUDGE, seconds, fork -> fork % 2 == 0 ? 60 : 130)).isEqualTo(new Ending(forks, OPEN));
    }

    @Test
    void theBudgetEndsWhatDoesNotLookSlower() {
        assertThat(measure(JUDGE, 90, fork -> fork % 2 == 0 ? 140 : 75)).isEqualTo(new Ending(2, OPEN));
    }

    @Test
    void assertionsGetTheThreeForksThatAFailureNeeds() {
        assertThat(measure(new Judge(JUDGE.limits(), 6, false), 1000, fork -> 100)
                        .forks())
                .isEqualTo(3);
    }

    @Test
    void theForksThatAreAdvisedAreMoreThanWereTakenAndWouldDecide() {
        Samples sixteen = pairs(16, fork -> fork % 2 == 0 ? 120 : 80);
        Check open = MadeUpSamples.check(MadeUpSamples.FLOOR, sixteen, Look.LAST);

        assertThat(open.status()).isEqualTo(OPEN);
        assertThat(Judge.forksToDecide(sixteen, open)).contains(32);
    }

    @Test
    void noForksAreAdvisedWhereTheDoubtIsTheBaselines() {
        Samples loose =
                MadeUpSamples.evidence(MadeUpSamples.speeds(100, 101, 99), MadeUpSamples.speeds(60, 150, 110), false);

        assertThat(Judge.forksToDecide(loose, MadeUpSamples.check(MadeUpSamples.FLOOR, loose, Look.LAST)))
                .isEmpty();
    }

    private static Ending measure(Judge judge, double secondsPerPair, IntToDoubleFunction speed) {
        for (int forks = 1; ; forks++) {
            Samples evidence = pairs(forks, speed);
            Duration spent = Duration.ofSeconds(Math.round(forks * secondsPerPair));
            Optional<Stop> stop = judge.stop(evidence, new Budget(Optional.empty(), Duration.ofMinutes(3), spent));
            if (stop.isPresent()) {
                return new Ending(
                        forks, judge.checks(evidence, stop.get().look()).get(0).status());
            }
        }
    }

    private static Samples pairs(int forks, IntToDoubleFunction speed) {
        return MadeUpSamples.evidence(
                MadeUpSamples.speeds(
                        IntStream.range(0, forks).mapToDouble(speed).toArray()),
                MadeUpSamples.speeds(
                        IntStream.range(0, forks).mapToDouble(any -> 100).toArray()),
                true);
    }
}
