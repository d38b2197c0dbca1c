package io.perfscenario.internal.flow;

import static io.perfscenario.assertj.PerfAssertions.assertThat;
import static io.perfscenario.internal.flow.ScriptedScenario.FLOOR;
import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.Growth;
import io.perfscenario.Verdict;
import io.perfscenario.internal.plan.CountedCalls;
import io.perfscenario.internal.plan.GrowthPlan;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Limits;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.RunSizes;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.result.JudgedBy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which JVMs each path starts with no other build, and how it ends. */
class StoredFlowTest {
    private static final String SIX_FORKS = "time time time time time time";

    private ScriptedScenario scenario;

    @BeforeEach
    void script(@TempDir Path folder) {
        scenario = new ScriptedScenario(folder);
    }

    private Conclusion check(Verdict verdict, String steps) {
        Conclusion conclusion = scenario.againstStored();
        assertThat(scenario.forks.log()).isEqualTo(steps);
        assertThat(conclusion.result().verdict()).isEqualTo(verdict);
        return conclusion;
    }

    @Test
    void aFirstCheckRecordsBothBaselinesLocally() {
        Conclusion first = check(Verdict.RECORDED, SIX_FORKS + " count count count profile");

        assertThat(first.outcome()).isEqualTo(Outcome.ABORTED);
        assertThat(first.files().keySet())
                .hasSize(2)
                .allMatch(file -> file.toString().contains("local"));
    }

    @Test
    void unchangedCodePassesAfterTwoForks() {
        scenario.record();

        assertThat(check(Verdict.PASSED, "time time").files()).isEmpty();
    }

    @Test
    void aLossWithMoreWorkFailsAfterTwoForksAndOneCount() {
        scenario.record();
        scenario.forks.now.nanos = fork -> 1300;
        scenario.forks.now.work = fork -> 1300;

        assertThat(check(Verdict.REGRESSED, "time time count").result().countedCause())
                .isPresent();
    }

    @Test
    void aCheckMakesTheCallsThatItsBaselinesMade() {
        scenario.limits = List.of(FLOOR, Limits.maxPercent(Metric.WORK, Limit.Basis.REFERENCE, 102));
        scenario.hasRunHooks = true;
        scenario.record();
        scenario.forks.now.nanos = fork -> 990;

        check(Verdict.PASSED, "count time time");

        assertThat(scenario.forks.all(Step.Count.class).get(0).request().calls())
                .contains(new CountedCalls(1, 64));
        assertThat(scenario.forks.all(Step.Time.class))
                .allSatisfy(
                        time -> assertThat(time.round().schedule().sameCalls().iterations())
                                .contains(200_000L));
    }

    @Test
    void withoutABaselineInCiNothingStartsAndTheTestFails() {
        scenario.missing = Settings.Missing.FAIL;

        assertThat(check(Verdict.NOT_COMPARED, "").outcome()).isEqualTo(Outcome.FAILURE);
    }

    @Test
    void aWorkBaselineIsUsedWhereTheTimedOneIsMissing() {
        scenario.measure = Settings.Measure.WORK;
        scenario.record();
        scenario.measure = Settings.Measure.TIME;
        scenario.missing = Settings.Missing.SKIP;

        assertThat(check(Verdict.NOT_COMPARED, "count").result().notes())
                .anyMatch(note -> note.contains("does 100% of its work"));
    }

    @Test
    void anotherCollectorShowsInTheFirstForkAndFailsTheTest() {
        scenario.record();
        scenario.forks.collector = "G1";

        Conclusion conclusion = check(Verdict.NOT_COMPARED, "time count");

        assertThat(conclusion.outcome()).isEqualTo(Outcome.FAILURE);
        assertThat(conclusion.message()).contains("the garbage collector was Serial and is now G1");
    }

    @Test
    void givenSizesGetNoOtherFork() {
        scenario.mode = Settings.Mode.RECORD;
        scenario.sizes = new RunSizes(Optional.of(1), Optional.of(2), Optional.of(3), Optional.of(2));

        assertThat(check(Verdict.RECORDED, "time time").files()).hasSize(1);
    }

    @Test
    void aLooseRecordingLeavesAPreciseBaseline() {
        scenario.record();
        scenario.mode = Settings.Mode.RECORD;
        scenario.forks.now.nanos = fork -> fork % 2 == 0 ? 700 : 1400;

        Conclusion conclusion = scenario.againstStored();

        assertThat(conclusion.result().verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(conclusion.files()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"LINEAR, PASSED, 4", "CONSTANT, REGRESSED, 6"})
    void eachSizeOfAGrowthTestChoosesItsOwnCallsAndNothingIsRecorded(Growth allowed, Verdict verdict, int counts) {
        scenario.growth = Optional.of(new GrowthPlan(List.of(10, 1000), allowed));
        scenario.mode = Settings.Mode.RECORD;

        assertThat(check(verdict, "count ".repeat(counts).strip()).files()).isEmpty();

        assertThat(scenario.forks.all(Step.Count.class))
                .map(count -> count.request().calls().map(CountedCalls::warmup).orElse(0))
                .startsWith(0, 0, 1, 2);
    }

    @Test
    void anAssertionOnCallsIsCountedAfterTheTimingAndJoinsTheVerdict() {
        scenario.limits = List.of();
        scenario.hooks.add(result ->
                assertThat(result).calls("java.sql.Statement#execute*").isAtMost("3"));

        assertThat(check(Verdict.REGRESSED, SIX_FORKS + " count count count")
                        .result()
                        .judgedBy())
                .contains(JudgedBy.WORK);
    }

    @Test
    void aNewPatternInAHookIsCountedAfresh() {
        List<Double> read = new ArrayList<>();
        scenario.measure = Settings.Measure.WORK;
        scenario.limits = List.of(Limits.max(Metric.WORK, "5k"));
        scenario.hooks.add(result -> read.add(result.value(io.perfscenario.Metric.WORK)));
        scenario.hooks.add(result -> read.add(result.calls("java.util.List#get")));

        check(Verdict.PASSED, "count count count count");

        assertThat(read).containsExactly(1000.0, 4.0);
    }

    @Test
    void anAssertionWithNoReferenceIsNoPass() {
        scenario.limits = List.of();
        scenario.hooks.add(result ->
                assertThat(result).metric(io.perfscenario.Metric.ALLOCATION).isAtMostPercentOfReference(105));

        check(Verdict.NOT_COMPARED, SIX_FORKS);
    }
}
