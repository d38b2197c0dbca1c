package io.perfscenario.internal.stats;

import static io.perfscenario.internal.stats.Check.Status.BROKEN;
import static io.perfscenario.internal.stats.Check.Status.HOLDS;
import static io.perfscenario.internal.stats.Check.Status.OPEN;
import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Limits;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Workload;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Each fork is described per call, in milliseconds, on two cores. The probe takes 1 on a quiet machine. */
class MachineCorrectionTest {
    private static final ForkValues COMPUTING = fork(10, 10, 0, 10, 1, 1);
    private static final ForkValues SLEEPING = fork(10, 0.1, 0, 0.1, 1, 1);

    @Test
    void timeTakenByOtherProcessesIsExcused() {
        assertThat(status(fork(15, 10, 5, 10, 1.5, 1), COMPUTING)).isEqualTo(HOLDS);
    }

    @Test
    void aSlowerCpuIsExcusedAsFarAsItCouldHideNoRegression() {
        assertThat(status(fork(11, 11, 0, 11, 1.1, 1.1), COMPUTING)).isEqualTo(HOLDS);
        // Memory-bound code at 87% would measure just the same.
        assertThat(status(fork(11.5, 11.5, 0, 11.5, 1.15, 1.15), COMPUTING)).isEqualTo(OPEN);
    }

    @Test
    void aRegressionShowsThroughABusyMachine() {
        assertThat(status(fork(19.5, 13, 6.5, 13, 1.5, 1), COMPUTING)).isEqualTo(BROKEN);
    }

    @Test
    void aSlowProbeDoesNotExcuseSleepingLonger() {
        assertThat(status(fork(13, 0.1, 0, 0.1, 1.5, 1.3), SLEEPING)).isNotEqualTo(HOLDS);
        assertThat(status(fork(13, 0.1, 0, 0.1, 1, 1), SLEEPING)).isEqualTo(BROKEN);
    }

    @Test
    void waitingLongerOnABusyMachineIsNoFalseAlarm() {
        assertThat(status(fork(14, 0.1, 0, 0.1, 1.5, 1), SLEEPING)).isEqualTo(OPEN);
    }

    @Test
    void threadsThatTheChangeKeepsBusyExcuseNothing() {
        assertThat(status(fork(20, 10, 10, 40, 2, 1), COMPUTING)).isEqualTo(BROKEN);
        assertThat(status(fork(13, 13, 0, 26, 1.3, 1.3), COMPUTING)).isNotEqualTo(HOLDS);
    }

    @Test
    void queueingThatTheProbeDidNotMeetIsTheScenariosOwn() {
        assertThat(status(fork(15, 10, 5, 10, 1, 1), COMPUTING)).isEqualTo(BROKEN);
    }

    @Test
    void aBaselineFromABusyMachineHidesNoRegression() {
        assertThat(status(fork(13, 13, 0, 13, 1, 1), fork(15, 10, 5, 10, 1.5, 1)))
                .isNotEqualTo(HOLDS);
    }

    @Test
    void anAbsoluteFloorIsNeitherFailedNorPassedByABusyMachine() {
        Limit floor = Limits.min(Metric.THROUGHPUT, "90/s");
        Function<ForkValues, Check.Status> status = fork -> MadeUpSamples.check(
                        floor, MadeUpSamples.evidence(Collections.nCopies(6, fork), List.of(), false), Look.LAST)
                .status();

        assertThat(status.apply(fork(15, 10, 5, 10, 1.5, 1))).isEqualTo(OPEN);
        assertThat(status.apply(fork(15, 15, 0, 15, 1, 1))).isEqualTo(BROKEN);
    }

    private static Check.Status status(ForkValues now, ForkValues baseline) {
        Samples evidence = MadeUpSamples.evidence(Collections.nCopies(6, now), Collections.nCopies(6, baseline), false);
        return MadeUpSamples.check(MadeUpSamples.FLOOR, evidence, Look.LAST).status();
    }

    private static ForkValues fork(
            double wall, double cpu, double queued, double processCpu, double probeWall, double probeCpu) {
        Run run = new Run(1, nanos(wall), nanos(cpu), nanos(queued), nanos(processCpu), 0, 0, 0, Map.of());
        ProbeSample probe = new ProbeSample(1, nanos(probeWall), nanos(probeCpu));
        return Reduction.of(
                new ForkSample(List.of(), List.of(run), List.of(probe), Optional.empty(), true), Workload.PLAIN, 2);
    }

    private static long nanos(double millis) {
        return Math.round(millis * 1e6);
    }
}
