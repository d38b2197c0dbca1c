package io.perfscenario.internal.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.perfscenario.Verdict;
import io.perfscenario.internal.plan.CallPattern;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Limits;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.protocol.WorkSample;
import io.perfscenario.internal.result.Baseline;
import io.perfscenario.internal.result.Difference;
import io.perfscenario.internal.result.JudgedBy;
import io.perfscenario.internal.result.Result;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a count may decide alone, and when time has the last word. */
class WorkFlowTest {
    private static final Limit CEILING = Limits.maxPercent(Metric.WORK, Limit.Basis.REFERENCE, 102);

    private ScriptedScenario scenario;
    private ScriptedForks forks;

    @BeforeEach
    void script(@TempDir Path folder) {
        scenario = new ScriptedScenario(folder);
        scenario.measure = Settings.Measure.WORK;
        scenario.profile = Settings.Profiling.NEVER;
        forks = scenario.forks;
    }

    @ParameterizedTest
    @CsvSource({"1330, 1000", "1460, 1000", "2330, 125"})
    void moreWorkThatIsNoSlowerKeepsAFloor(double work, double nanos) {
        forks.now.work = fork -> work;
        forks.now.nanos = fork -> nanos;

        Result result = scenario.check(Verdict.PASSED, "watch count2 count2 count2 time2 time2 time2");

        assertThat(result.judgedBy()).contains(JudgedBy.TIME);
        assertThat(result.notes()).contains("Its count could not pass it, and work is not time, so it was timed.");
    }

    @Test
    void moreWorkThatIsSlowerFailsAfterTwoPairs() {
        scenario.profile = Settings.Profiling.REGRESSED;
        forks.now.work = fork -> 1300;
        forks.now.nanos = fork -> 1300;

        assertThat(scenario.check(Verdict.REGRESSED, "watch count2 count2 count2 time2 time2")
                        .countedCause())
                .isPresent();
    }

    @Test
    void theUsersOwnLimitOnWorkStandsUntimed() {
        scenario.limits = List.of(ScriptedScenario.FLOOR, CEILING);
        forks.now.work = fork -> 1300;

        scenario.check(Verdict.REGRESSED, "watch count2 count2 count2");
    }

    @ParameterizedTest
    @CsvSource({"1000, PASSED", "3000, REGRESSED"})
    void anIncompleteCountLeavesAFloorOrALimitOnWorkToTime(double nanos, Verdict verdict) {
        forks.now.childWorks = true;
        forks.now.nanos = fork -> nanos;
        scenario.check(verdict, "watch count2 time2 time2 time2");

        scenario.limits = List.of(CEILING);
        assertThat(scenario.againstBase().result().verdict()).isEqualTo(verdict);
    }

    @Test
    void aBrokenLimitOnWorkStandsThoughTheCountIsIncomplete() {
        scenario.limits = List.of(CEILING);
        forks.now.childWorks = true;
        forks.now.work = fork -> 3000;

        assertThat(scenario.againstBase().result().verdict()).isEqualTo(Verdict.REGRESSED);
        assertThat(forks.all(Step.Time.class)).isEmpty();
    }

    @Test
    void aCostThatOnlyThisBuildLeavesOutWithItsFirstCallsDoesNotPass() {
        scenario.record();
        scenario.forks.now.fall = new WorkSample.Fall(0.6, true);
        assertThat(scenario.againstStored().result().verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    }

    @Test
    void aCacheThatFillsAsItDidInTheBaselinePasses() {
        forks.now.fall = new WorkSample.Fall(0.6, true);
        scenario.record();
        scenario.forks.now.fall = new WorkSample.Fall(0.6, true);
        assertThat(scenario.againstStored().result().verdict()).isEqualTo(Verdict.PASSED);
    }

    @Test
    void aChildProcessCastsNoDoubtOnCalls() {
        Metric queries = Metric.calls(CallPattern.parse("java.sql.Statement#execute*"));
        scenario.limits = List.of(Limits.maxPercent(queries, Limit.Basis.REFERENCE, 100));
        forks.now.childWorks = true;

        scenario.check(Verdict.PASSED, "watch count2");
    }

    @Test
    void additionsDoNotPassOnAnIncompleteCount() {
        scenario.measure = Settings.Measure.TIME;
        forks.met = List.of(new Difference(Difference.Kind.ADDED, "shop.CartController"));
        forks.now.gaps = List.of("the counters saw nothing");

        assertThat(scenario.againstBase().result().judgedBy()).contains(JudgedBy.TIME);
    }

    @Test
    void anIncompleteCountPassesNoBaselineAndBecomesNone() {
        scenario.record();
        scenario.forks.now.gaps = List.of("shop.Huge cannot be given counters");
        assertThat(scenario.againstStored().result().verdict()).isEqualTo(Verdict.INCONCLUSIVE);

        scenario.mode = Settings.Mode.RECORD;
        assertThatThrownBy(scenario::againstStored)
                .hasMessageContaining("No work baseline was recorded")
                .hasMessageContaining("shop.Huge");

        scenario.measure = Settings.Measure.TIME;
        assertThat(scenario.againstStored().files().values()).singleElement().isInstanceOf(Baseline.class);
    }

    @Test
    void workThatDependsOnTheRoundIsComparedRoundByRound() {
        forks.now.work = fork -> fork % 2 == 0 ? 1000 : 2160;
        scenario.record();
        scenario.forks.now.work = fork -> fork % 2 == 0 ? 1010 : 2180;

        assertThat(scenario.againstStored().result().verdict()).isEqualTo(Verdict.PASSED);
        assertThat(scenario.forks.all(Step.Count.class))
                .map(count -> count.request().round())
                .containsExactly(0, 1, 2);
    }

    @Test
    void aSlightRiseThatThreeForksShowByLuckDoesNotFail() {
        scenario.limits = List.of(CEILING);
        forks.now.work = fork -> fork < 3 ? 1024 : 1000;
        forks.reference.work = fork -> fork < 3 ? 1000 : 1024;

        assertThat(scenario.againstBase().result().verdict()).isEqualTo(Verdict.PASSED);
    }
}
