package io.perfscenario.internal.measure;

import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.plan.RunSizes;
import io.perfscenario.internal.protocol.Assignment;
import io.perfscenario.internal.stats.ForkSample;
import io.perfscenario.internal.stats.Run;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.NullMarked;

/** A fork that a benchmark keeps alive between measurements. It is in this package to reach the product's own forks. */
@NullMarked
public final class HeldFork implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofMinutes(5);

    private final Assignment assignment;
    private final Fork fork;
    private Duration age = Duration.ZERO;

    public HeldFork(Assignment assignment, Build build, Path folder) {
        this.assignment = assignment;
        List<String> jvmArgs = new JvmArguments(List.of()).with(List.of());
        fork = new Fork(
                new Side(
                        "this build",
                        false,
                        new Side.Environment(build, folder, Optional.empty(), Optional.empty()),
                        List.of(),
                        Map.of()),
                jvmArgs,
                false,
                TIMEOUT);
        fork.assign(assignment);
        fork.awaitReady();
    }

    /** The time that it has spent in calls. */
    public Duration age() {
        return age;
    }

    /** Lets the product warm it up, alone, and returns how many measured runs the product would take next. */
    public int warmUp() {
        Turns turns = turns(List.of(fork), Optional.empty(), 0);
        turns.warmUp();
        grow(turns.measure(Isolation.NONE).get(0).warmups());
        return schedule(Optional.empty(), Optional.empty()).repeatsAfter(age.toNanos(), 0);
    }

    public void runUntil(Duration wanted) {
        while (age.compareTo(wanted) < 0) {
            grow(turns(List.of(fork), Optional.of(0), 1)
                    .measure(Isolation.NONE)
                    .get(0)
                    .runs());
        }
    }

    /** Its throughput as a share of the other's, while the two take turns. */
    public double beside(HeldFork other, int runs) {
        try (Isolation isolation = new ForkSuspender(List.of(
                List.of(fork.process().handle()), List.of(other.fork.process().handle())))) {
            List<ForkSample> both =
                    turns(List.of(fork, other.fork), Optional.of(0), runs).measure(isolation);
            grow(both.get(0).runs());
            other.grow(both.get(1).runs());
            return rate(both.get(0).runs()) / rate(both.get(1).runs());
        }
    }

    private Turns turns(List<Fork> forks, Optional<Integer> warmups, int runs) {
        return new Turns(forks, schedule(warmups, Optional.of(runs)));
    }

    private Schedule schedule(Optional<Integer> warmups, Optional<Integer> runs) {
        return new Schedule(
                new RunSizes(warmups, runs, Optional.empty(), Optional.empty()), assignment.workload(), false, 1);
    }

    private void grow(List<Run> runs) {
        age = age.plusNanos(nanos(runs));
    }

    private static double rate(List<Run> runs) {
        return (double) runs.stream().mapToLong(Run::calls).sum() / nanos(runs);
    }

    private static long nanos(List<Run> runs) {
        return runs.stream().mapToLong(Run::nanos).sum();
    }

    @Override
    public void close() {
        try (fork) {
            fork.finish();
        }
    }
}
