package io.perfscenario.internal.evidence;

import io.perfscenario.internal.measure.FinishedFork;
import io.perfscenario.internal.measure.Side;
import io.perfscenario.internal.profile.Profile;
import io.perfscenario.internal.result.Difference;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * All that has been observed of one experiment, in order. {@link Reach}, {@link Counts} and {@link Timings} read it.
 *
 * @param metEarlier the changes that the scenario met in an earlier experiment, whose comparison did not fit
 */
public record Evidence(List<Observation> observations, Optional<List<Difference>> metEarlier) {
    public static Evidence none() {
        return new Evidence(List.of(), Optional.empty());
    }

    public Evidence plus(Observation observation) {
        boolean dropsShared = observation instanceof Observation.Isolated;
        Stream<Observation> kept = observations.stream().filter(earlier -> !(dropsShared && earlier.isShared()));
        return new Evidence(Stream.concat(kept, Stream.of(observation)).toList(), metEarlier);
    }

    /** True once shared forks have not passed the scenario. */
    public boolean isSecondTry() {
        return !all(Observation.Isolated.class).isEmpty();
    }

    public <T extends Observation> List<T> all(Class<T> kind) {
        return observations.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    public Optional<Observation.Failed> failure(Observation.Purpose purpose) {
        return all(Observation.Failed.class).stream()
                .filter(failed -> failed.purpose() == purpose)
                .findFirst();
    }

    /** The side's first fork that was timed, or else counted. It shows the side's JVM and classes. */
    public Optional<FinishedFork> firstFork(Side side) {
        return Stream.<FinishedFork>concat(
                        all(Observation.Timed.class).stream()
                                .map(timed -> timed.round().forks().get(side)),
                        all(Observation.Counted.class).stream()
                                .map(counted -> counted.forks().get(side)))
                .filter(Objects::nonNull)
                .findFirst();
    }

    public Optional<Profile> profile(Side side) {
        return all(Observation.Profiled.class).stream()
                .filter(profiled -> profiled.side().equals(side))
                .map(Observation.Profiled::profile)
                .findFirst();
    }
}
