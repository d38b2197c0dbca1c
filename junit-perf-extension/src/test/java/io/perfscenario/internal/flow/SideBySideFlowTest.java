package io.perfscenario.internal.flow;

import static io.perfscenario.internal.flow.ScriptedScenario.FLOOR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.perfscenario.Verdict;
import io.perfscenario.internal.measure.Arrangement;
import io.perfscenario.internal.plan.CallPattern;
import io.perfscenario.internal.plan.CountedCalls;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Limits;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.reach.Changes;
import io.perfscenario.internal.report.Reading;
import io.perfscenario.internal.report.Row;
import io.perfscenario.internal.result.Acceptance;
import io.perfscenario.internal.result.Difference;
import io.perfscenario.internal.result.JudgedBy;
import io.perfscenario.internal.result.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.opentest4j.TestAbortedException;

/** Which JVMs each path starts against another build, and how it ends. */
class SideBySideFlowTest {
    @TempDir
    Path folder;

    private ScriptedScenario scenario;
    private ScriptedForks forks;

    @BeforeEach
    void script() {
        scenario = new ScriptedScenario(folder);
        forks = scenario.forks;
    }

    @Test
    void aScenarioThatMeetsNoChangePassesAfterOneFork() {
        forks.met = List.of();

        assertThat(scenario.check(Verdict.PASSED, "watch").judgedBy()).contains(JudgedBy.UNCHANGED);
    }

    @Test
    void aWatchingForkWarmsUpOnlyIfTheClassPathDiffers() throws IOException {
        forks.met = List.of();
        scenario.againstBase();
        Path resources = Files.createDirectory(folder.resolve("resources"));
        Files.writeString(resources.resolve("rates.txt"), "1");
        forks.changes = Changes.between(List.of(resources), List.of());
        scenario.againstBase();

        assertThat(forks.all(Step.Watch.class))
                .map(watch -> watch.schedule().sizes().warmups())
                .containsExactly(Optional.of(0), Optional.empty());
    }

    @Test
    void listingChangesMeasuresNothing() {
        scenario.mode = Settings.Mode.REPORT;
        scenario.unchanged = Settings.Unchanged.LIST;

        assertThat(scenario.check(Verdict.NOT_COMPARED, "watch").reached()).contains(forks.met);
    }

    @Test
    void aWatchThatFailsLeadsToTiming() {
        forks.met = List.of();
        forks.now.failsAt = Step.Watch.class::isInstance;

        assertThat(scenario.check(Verdict.PASSED, "watch time2 time2 count2").reached())
                .contains(List.of(new Difference(Difference.Kind.UNWATCHED, "IllegalStateException")));
    }

    @Test
    void anAbsoluteLimitIsMeasuredWhateverTheChange() {
        forks.met = List.of();
        scenario.limits = List.of(Limits.min(Metric.THROUGHPUT, "5M/s"));
        scenario.profile = Settings.Profiling.NEVER;

        scenario.check(Verdict.REGRESSED, "time2 time2 time2");
    }

    @Test
    void aLimitOnACounterThatIsNeverWrittenIsAnErrorThoughNothingChanged() {
        forks.met = List.of();
        scenario.limits = List.of(Limits.maxPercent(Metric.counter("rows"), Limit.Basis.REFERENCE, 100));

        assertThatThrownBy(scenario::againstBase).hasMessageContaining("counter \"rows\", which was never written");
    }

    @Test
    void theSameSpeedAndWorkPassAfterTwoPairs() {
        Result result = scenario.check(Verdict.PASSED, "watch time2 time2 count2");

        assertThat(result.judgedBy()).contains(JudgedBy.TIME);
        assertThat(scenario.console)
                .map(line -> line.replaceFirst("[:,].*", ""))
                .containsExactly(
                        "CartTest.total is measured",
                        "CartTest.total fork 1",
                        "CartTest.total fork 2",
                        "CartTest.total count 1");
    }

