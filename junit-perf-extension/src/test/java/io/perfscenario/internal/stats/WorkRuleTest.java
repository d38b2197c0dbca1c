package io.perfscenario.internal.stats;

import static io.perfscenario.internal.stats.Check.Status.BROKEN;
import static io.perfscenario.internal.stats.Check.Status.HOLDS;
import static io.perfscenario.internal.stats.Check.Status.OPEN;
import static io.perfscenario.internal.stats.MadeUpSamples.FLOOR;
import static io.perfscenario.internal.stats.MadeUpSamples.check;
import static io.perfscenario.internal.stats.MadeUpSamples.evidence;
import static io.perfscenario.internal.stats.MadeUpSamples.speeds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What counted work adds to timing. */
class WorkRuleTest {
    private static final Judge JUDGE = new Judge(List.of(List.of(FLOOR)), 1, false);
    private static final Budget AFTER_TWO_PAIRS =
            new Budget(Optional.empty(), Duration.ofMinutes(3), Duration.ofSeconds(30));
    private static final Samples UNCHANGED = pairs(97, 102);
    private static final Samples SLOWER = pairs(78, 80);

    @Test
    void theSameWorkPassesAfterTwoPairs() {
        assertThat(JUDGE.stop(UNCHANGED, AFTER_TWO_PAIRS)).isEmpty();
        assertThat(JUDGE.stop(UNCHANGED.with(WorkChange.SAME), AFTER_TWO_PAIRS)).contains(Stop.DECIDED);
        assertThat(status(UNCHANGED.with(WorkChange.SAME))).isEqualTo(HOLDS);
    }

    @Test
    void theSameWorkPassesNeitherOnePairNorAnEstimatePastTheLimit() {
        assertThat(JUDGE.stop(pairs(130).with(WorkChange.SAME), AFTER_TWO_PAIRS))
                .isEmpty();
        assertThat(status(pairs(89, 89, 89, 89).with(WorkChange.SAME))).isEqualTo(OPEN);
        assertThat(status(pairs(89, 89, 89, 89, 89, 89).with(WorkChange.SAME))).isEqualTo(BROKEN);
    }

    @Test
    void theSameWorkPassesOnlyAnEstimateNearNoChange() {
        assertThat(status(pairs(96, 96).with(WorkChange.SAME))).isEqualTo(OPEN);
        assertThat(status(pairs(98, 98).with(WorkChange.SAME))).isEqualTo(HOLDS);
        assertThat(status(pairs(92, 96, 92, 96).with(WorkChange.SAME))).isEqualTo(OPEN);
        assertThat(status(pairs(93, 99, 93, 99).with(WorkChange.SAME))).isEqualTo(HOLDS);
    }

    @Test
    void theSameWorkDoesNotPassTwoPairsThatDisagree() {
        assertThat(status(pairs(96, 104).with(WorkChange.SAME))).isEqualTo(OPEN);
    }

    @Test
    void moreWorkNeedsStrongerEvidenceFromTwoPairsThanFromThree() {
        assertThat(status(pairs(80, 82).with(WorkChange.FAR_MORE))).isEqualTo(OPEN);
        assertThat(status(pairs(80, 82, 86).with(WorkChange.FAR_MORE))).isEqualTo(BROKEN);
    }

    @Test
    void moreWorkFailsAfterTwoPairsOnlyIfItRepeatsAndIsPastTheLimitItself() {
        assertThat(JUDGE.stop(SLOWER.with(new WorkChange(1.12, false, true)), AFTER_TWO_PAIRS))
                .contains(Stop.DECIDED);
        assertThat(status(SLOWER.with(new WorkChange(1.12, false, true)))).isEqualTo(BROKEN);
        assertThat(status(SLOWER.with(new WorkChange(1.12, false, false)))).isEqualTo(OPEN);
        assertThat(status(SLOWER.with(new WorkChange(1.10, false, true)))).isEqualTo(OPEN);
    }

    @Test
    void moreWorkAloneFailsNothing() {
        assertThat(status(pairs(93, 93, 93, 93).with(WorkChange.FAR_MORE))).isNotEqualTo(BROKEN);
    }

    @Test
    void theLossToRuleOutFollowsTheLimit() {
        assertThat(WorkRule.lossToRuleOut(FLOOR).bound()).isCloseTo(0.85, within(0.001));
        assertThat(WorkRule.lossToRuleOut(Limit.throughputFloor(Limit.Basis.REFERENCE, 98))
                        .bound())
                .isCloseTo(0.969, within(0.001));
        assertThat(WorkRule.appliesTo(Limit.throughputFloor(Limit.Basis.REFERENCE, 120)))
                .isFalse();
        assertThat(WorkRule.appliesTo(new Limit(Metric.LATENCY_P99, Limit.Basis.REFERENCE, Limit.Kind.CEILING, 1.2)))
                .isFalse();
    }

    @Test
    void aCountIsTakenOnlyIfItCouldDecide() {
        assertThat(JUDGE.wantsCount(UNCHANGED, AFTER_TWO_PAIRS)).isTrue();
        assertThat(JUDGE.wantsCount(SLOWER, AFTER_TWO_PAIRS)).isTrue();
        assertThat(JUDGE.wantsCount(pairs(80, 110), AFTER_TWO_PAIRS)).isFalse();
        assertThat(JUDGE.wantsCount(pairs(100, 100, 100), AFTER_TWO_PAIRS)).isFalse();
    }

    @Test
    void workIsTheSameOnlyIfEachKindIs() {
        List<ForkValues> before = List.of(count(100_000, 0));

        assertThat(WorkChange.between(List.of(count(100_900, 0)), before).isSame())
                .isTrue();
        assertThat(WorkChange.between(List.of(count(101_100, 0)), before).isSame())
                .isFalse();
        assertThat(WorkChange.between(List.of(count(98_000, 10)), before)).isEqualTo(new WorkChange(1, false, false));
    }

    @Test
    void workRepeatsOnlyIfASideWasCountedAgain() {
        List<ForkValues> before = List.of(count(100, 0));

        assertThat(WorkChange.between(List.of(count(200, 0), count(200, 0)), before))
                .isEqualTo(new WorkChange(2, false, true));
        assertThat(WorkChange.between(List.of(count(200, 0), count(150, 0)), before))
                .isEqualTo(new WorkChange(1.5, false, false));
    }

    private static ForkValues count(double bytecodes, double monitors) {
        return new ForkValues(
                2,
                Map.of("work", bytecodes + 200 * monitors, "work.bytecodes", bytecodes, "work.monitors", monitors),
                Optional.empty());
    }

    private static Check.Status status(Samples evidence) {
        return check(FLOOR, evidence, Look.INTERIM).status();
    }

    private static Samples pairs(double... percents) {
        double[] hundreds = new double[percents.length];
        Arrays.fill(hundreds, 100);
        return evidence(speeds(percents), speeds(hundreds), true);
    }
}
