package io.perfscenario.internal.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PrecisionTest {
    private static final Precision STEADY = of(3000, 3030, 2970, 3010, 2990, 3000);
    private static final Precision WIDE = of(1513, 3894, 2200, 3100, 1900, 3500);
    private static final Precision SINGLE = of(3000);

    @Test
    void aRecordingGivesTheSmallestLossThatItCanShow() {
        assertThat(STEADY.smallestChange()).isBetween(0.05, 0.06);
        assertThat(SINGLE.smallestChange()).isBetween(0.3, 0.33);
        assertThat(WIDE.smallestChange()).isBetween(0.65, 0.75);
        assertThat(List.of(STEADY, SINGLE, WIDE)).map(Precision::isTooLoose).containsExactly(false, true, true);
    }

    @Test
    void onlyALooseRecordingYieldsAndOnlyToABetterBaseline() {
        assertThat(WIDE.yieldsTo(STEADY)).isTrue();
        assertThat(WIDE.yieldsTo(SINGLE)).isTrue();
        assertThat(SINGLE.yieldsTo(WIDE)).isFalse();
        assertThat(SINGLE.yieldsTo(SINGLE)).isFalse();
        assertThat(STEADY.yieldsTo(of(5, 5, 5, 5, 5, 5, 5, 5))).isFalse();
    }

    private static Precision of(double... speeds) {
        return Precision.worst(
                        MadeUpSamples.evidence(MadeUpSamples.speeds(speeds), List.of(), false),
                        List.of(List.of(MadeUpSamples.FLOOR)))
                .orElseThrow();
    }
}