    @Test
    void aPassShowsTheBoundOrTheWorkThatDecidedItAndNothingBeyondItsLimit() {
        forks.now.nanos = fork -> fork == 0 ? 1000 : 1040;
        Reading byWork = Row.of(scenario.againstBase().result()).reading().orElseThrow();
        forks.now.nanos = fork -> 1000;
        forks.now.computing = 0.2;
        Reading byTime = Row.of(scenario.againstBase().result()).reading().orElseThrow();

        assertThat(byWork.certainty()).isEqualTo("with 100% of the work");
        assertThat(byTime.certainty()).matches("9\\d(\\.\\d)?% at worst");
        assertThat(List.of(byWork, byTime))
                .allMatch(reading -> reading.observed().low() >= 0.9);
    }

    @Test
    void aLossWithMoreWorkFailsAfterTwoPairsAndARepeatedCount() {
        forks.now.nanos = fork -> 1300;
        forks.now.work = fork -> 1300;

        Result result = scenario.check(Verdict.REGRESSED, "watch time2 time2 count2 count2");

        assertThat(result.countedCause().orElseThrow().under()).containsExactly("shop.Cart.total");
    }

    @Test
    void aLossWithTheSameWorkTakesSixPairsAndIsProfiled() {
        forks.now.nanos = fork -> 1300;

        Result result =
                scenario.check(Verdict.REGRESSED, "watch time2 time2 count2 time2 time2 time2 time2 profile profile");

        assertThat(result.countedCause()).isEmpty();
        assertThat(result.cause()).isPresent();
        assertThat(result.notes()).anyMatch(note -> note.contains("does not explain the loss"));
    }

    @Test
    void moreWorkNeverFailsCodeThatIsAsFast() {
        forks.now.work = fork -> 3000;

        scenario.check(Verdict.PASSED, "watch time2 time2 count2 count2 time2");
    }

    @Test
    void aScenarioThatMostlyWaitsIsJudgedOnTimeAlone() {
        forks.now.computing = 0.2;

        scenario.check(Verdict.PASSED, "watch time2 time2 time2");
    }

    @Test
    void aCountWithUncountedClassesEndsNoTiming() {
        forks.now.gaps = List.of("shop.Huge cannot be given counters");

        scenario.check(Verdict.PASSED, "watch time2 time2 count2 time2");
    }

    @Test
    void aFailedExtraCountOrProfileIsOnlyNotedAndNotTriedAgain() {
        forks.now.nanos = fork -> 3000;
        forks.now.failsAt = step -> step instanceof Step.Count || step instanceof Step.Profile;

        assertThat(scenario.check(Verdict.REGRESSED, "watch time2 time2 count2 time2 profile")
                        .notes())
                .contains(
                        "Counting failed (IllegalStateException), which does not affect the verdict.",
                        "Profiling failed (IllegalStateException), which does not affect the verdict.");
    }

    @Test
    void aBrokenLimitOnCallsFailsBeforeAnythingIsTimed() {
        Metric queries = Metric.calls(CallPattern.parse("java.sql.Statement#execute*"));
        scenario.limits = List.of(FLOOR, Limits.maxPercent(queries, Limit.Basis.REFERENCE, 100));
        forks.now.calls = 14;

        Result result = scenario.check(Verdict.REGRESSED, "watch count2 count2");

        assertThat(result.judgedBy()).contains(JudgedBy.WORK);
        assertThat(result.headline()).endsWith("14 SQL statements a call, was 4, and the ceiling is 4.");
        assertThat(scenario.console).contains("CartTest.total count 1: 14 SQL statements against 4 SQL statements");
    }

    @Test
    void aCountThatALimitNeedsIsAnErrorIfItFails() {
        scenario.limits = List.of(FLOOR, Limits.maxPercent(Metric.WORK, Limit.Basis.REFERENCE, 102));
        forks.now.failsAt = Step.Count.class::isInstance;

        assertThatThrownBy(scenario::againstBase).hasCause(forks.now.thrown);
        assertThat(forks.closed).isOne();
    }

    @ParameterizedTest
    @CsvSource({
        "1000, PASSED,    watch count2",
        "1050, PASSED,    watch count2 count2",
        "1150, REGRESSED, watch count2 count2 count2 count2 count2 count2",
        "2000, REGRESSED, watch count2 count2 count2"
    })
    void workAloneTakesAsManyCountsAsItsDoubtNeeds(double work, Verdict verdict, String steps) {
        scenario.limits = List.of(Limits.maxPercent(Metric.WORK, Limit.Basis.REFERENCE, 111));
        forks.now.work = fork -> work;

        scenario.check(verdict, steps);
    }

