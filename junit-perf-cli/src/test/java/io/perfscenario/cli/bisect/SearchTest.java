package io.perfscenario.cli.bisect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.stats.ForkValues;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SearchTest {
    private static final List<Commit> COMMITS = IntStream.range(0, 32)
            .mapToObj(i -> new Commit(String.valueOf(1_000_000 + i), "Change " + i, false))
            .toList();

    private final Random random = new Random(1);
    private double noise = 0.02;
    private Set<Integer> broken = Set.of();
    private boolean onlyTheBadRunsTheScenario;
    private int misleading = -1;
    private IntPredicate reaches = commit -> true;
    private int rounds;

    @Test
    void findsTheCommitWhereverItIs() {
        for (int culprit = 1; culprit < 32; culprit++) {
            assertThat(search(slowFrom(culprit, 0.75)).culprit()).contains(COMMITS.get(culprit));
        }
        assertThat(rounds).isLessThanOrEqualTo(31 * 8);
    }

    @Test
    void stepsOverCommitsThatTheScenarioDoesNotMeet() {
        noise = 0.005;
        for (int culprit : List.of(1, 9, 20, 31)) {
            rounds = 0;
            reaches = commit -> commit == culprit;

            assertThat(search(slowFrom(culprit, 0.75)).culprit()).contains(COMMITS.get(culprit));
            assertThat(rounds).as("the whole gap, and the confirmation").isEqualTo(2);
        }
    }

    @Test
    void findsALossUnderTheUsualFloor() {
        noise = 0.01;
        assertThat(search(slowFrom(9, 0.95)).culprit()).contains(COMMITS.get(9));
    }

    @Test
    void measuresMoreOnANoisyMachineAndSeldomErrs() {
        noise = 0.12;
        List<Optional<Commit>> named = IntStream.range(0, 200)
                .mapToObj(trial -> search(slowFrom(20, 0.75)).culprit())
                .toList();
        assertThat(Collections.frequency(named, Optional.of(COMMITS.get(20)))).isGreaterThanOrEqualTo(190);
        assertThat(named.stream().flatMap(Optional::stream).filter(commit -> !commit.equals(COMMITS.get(20))))
                .hasSizeLessThanOrEqualTo(2);
        assertThat(rounds).isGreaterThan(200 * 8);
    }

    @Test
    void skipsACommitThatDoesNotBuild() {
        broken = Set.of(15);
        Finding conclusion = search(slowFrom(20, 0.75));
        assertThat(conclusion.culprit()).contains(COMMITS.get(20));
        assertThat(conclusion.skipped()).containsExactly(COMMITS.get(15));
    }

    @Test
    void namesARangeWhenBrokenCommitsHideTheCulprit() {
        broken = Set.of(19, 20);
        Finding conclusion = search(slowFrom(20, 0.75));
        assertThat(conclusion.outcome()).isEqualTo(Finding.Outcome.RANGE);
        assertThat(conclusion.suspects()).isEqualTo(COMMITS.subList(19, 22));
    }

    @Test
    void blamesNoCommitForALossThatCreptIn() {
        Finding conclusion = search(i -> 1 - 0.01 * i);
        assertThat(conclusion.outcome()).isEqualTo(Finding.Outcome.RANGE);
        assertThat(conclusion.suspects()).hasSizeGreaterThan(12);
    }

    @Test
    void saysWhenTheCulpritIsOnlyPartOfTheLoss() {
        noise = 0.005;
        Finding conclusion = search(i -> (i < 8 ? 1 : 0.7) * (i < 25 ? 1 : 0.8));
        assertThat(conclusion.culprit()).contains(COMMITS.get(8));
        assertThat(conclusion.notes()).singleElement().asString().contains("of the loss");
    }

    @Test
    void recoversFromAWrongStep() {
        misleading = 15;
        assertThat(search(slowFrom(20, 0.75)).culprit()).contains(COMMITS.get(20));
    }

    @Test
    void confirmsAgainstTheBadCommitIfTheCulpritCannotRunTheScenario() {
        onlyTheBadRunsTheScenario = true;
        Finding conclusion = search(slowFrom(20, 0.75));
        assertThat(conclusion.culprit()).contains(COMMITS.get(20));
        assertThat(conclusion.ofParent()).isEmpty();
    }

    @Test
    void tellsNoLossFromNoAnswer() {
        noise = 0.005;
        assertThat(search(i -> 1).outcome()).isEqualTo(Finding.Outcome.NO_LOSS);
        assertThat(search(slowFrom(9, 2)).outcome()).isEqualTo(Finding.Outcome.NO_LOSS);
        noise = 0.5;
        assertThat(search(slowFrom(9, 0.95)).outcome()).isEqualTo(Finding.Outcome.UNSURE);
    }

    @Test
    void aGoodCommitThatDoesNotBuildIsAnError() {
        broken = Set.of(0);
        assertThatThrownBy(() -> search(slowFrom(9, 0.5)))
                .isInstanceOf(PerfException.class)
                .hasMessageContaining("compilation failed");
    }

    private static DoubleUnaryOperator slowFrom(int culprit, double speed) {
        return i -> i < culprit ? 1 : speed;
    }

    private Finding search(DoubleUnaryOperator speed) {
        Bench bench = new Bench() {
            @Override
            public boolean isUnchanged(Commit older, Commit newer) {
                return IntStream.rangeClosed(COMMITS.indexOf(older) + 1, COMMITS.indexOf(newer))
                        .noneMatch(reaches);
            }

            @Override
            public Round measure(Commit older, Commit newer, int number) {
                rounds++;
                int from = COMMITS.indexOf(older);
                int to = COMMITS.indexOf(newer);
                if (broken.contains(from) || broken.contains(to) || (onlyTheBadRunsTheScenario && to != 31)) {
                    return new Bench.Failed("it does not build", "compilation failed");
                }
                double ratio = speed.applyAsDouble(to) / speed.applyAsDouble(from);
                List<ForkValues> forks = from == misleading && to == 31 && number == 0
                        ? Stream.of(1.0, 0.99, 1.01, 1.0).map(SearchTest::fork).toList()
                        : Stream.generate(() -> fork(ratio * Math.exp(noise * random.nextGaussian())))
                                .limit(4)
                                .toList();
                return new Bench.Measured(List.of(
                        new Bench.Pairs(
                                "T#scan[small]",
                                Workload.PLAIN,
                                Collections.nCopies(4, fork(1)),
                                Collections.nCopies(4, fork(100))),
                        new Bench.Pairs("T#scan[large]", Workload.PLAIN, Collections.nCopies(4, fork(1)), forks)));
            }
        };
        return new Search(COMMITS, new Gaps(bench, Metric.THROUGHPUT, line -> {}), 24, line -> {}).run();
    }

    private static ForkValues fork(double rate) {
        return new ForkValues(1, Map.of("throughput", rate), Optional.empty());
    }
}
