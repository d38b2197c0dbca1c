package io.perfscenario.internal.flow;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.Verdict;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Limits;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.result.Acceptance;
import io.perfscenario.internal.result.Decision;
import io.perfscenario.internal.result.NoReference;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.Interval;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictsTest {
    private static final Limit FLOOR = Limit.throughputFloor(Limit.Basis.REFERENCE, 90);
    private static final Limit CEILING = Limits.max(Metric.ALLOCATION, "8B");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # mode | missing | checks       | no reference          | verdict      | the test
            CHECK  | RECORD  | HOLDS        |                       | PASSED       | SUCCESS
            CHECK  | RECORD  | HOLDS OPEN   |                       | INCONCLUSIVE | ABORTED
            CHECK  | RECORD  | OPEN BROKEN  |                       | REGRESSED    | FAILURE
            CHECK  | FAIL    |              |                       | NOT_COMPARED | ABORTED
            CHECK  | RECORD  |              | NO_BASELINE           | RECORDED     | ABORTED
            CHECK  | RECORD  | BROKEN       | NO_BASELINE           | REGRESSED    | FAILURE
            CHECK  | SKIP    | HOLDS        | NO_BASELINE           | NOT_COMPARED | ABORTED
            CHECK  | FAIL    | HOLDS        | NO_BASELINE           | NOT_COMPARED | FAILURE
            CHECK  | SKIP    |              | BASELINE_DOES_NOT_FIT | NOT_COMPARED | FAILURE
            CHECK  | FAIL    |              | NEW_SCENARIO          | NOT_COMPARED | ABORTED
            CHECK  | FAIL    |              | SAME_CODE             | NOT_COMPARED | FAILURE
            RECORD | FAIL    | OPEN         |                       | RECORDED     | SUCCESS
            RECORD | FAIL    | BROKEN       |                       | REGRESSED    | FAILURE
            REPORT | RECORD  |              | NO_BASELINE           | NOT_COMPARED | SUCCESS
            REPORT | RECORD  | BROKEN       |                       | REGRESSED    | SUCCESS
            """)
    void checksAndSettingsGiveTheVerdictAndTheOutcome(
            Settings.Mode mode,
            Settings.Missing missing,
            String statuses,
            NoReference.Reason reason,
            Verdict verdict,
            Outcome outcome) {
        Verdicts verdicts = new Verdicts(mode, missing, false);
        List<Check> checks = Stream.ofNullable(statuses)
                .flatMap(text -> Stream.of(text.split(" ")))
                .map(status -> check(CEILING, 8, Check.Status.valueOf(status)))
                .toList();

        Decision decision =
                verdicts.decide(checks, Optional.ofNullable(reason).map(NoReference::because), Optional.empty(), false);

        assertThat(decision.verdict()).isEqualTo(verdict);
        assertThat(verdicts.outcome(decision)).isEqualTo(outcome);
    }

    @Test
    void anInconclusiveScenarioFailsOnRequest() {
        Verdicts strict = new Verdicts(Settings.Mode.CHECK, Settings.Missing.SKIP, true);

        assertThat(strict.outcome(strict.decide(
                        List.of(check(FLOOR, 0.9, Check.Status.OPEN)), Optional.empty(), Optional.empty(), false)))
                .isEqualTo(Outcome.FAILURE);
    }

    @Test
    void onlyALossAgainstTheBaseIsAccepted() {
        Check loss = check(FLOOR, 0.7, Check.Status.BROKEN);

        assertThat(accepting(loss).accepted()).containsExactly(new Acceptance.Accepted("", Metric.THROUGHPUT, 0.7));
        assertThat(accepting(loss).verdict()).isEqualTo(Verdict.PASSED);
        assertThat(accepting(loss, check(CEILING, 16, Check.Status.BROKEN)).verdict())
                .isEqualTo(Verdict.REGRESSED);
        assertThat(accepting(check(FLOOR, 1.02, Check.Status.OPEN)).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    }

    private static Decision accepting(Check... checks) {
        return new Verdicts(Settings.Mode.ACCEPT, Settings.Missing.FAIL, false)
                .decide(List.of(checks), Optional.empty(), Optional.empty(), false);
    }

    private static Check check(Limit limit, double observed, Check.Status status) {
        return new Check("", limit, new Interval(observed, observed, observed), status);
    }
}