    @Test
    void allVariantsAndLaterRoundsMakeTheCallsThatTheFirstCountChose() {
        scenario.measure = Settings.Measure.WORK;
        scenario.variants = List.of("scan", "bisect");
        forks.now.work = fork -> 1050;

        scenario.check(Verdict.PASSED, "watch watch count2 count2 count2 count2");

        List<Optional<CountedCalls>> calls = forks.all(Step.Count.class).stream()
                .map(count -> count.request().calls())
                .toList();
        assertThat(calls.get(0)).isEmpty();
        assertThat(calls.subList(1, 4)).containsOnly(Optional.of(new CountedCalls(5, 64)));
    }

    @Test
    void allocationThatDiffersByForkIsSettledByTheCount() {
        scenario.limits = List.of(Limits.maxPercent(Metric.ALLOCATION, Limit.Basis.REFERENCE, 105));
        forks.now.bytes = fork -> fork % 2 == 0 ? 128 : 64;

        assertThat(scenario.check(Verdict.PASSED, "watch time2 time2 time2 count2")
                        .notes())
                .anyMatch(note -> note.contains("judged on the exact count"));
    }

    @Test
    void aSteadyGapInAllocationOverrulesTheCountAfterSixPairs() {
        scenario.limits = List.of(Limits.maxPercent(Metric.ALLOCATION, Limit.Basis.REFERENCE, 105));
        scenario.profile = Settings.Profiling.NEVER;
        forks.now.bytes = fork -> 128;

        scenario.check(Verdict.REGRESSED, "watch time2 time2 time2 count2 time2 time2 time2");
    }

    @Test
    void aRoundIsTakenAgainIfASideGainsFromItsPauses() {
        forks.needed = Arrangement.WITHOUT_PAUSES;

        assertThat(scenario.check(Verdict.PASSED, "watch time2 time2 time2 time2 count2")
                        .forks())
                .isEqualTo(2);

        assertThat(forks.all(Step.Time.class))
                .map(time -> time.round().arrangement() + " "
                        + time.round().checksPauses().size())
                .containsExactly("TURNS 0", "TURNS 1", "WITHOUT_PAUSES 0", "WITHOUT_PAUSES 0");
    }

    @Test
    void aSideThatIsLosingAnywayGetsNoLookAtItsPauses() {
        forks.now.nanos = fork -> 1300;
        forks.now.work = fork -> 1300;

        scenario.check(Verdict.REGRESSED, "watch time2 time2 count2 count2");

        assertThat(forks.all(Step.Time.class))
                .allMatch(time -> time.round().checksPauses().isEmpty());
    }

    @Test
    void noPassGoesWithoutALookAtPauses() {
        forks.roundTime = Duration.ofMinutes(10);
        forks.now.nanos = fork -> 300;

        assertThat(scenario.againstBase().result().verdict()).isEqualTo(Verdict.PASSED);
        assertThat(forks.all(Step.Time.class))
                .anyMatch(time -> !time.round().checksPauses().isEmpty());
    }

    @Test
    void theBudgetEndsAScenarioThatIsInDoubtAndLooksNoSlower() {
        forks.now.nanos = fork -> fork % 2 == 0 ? 700 : 1250;
        forks.roundTime = Duration.ofMinutes(1);

        assertThat(scenario.check(Verdict.INCONCLUSIVE, "watch time2 time2 time2")
                        .remedy())
                .hasValueSatisfying(remedy -> assertThat(remedy).startsWith("The budget ended after 3 forks"));
    }

