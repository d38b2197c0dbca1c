package io.perfscenario.internal.measure;

import io.perfscenario.internal.fork.reach.TripWires;
import io.perfscenario.internal.os.Io;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.reach.Changes;
import io.perfscenario.internal.result.Difference;
import io.perfscenario.internal.stats.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An untimed fork of this build and its set-up JVM, with a trip wire on each change.
 *
 * @param setUpFolder an empty folder for the set-up JVM's wires
 */
public record WatchedFork(Changes changes, Path setUpFolder) {
    /** What it met, and the counters that it reported if it met nothing. */
    public record Outcome(List<Difference> met, Set<Metric> counted) {}

    public Outcome run(ForkLauncher timed, Side side, Schedule schedule, boolean hasSetUpJvm) {
        Outcome ofFork;
        try (ForkLauncher forks = timed.withSetUpFlags(hasSetUpJvm ? Io.get(this::prepareSetUp) : List.of())) {
            ofFork = forks.untimed(side, schedule.workload(), TripWires.REWRITING, fork -> watch(fork, schedule));
        }
        List<Difference> inSetUp = hasSetUpJvm ? changes.met(setUpFolder) : List.of();
        return new Outcome(
                Stream.concat(ofFork.met().stream(), inSetUp.stream()).toList(), ofFork.counted());
    }

    private List<String> prepareSetUp() throws IOException {
        changes.writeTo(setUpFolder);
        return TripWires.REWRITING.install(setUpFolder);
    }

    /** The fork always ends in good order, since the timed ones may depend on its clean-up. */
    private Outcome watch(UntimedFork fork, Schedule schedule) throws IOException {
        changes.writeTo(fork.folder());
        fork.start();
        List<Run> runs = StoppableWorker.runs(
                fork.worker(), schedule, () -> changes.isMet(fork.folder()) || changes.isMet(setUpFolder));
        fork.finish();
        return new Outcome(
                changes.met(fork.folder()),
                runs.stream()
                        .flatMap(run -> run.counters().keySet().stream())
                        .map(Metric::counter)
                        .collect(Collectors.toSet()));
    }
}
