package io.perfscenario.internal.evidence;

import io.perfscenario.internal.measure.Arrangement;
import io.perfscenario.internal.measure.CountedFork;
import io.perfscenario.internal.measure.Side;
import io.perfscenario.internal.measure.TimedRound;
import io.perfscenario.internal.os.CpuQuota;
import io.perfscenario.internal.plan.CallPattern;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.profile.Profile;
import io.perfscenario.internal.protocol.UserFailure;
import io.perfscenario.internal.reach.Changes;
import io.perfscenario.internal.result.Difference;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One addition to the evidence. */
public sealed interface Observation {
    /** Whether it comes from forks that had served another scenario. */
    default boolean isShared() {
        return false;
    }

    /** From here on, the scenario has forks of its own. */
    record Isolated() implements Observation {}

    /** What differs between a variant's two builds. */
    record Diffed(String variant, Changes changes) implements Observation {}

    /** What a variant met of that, and the counters that it reported if it met nothing. */
    record Watched(String variant, List<Difference> met, Set<Metric> counters, boolean ranMainCode)
            implements Observation {}

    /** One counting fork of each of a variant's sides, which looked for the calls of these patterns. */
    record Counted(List<CallPattern> patterns, Map<Side, CountedFork> forks, Duration took) implements Observation {
        @Override
        public boolean isShared() {
            return forks.values().stream().anyMatch(CountedFork::reused);
        }
    }

    /** One timed fork of each side, and the periods of the CPU quota that passed meanwhile. */
    record Timed(
            Arrangement arrangement, boolean checkedPauses, TimedRound round, Duration took, CpuQuota.Periods periods)
            implements Observation {
        @Override
        public boolean isShared() {
            return round.reused();
        }
    }

    record Profiled(Side side, Profile profile) implements Observation {}

    /** A step that threw. */
    record Failed(Purpose purpose, RuntimeException failure) implements Observation {
        public Throwable cause() {
            return UserFailure.unwrap(failure);
        }
    }

    /** What a step was for. Only one that the verdict needs can end the scenario by failing. */
    enum Purpose {
        VERDICT,
        REACH,
        EXTRA_COUNT,
        PROFILE
    }

    /** A result hook has asked for the value of a counted metric. */
    record Read(Metric metric) implements Observation {}

    /** A result hook has asserted a limit. */
    record Asserted(String variant, Limit limit) implements Observation {}
}
