package io.perfscenario.internal.measure;

import io.perfscenario.internal.model.ForkSample;
import io.perfscenario.internal.model.Run;
import io.perfscenario.internal.model.Span;
import io.perfscenario.internal.protocol.Assignment;
import io.perfscenario.internal.protocol.Jvm;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;

/** Runs one scenario in fresh JVMs. */
public final class Forks {
    private static final double NOTABLE_BACKGROUND_CPU = 0.25;
    private static final List<String> PROFILING_FLAGS = List.of(
            "-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints", "-XX:FlightRecorderOptions=stackdepth=512");

    private final Assignment assignment;
    private final JvmArguments arguments;
    private final Path workingFolder;
    private final Duration timeout;
    private final boolean canSuspend;
    private boolean oneAtATime;

    public Forks(Assignment assignment, JvmArguments arguments, Path workingFolder, Duration timeout) {
        this(assignment, arguments, workingFolder, timeout, Freezer.isAvailable());
    }

    Forks(Assignment assignment, JvmArguments arguments, Path workingFolder, Duration timeout, boolean canSuspend) {
        this.assignment = assignment;
        this.arguments = arguments;
        this.workingFolder = workingFolder;
        this.timeout = timeout;
        this.canSuspend = canSuspend;
    }

    /** Removes what the forks of a build that was killed outright have left behind. */
    public static void sweep() {
        Scratch.sweep();
    }

    /** Whether sides no longer take turns, because one works in the background and this system cannot suspend it. */
    public boolean runsOneAtATime() {
        return oneAtATime;
    }

    /** Measures one fork of each side, and returns them in the sides' order. */
    public List<Measured> round(List<Side> sides, Pace pace, boolean logsClasses) {
        if (!oneAtATime) {
            List<Measured> round = together(sides, pace, logsClasses);
            if (canSuspend || sides.size() == 1 || round.stream().noneMatch(Forks::worksInBackground)) {
                return round;
            }
            oneAtATime = true;
        }
        Map<Side, Measured> alone = new HashMap<>();
        shuffled(sides)
                .forEach(side -> alone.put(
                        side, together(List.of(side), pace, logsClasses).get(0)));
        return sides.stream()
                .map(side -> Objects.requireNonNull(alone.get(side)))
                .toList();
    }

    private static boolean worksInBackground(Measured fork) {
        List<Run> runs = fork.sample().runs();
        return runs.stream()
                        .mapToLong(run -> run.processCpuNanos() - run.threadCpuNanos())
                        .sum()
                > NOTABLE_BACKGROUND_CPU * runs.stream().mapToLong(Run::nanos).sum();
    }

    private List<Measured> together(List<Side> sides, Pace pace, boolean logsClasses) {
        List<Side> order = shuffled(sides);
        List<Fork> forks = new ArrayList<>();
        try {
            order.forEach(side -> forks.add(start(side, List.of(), logsClasses)));
            for (int i = 0; i < forks.size(); i++) {
                forks.get(i).assign(assignment.with(order.get(i).properties(), pace.workload(), false));
            }
            List<Jvm> jvms = forks.stream().map(Fork::awaitReady).toList();
            Turns turns = new Turns(forks, pace, new Random(), System::nanoTime);
            turns.warmUp();
            List<ForkSample> samples = measure(turns, forks);
            forks.forEach(Fork::finish);
            Map<Side, Measured> measured = new HashMap<>();
            for (int i = 0; i < forks.size(); i++) {
                Side side = order.get(i);
                Map<Path, List<String>> loaded = ClassLog.read(
                        forks.get(i).process().classLog(), side.build().classPath());
                measured.put(side, new Measured(samples.get(i), jvms.get(i), loaded));
            }
            return sides.stream()
                    .map(side -> Objects.requireNonNull(measured.get(side)))
                    .toList();
        } finally {
            forks.forEach(Fork::close);
        }
    }

    private List<ForkSample> measure(Turns turns, List<Fork> forks) {
        try (Stage stage = canSuspend && forks.size() > 1
                ? new Freezer(
                        forks.stream().map(fork -> fork.process().handle()).toList())
                : Stage.OPEN) {
            return turns.measure(stage);
        }
    }

    /** Reads a flight recording, given when its measured runs took place. */
    public interface RecordingReader<T> {
        T read(Path recording, List<Span> runs) throws IOException;
    }

    /** Runs one fork of a side under the flight recorder. The recording is gone when this returns. */
    public <T> T profile(Side side, Pace pace, RecordingReader<T> reader) throws IOException {
        try (Fork fork = start(side, PROFILING_FLAGS, false)) {
            fork.assign(assignment.with(side.properties(), pace.workload(), true));
            fork.awaitReady();
            SpanNotingWorker worker = new SpanNotingWorker(fork);
            Turns turns = new Turns(List.of(worker), pace, new Random(), System::nanoTime);
            turns.warmUp();
            turns.measure(Stage.OPEN);
            fork.finish();
            return reader.read(fork.process().recording(), worker.measuredRuns());
        }
    }

    private Fork start(Side side, List<String> flags, boolean logsClasses) {
        List<String> jvmArgs = new ArrayList<>(flags);
        jvmArgs.addAll(arguments.with(side.jvmArgs()));
        return new Fork(side, ForkProcess.start(side.build(), jvmArgs, workingFolder, logsClasses), timeout);
    }

    /** Even the order in which JVMs start must favour no side. */
    private static List<Side> shuffled(List<Side> sides) {
        List<Side> order = new ArrayList<>(sides);
        Collections.shuffle(order);
        return order;
    }
}
