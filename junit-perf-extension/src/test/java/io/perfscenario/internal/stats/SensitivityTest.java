package io.perfscenario.internal.stats;

import static io.perfscenario.internal.stats.Check.Status.BROKEN;
import static io.perfscenario.internal.stats.Check.Status.HOLDS;
import static io.perfscenario.internal.stats.Check.Status.OPEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.perfscenario.internal.plan.Workload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A neighbour slows the probe by 25% and the scenario by 75%, in some of each fork's twelve runs. */
class SensitivityTest {
    private static final List<ForkValues> SELDOM_DISTURBED = forks(1, 0, 0, 1, 2, 3, 9);

    @Test
    void aNeighbourThatCostsTheScenarioMoreThanTheProbeIsNoFalseAlarm() {
        Check check = check(forks(1, 9, 10, 11, 12, 12, 12), SELDOM_DISTURBED);

        assertThat(check.status()).isEqualTo(HOLDS);
        assertThat(check.observed().value()).isCloseTo(1, within(0.02));
    }

    @Test
    void aRegressionShowsWhetherTheNeighbourCameOrLeft() {
        assertThat(check(forks(0.8, 9, 10, 11, 12, 12, 12), SELDOM_DISTURBED).status())
                .isEqualTo(BROKEN);
        assertThat(check(forks(0.8, 0, 0, 0, 0, 0, 3), forks(1, 3, 9, 10, 11, 12, 12))
                        .status())
                .isEqualTo(BROKEN);
    }

    @Test
    void aNeighbourThatWasNeverSeenToComeOrGoLeavesItOpen() {
        assertThat(check(forks(1, 12, 12, 12, 12, 12, 12), forks(1, 0, 0, 0, 0, 0, 0))
                        .status())
                .isEqualTo(OPEN);
    }

    @Test
    void theSlopeExcusesNothingAtSpeedsThatTheBaselineNeverMet() {
        ForkValues slowerClock =
                Reduction.of(sample(List.of(run(1.25 / 0.8)), List.of(probe(1.25))), Workload.PLAIN, 2);

        assertThat(check(List.of(slowerClock, slowerClock, slowerClock), forks(1, 0, 0, 0, 1, 1, 1))
                        .status())
                .isNotEqualTo(HOLDS);
    }

    @Test
    void aLossIsNotPassedAgainstABaselineThatTheNeighbourNeverLeft() {
        assertThat(check(forks(0.8, 0, 0, 0, 0, 0, 0), forks(1, 12, 12, 12, 12, 12, 12))
                        .status())
                .isNotEqualTo(HOLDS);
    }

    @Test
    void codeThatDoesNotFollowTheProbeIsNeitherExcusedNorBlamedByIt() {
        assertThat(check(steady(1 / 0.8, 1.35), steady(1, 1)).status()).isNotEqualTo(HOLDS);
        assertThat(check(steady(1, 1 / 1.35), steady(1, 1)).status()).isNotEqualTo(BROKEN);
    }

    @Test
    void atAnySlopeAndSpeedNoLossPassesAndNoUnchangedCodeFails() {
        for (double slope = 0; slope <= 3; slope += 0.25) {
            for (double probe = 0.6; probe < 1.6; probe += 0.02) {
                double time = Math.pow(probe, slope);

                assertThat(check(steady(time, probe), steady(1, 1)).status()).isNotEqualTo(BROKEN);
                assertThat(check(steady(time / 0.85, probe), steady(1, 1)).status())
                        .isNotEqualTo(HOLDS);
            }
        }
    }

    @Test
    void aSlopeUnderOneIsLearntWhereTheSpeedsOverlap() {
        List<ForkValues> then = Stream.of(steady(1, 1), steady(1, 1.35).subList(0, 1))
                .flatMap(List::stream)
                .toList();

        assertThat(check(steady(1 / 0.7, 1.35), then).status()).isEqualTo(BROKEN);
        assertThat(Sensitivity.of(steady(1 / 0.7, 1.35), then).slope()).isLessThan(0.2);
    }

    private static List<ForkValues> steady(double time, double probeTime) {
        return Collections.nCopies(
                6, Reduction.of(sample(List.of(run(time)), List.of(probe(probeTime))), Workload.PLAIN, 2));
    }

    @Test
    void theFastestRunsAreSetAgainstTheirOwnProbes() {
        Workload fastest = new Workload(1, Optional.empty(), 1, "ops", Optional.of(1), false);
        ForkSample fork = sample(List.of(run(1.75), run(1)), List.of(probe(1.25), probe(1)));

        assertThat(Reduction.of(fork, fastest, 2).probe().orElseThrow().probeCpuNanos())
                .isEqualTo(1e6);
    }

    private static Check check(List<ForkValues> now, List<ForkValues> baseline) {
        return MadeUpSamples.check(MadeUpSamples.FLOOR, MadeUpSamples.evidence(now, baseline, false), Look.LAST);
    }

    private static List<ForkValues> forks(double speed, int... disturbedRuns) {
        List<ForkValues> forks = new ArrayList<>();
        for (int disturbed : disturbedRuns) {
            forks.add(Reduction.of(
                    sample(
                            IntStream.range(0, 12)
                                    .mapToObj(i -> run((i < disturbed ? 1.75 : 1) / speed))
                                    .toList(),
                            IntStream.range(0, 12)
                                    .mapToObj(i -> probe(i < disturbed ? 1.25 : 1))
                                    .toList()),
                    Workload.PLAIN,
                    2));
        }
        return forks;
    }

    private static ForkSample sample(List<Run> runs, List<ProbeSample> probes) {
        return new ForkSample(List.of(), runs, probes, Optional.empty(), true);
    }

    private static Run run(double microsPerCall) {
        long second = 1_000_000_000;
        return new Run(Math.round(1e6 / microsPerCall), second, second, 0, second, 0, 0, 0, Map.of());
    }

    private static ProbeSample probe(double millisPerCall) {
        long time = 10_000_000_000L;
        return new ProbeSample(Math.round(1e4 / millisPerCall), time, time);
    }
}
