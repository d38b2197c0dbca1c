package io.perfscenario.internal.flow;

import io.perfscenario.internal.compare.Scenario;
import io.perfscenario.internal.os.ControlGroups;
import io.perfscenario.internal.os.CpuQuota;
import io.perfscenario.internal.os.MachineLock;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.protocol.UserFailure;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/** A trial's turns on the machine. Only what is timed takes one. */
final class MachineUse {
    private static final double NOTABLE_THROTTLING = 0.2;

    private final Scenario scenario;
    private final Optional<CpuQuota> quota = ControlGroups.ofThisProcess().cpuQuota();
    private CpuQuota.Periods periods = CpuQuota.Periods.NONE;

    MachineUse(Scenario scenario) {
        this.scenario = scenario;
    }

    /** Waits until no other scenario is timing, and keeps the others waiting until the work is done. */
    void exclusively(Runnable timing) {
        getExclusively(() -> {
            timing.run();
            return true;
        });
    }

    @SuppressWarnings("try")
    <T> T getExclusively(Supplier<T> timing) {
        ScenarioName name = scenario.name();
        try (MachineLock lock =
                MachineLock.acquire(name.title(), wait -> scenario.module().print(ProgressText.waiting(name, wait)))) {
            CpuQuota.Periods before = periodsSoFar();
            T timed = timing.get();
            periods = periods.plus(periodsSoFar().minus(before));
            return timed;
        } catch (InterruptedException e) {
            throw new UserFailure(e);
        }
    }

    private CpuQuota.Periods periodsSoFar() {
        return quota.map(CpuQuota::periodsSoFar).orElse(CpuQuota.Periods.NONE);
    }

    /** The period of a quota that the calling threads, with one more for the JVM's own, could use up; or else zero. */
    Duration quotaPeriod() {
        return quota.filter(it -> it.cores() < scenario.plan().workload().threads() + 1)
                .map(CpuQuota::period)
                .orElse(Duration.ZERO);
    }

    /** A note, if the quota held timing up for much of the time. */
    Optional<String> throttling() {
        return quota.filter(any -> periods.throttledShare() > NOTABLE_THROTTLING)
                .map(it -> NoteText.throttled(it.cores(), periods.throttledShare()));
    }
}