    @Test
    void anAcceptedLossIsMeasuredWithoutTheHelpOfCounts() {
        scenario.mode = Settings.Mode.ACCEPT;
        scenario.profile = Settings.Profiling.NEVER;
        forks.now.nanos = fork -> 1250;
        forks.now.work = fork -> 1250;

        Conclusion conclusion = scenario.againstBase();

        assertThat(forks.log()).isEqualTo("watch time2 time2 time2 time2 time2 time2");
        assertThat(conclusion.outcome()).isEqualTo(Outcome.SUCCESS);
        assertThat(conclusion.files().values())
                .singleElement()
                .isInstanceOfSatisfying(
                        Acceptance.class,
                        accepted -> assertThat(accepted.ratio()).isCloseTo(0.8, within(1e-6)));
    }

    @Test
    void aHealthCheckTakesSixPairsAndNoOtherFork() {
        Result result = scenario.against("self").result();

        assertThat(forks.log()).isEqualTo("time2 time2 time2 time2 time2 time2");
        assertThat(result.notes()).anyMatch(note -> note.startsWith("This build ran against itself. Noise is"));
    }

    @Test
    void aReferenceThatGivesNoClassIsNotComparedWith() {
        forks.now.loaded = Map.of(folder.resolve("classes"), List.of("shop.Cart"));

        Result result = scenario.against("path:old", folder.resolve("old")).result();

        assertThat(forks.log()).isEqualTo("time2");
        assertThat(result.verdict()).isEqualTo(Verdict.NOT_COMPARED);
        assertThat(result.headline()).contains("both sides would run the same code");
    }

    @Test
    void aScenarioThatThrowsOnTheBaseAloneIsTriedHereAndFlagged() {
        forks.reference.failsAt = step -> true;

        Result result = scenario.check(Verdict.NOT_COMPARED, "watch time2 watch time2 time");

        assertThat(result.loosened())
                .containsExactly("The scenario no longer runs on the base, so it was not compared.");
        assertThat(result.reached()).contains(forks.met);
        assertThat(result.metrics()).isEmpty();
        assertThat(forks.closed).isEqualTo(3);
    }

    @Test
    void aNewScenarioThatFailsOnTheBaseIsNotFlagged() {
        scenario.isInBase = false;
        forks.reference.failsAt = step -> true;

        assertThat(scenario.check(Verdict.NOT_COMPARED, "watch time2 time").loosened())
                .isEmpty();
    }

    @Test
    void aScenarioThatThrowsHereTooIsAnError() {
        forks.reference.failsAt = step -> true;
        forks.now.failsAt =
                step -> step instanceof Step.Time time && time.round().sides().size() == 1;

        assertThatThrownBy(scenario::againstBase).hasCause(forks.now.thrown);
    }

    @Test
    void aBaseThatFailsOnlyInALaterRoundIsAnError() {
        forks.reference.failsAt = step -> forks.all(Step.Time.class).size() == 2;

        assertThatThrownBy(scenario::againstBase).hasCause(forks.reference.thrown);
    }

    @Test
    void aBaseWhoseFirstForkFailsByChanceIsTriedAgain() {
        forks.now.nanos = fork -> 1300;
        forks.now.work = fork -> 1300;
        forks.reference.failsAt = step -> forks.all(Step.Time.class).size() == 1;

        assertThat(scenario.check(Verdict.REGRESSED, "watch time2 watch time2 time2 count2 count2")
                        .referenceCopy())
                .contains(Result.ScenarioCopy.UNEDITED);
    }

    @Test
    void aFailedAssumptionInAResultHookSkipsAPassAndNotARegression() {
        scenario.profile = Settings.Profiling.NEVER;
        scenario.hooks.add(result -> Assumptions.abort());

        assertThatThrownBy(scenario::againstBase).hasCauseInstanceOf(TestAbortedException.class);

        forks.now.nanos = fork -> 3000;
        assertThat(scenario.againstBase().outcome()).isEqualTo(Outcome.FAILURE);
    }

    @Test
    void theBaseRunsItsOwnCopyIfTodaysDoesNotLink() {
        scenario.isEdited = true;
        forks.reference.thrown = new NoSuchMethodError("total");
        forks.reference.failsAt = step -> step instanceof Step.Time time
                && time.round().sides().get(1).environment().testId().isEmpty();

        assertThat(scenario.check(Verdict.PASSED, "watch time2 time2 time2 count2")
                        .referenceCopy())
                .contains(Result.ScenarioCopy.OWN);
    }
}
