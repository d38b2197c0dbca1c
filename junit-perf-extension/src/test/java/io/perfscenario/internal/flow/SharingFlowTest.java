package io.perfscenario.internal.flow;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.Verdict;
import io.perfscenario.internal.plan.CallPattern;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Limits;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.result.Difference;
import io.perfscenario.internal.result.JudgedBy;
import io.perfscenario.internal.result.Result;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What forks that served an earlier scenario may decide, and when added code needs no timing. */
class SharingFlowTest {
    private static final Difference ADDED = new Difference(Difference.Kind.ADDED, "shop.CartController");

    @TempDir
    Path folder;

    private ScriptedScenario scenario;
    private ScriptedForks forks;

    @BeforeEach
    void script() {
        scenario = new ScriptedScenario(folder);
        forks = scenario.forks;
        forks.keptSlots = 6;
    }

    private List<Integer> timedSlots() {
        return forks.all(Step.Time.class).stream()
                .map(time -> time.slot().orElse(-1))
                .toList();
    }

    @Test
    void sharedForksPassAScenarioWithAnotherPairInEachRound() {
        scenario.check(Verdict.PASSED, "watch time2 time2 count2");

        assertThat(timedSlots()).containsExactly(0, 1);
    }

    @Test
    void aLossIsMeasuredAgainInForksOfItsOwn() {
        forks.now.nanos = fork -> 1300;
        forks.now.work = fork -> 1300;

        assertThat(scenario.check(Verdict.REGRESSED, "watch time2 time2 time2 time2 count2 count2")
                        .forks())
                .isEqualTo(2);
        assertThat(timedSlots()).containsExactly(0, 1, -1, -1);
        assertThat(forks.all(Step.Count.class)).allMatch(count -> count.slot().isEmpty());
    }

    @Test
    void aLossThatOnlySharedForksShowFailsNothing() {
        forks.now.nanos = fork -> fork < 2 ? 5000 : 1000;

        assertThat(scenario.againstBase().result().verdict()).isEqualTo(Verdict.PASSED);
        assertThat(timedSlots()).containsExactly(0, 1, -1, -1, -1, -1, -1, -1, -1, -1);
    }

    @Test
    void twoLuckyFreshPairsDoNotClearWhatSharedForksFoundSlower() {
        forks.now.nanos = fork -> fork == 2 || fork == 3 ? 1000 : 1700;

        assertThat(scenario.againstBase().result().verdict()).isEqualTo(Verdict.REGRESSED);
    }

    @Test
    void freshForksOfTheFirstScenarioNeedNoSecondTry() {
        forks.keptSlots = 0;
        forks.now.nanos = fork -> 1300;
        forks.now.work = fork -> 1300;

        scenario.check(Verdict.REGRESSED, "watch time2 time2 count2 count2");
    }

    @Test
    void aBrokenLimitOnCallsIsConfirmedInForksOfItsOwn() {
        Metric queries = Metric.calls(CallPattern.parse("java.sql.Statement#execute*"));
        scenario.limits = List.of(ScriptedScenario.FLOOR, Limits.maxPercent(queries, Limit.Basis.REFERENCE, 100));
        forks.now.calls = 14;

        scenario.check(Verdict.REGRESSED, "watch count2 count2 count2");
    }

    @Test
    void whatSharedForksLeaveUndecidedIsMeasuredAgain() {
        forks.now.nanos = fork -> fork < 3 ? (fork % 2 == 0 ? 700 : 1250) : 1000;
        forks.roundTime = Duration.ofMinutes(1);

        assertThat(scenario.againstBase().result().verdict()).isEqualTo(Verdict.PASSED);
        assertThat(timedSlots()).startsWith(0, 1, 2, -1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"isolate", "variants", "absolute", "stored"})
    void theseShareNothing(String reason) {
        switch (reason) {
            case "isolate" -> scenario.isolates = true;
            case "variants" -> scenario.variants = List.of("scan", "bisect");
            case "absolute" -> scenario.limits = List.of(ScriptedScenario.FLOOR, Limits.min(Metric.THROUGHPUT, "5/s"));
            default -> scenario.mode = Settings.Mode.RECORD;
        }

        if (reason.equals("stored")) {
            scenario.againstStored();
        } else {
            scenario.againstBase();
        }

        assertThat(timedSlots()).containsOnly(-1);
        assertThat(forks.all(Step.Watch.class)).allMatch(watch -> watch.slot().isEmpty());
        assertThat(forks.all(Step.Count.class)).allMatch(count -> count.slot().isEmpty());
    }

    @Test
    void additionsThatNothingRanPassOnTheSameWork() {
        forks.met = List.of(ADDED);

        Result result = scenario.check(Verdict.PASSED, "watch count2");

        assertThat(result.judgedBy()).contains(JudgedBy.WORK);
        assertThat(result.notes()).anyMatch(note -> note.contains("only added code that nothing ran"));
    }

    @Test
    void additionsThatMakeCallsDoMoreAreTimed() {
        forks.keptSlots = 0;
        forks.met = List.of(ADDED);
        forks.now.nanos = fork -> 1300;
        forks.now.work = fork -> 1300;

        scenario.check(Verdict.REGRESSED, "watch count2 count2 time2 time2");
    }

    @Test
    void anEditBesideAnAdditionIsTimedThoughTheWorkIsTheSame() {
        forks.met = List.of(ADDED, new Difference(Difference.Kind.MEMBERS, "shop.Cart"));

        assertThat(scenario.check(Verdict.PASSED, "watch time2 time2 count2").judgedBy())
                .contains(JudgedBy.TIME);
    }
}
