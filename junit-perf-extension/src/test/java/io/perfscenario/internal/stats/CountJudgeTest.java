package io.perfscenario.internal.stats;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Workload;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CountJudgeTest {
    private static final Limit CEILING = new Limit(Metric.WORK, Limit.Basis.REFERENCE, Limit.Kind.CEILING, 1.01);
    private static final Budget AMPLE = new Budget(Optional.empty(), Duration.ofMinutes(3), Duration.ZERO);

    /** Each side's forks go round its list of counts. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1000           | 1000           | 1  | HOLDS
            1005           | 1000           | 2  | HOLDS
            500            | 1000           | 2  | HOLDS
            1020           | 1000           | 6  | BROKEN
            5000           | 1000           | 3  | BROKEN
            1000 1002 1001 | 1002 1001 1000 | 3  | HOLDS
            1050 1050 950  | 950 950 1050   | 12 | OPEN
            1200 1300 1250 | 1000 1040 960  | 3  | BROKEN
            """)
    void takesMoreForksOnlyWhereCountsDiffer(String now, String reference, int forks, Check.Status status) {
        CountJudge judge = new CountJudge(List.of(List.of(CEILING)), false);

        assertThat(forksTaken(judge, now, reference)).isEqualTo(forks);
        Samples counts = counts(now, reference, forks);
        assertThat(CountJudge.check(
                        counts,
                        counts.variants().get(0),
                        CEILING,
                        judge.stop(counts, AMPLE).orElseThrow(),
                        0))
                .map(Check::status)
                .contains(status);
    }

    @ParameterizedTest
    @CsvSource({"1000, 3", "1000 1000 1020, 6"})
    void aBaselineShowsWhetherItsCountRepeats(String now, int forks) {
        assertThat(forksTaken(new CountJudge(List.of(), true), now, now)).isEqualTo(forks);
    }

    private static int forksTaken(CountJudge judge, String now, String reference) {
        return IntStream.range(0, 100)
                .filter(forks ->
                        judge.stop(counts(now, reference, forks), AMPLE).isPresent())
                .findFirst()
                .orElseThrow();
    }

    private static Samples counts(String now, String reference, int forks) {
        return new Samples(
                Workload.PLAIN, List.of(new Samples.Variant("", forks(now, forks), forks(reference, forks))), false);
    }

    private static List<ForkValues> forks(String counts, int forks) {
        String[] each = counts.split(" ", -1);
        return IntStream.range(0, forks)
                .mapToObj(i ->
                        new ForkValues(2, Map.of("work", Double.valueOf(each[i % each.length])), Optional.empty()))
                .toList();
    }
}
