package io.perfscenario.internal.flow;

import io.perfscenario.internal.compare.VariantSides;
import io.perfscenario.internal.evidence.Observation;
import io.perfscenario.internal.measure.Round;
import io.perfscenario.internal.measure.Schedule;
import io.perfscenario.internal.measure.Side;
import io.perfscenario.internal.protocol.CountRequest;
import io.perfscenario.internal.reach.Changes;
import java.util.List;
import java.util.Optional;

/**
 * One thing that the {@link Planner} wants done. A step with a slot may use the forks that served the same slot for an
 * earlier scenario. Each round has another slot, since a JVM is one sample.
 */
sealed interface Step {
    default Observation.Purpose purpose() {
        return Observation.Purpose.VERDICT;
    }

    /** Finds what differs between a variant's two builds. It starts no JVM. */
    record Diff(VariantSides variant) implements Step {
        @Override
        public Observation.Purpose purpose() {
            return Observation.Purpose.REACH;
        }
    }

    /** One untimed fork of this build, with a trip wire on each change. */
    record Watch(VariantSides variant, Changes changes, Schedule schedule, Optional<Integer> slot) implements Step {
        @Override
        public Observation.Purpose purpose() {
            return Observation.Purpose.REACH;
        }
    }

    /** One counting fork of each side. */
    record Count(List<Side> sides, CountRequest request, Observation.Purpose purpose, Optional<Integer> slot)
            implements Step {}

    record Time(Round round, Optional<Integer> slot) implements Step {}

    /** Sets aside all that forks measured which had served another scenario. It starts no JVM. */
    record StopSharing() implements Step {}

    /**
     * One fork under the flight recorder.
     *
     * @param gcNanos the time of garbage collection per operation in the side's timed forks
     */
    record Profile(Side side, Schedule schedule, double gcNanos) implements Step {
        @Override
        public Observation.Purpose purpose() {
            return Observation.Purpose.PROFILE;
        }
    }
}
