package io.perfscenario.internal.measure;

import io.perfscenario.internal.fork.agent.Rewriting;
import io.perfscenario.internal.fork.count.CountingRewriter;
import io.perfscenario.internal.os.ControlGroups;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.os.Io;
import io.perfscenario.internal.plan.CountedCalls;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.protocol.Assignment;
import io.perfscenario.internal.protocol.CountRequest;
import io.perfscenario.internal.protocol.Jvm;
import io.perfscenario.internal.protocol.WorkSample;
import io.perfscenario.internal.protocol.Worker;
import io.perfscenario.internal.reach.Changes;
import io.perfscenario.internal.stats.CallCounts;
import io.perfscenario.internal.stats.ForkSample;
import io.perfscenario.internal.stats.Run;
import io.perfscenario.internal.stats.Span;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs one scenario in fresh JVMs. */
public final class ForkLauncher implements AutoCloseable {
    private static final double NOTABLE_BACKGROUND_CPU = 0.25;
    private static final List<String> PROFILING_FLAGS = List.of(
            "-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints", "-XX:FlightRecorderOptions=stackdepth=512");

    /** Set-up may take as much as the test's JVM, where it runs when there is one build. */
    private static final List<String> SET_UP_HEAP =
            List.of("-Xmx" + (Runtime.getRuntime().maxMemory() >> 20) + "m");

    private final Assignment assignment;
    private final JvmArguments arguments;
    private final boolean setsUpEachBuild;
    private final List<String> setUpFlags;
    private final SetUpJvms setUps = new SetUpJvms(this::startSetUp);
    private final Duration timeout;
    private final boolean canSuspend = ForkSuspender.isAvailable();
    private final Set<Side> unchecked = new HashSet<>();
    private final long freeMemory = ControlGroups.ofThisProcess().freeMemory().orElse(Long.MAX_VALUE);
    private boolean shortOfMemory;
    private boolean oneAtATime;
    private boolean gainsFromPauses;

    /** With {@code setsUpEachBuild}, each build's {@code @BeforeScenario} runs in a JVM of its own. */
    public ForkLauncher(Assignment assignment, JvmArguments arguments, Duration timeout, boolean setsUpEachBuild) {
        this(assignment, arguments, timeout, setsUpEachBuild, List.of());
    }

    private ForkLauncher(
            Assignment assignment,
            JvmArguments arguments,
            Duration timeout,
            boolean setsUpEachBuild,
            List<String> setUpFlags) {
        this.setUpFlags = setUpFlags;
        this.assignment = assignment;
        this.arguments = arguments;
        this.setsUpEachBuild = setsUpEachBuild;
        this.timeout = timeout;
    }

    /** For the same scenario, with set-up JVMs of their own that start with these flags. */
    public ForkLauncher withSetUpFlags(List<String> flags) {
        return new ForkLauncher(assignment, arguments, timeout, setsUpEachBuild, flags);
    }

    /** Removes what the forks of a build that was killed outright have left behind. */
    public static void sweep() {
        ForkFolders.sweep();
    }

    /** Measures in the test's own JVM, in place of a fork. */
    public static TimedFork inThisJvm(Worker worker, Schedule schedule) {
        Turns turns = new Turns(List.of(worker), schedule, new Random(), System::nanoTime);
        turns.warmUp();
        ForkSample sample = turns.measure(Isolation.NONE).get(0);
        return turns.gainsFromPauses(0, Isolation.NONE)
                ? inThisJvm(worker, schedule.withoutPauses())
                : new TimedFork(sample, Jvm.current(), Map.of(), false);
    }

    /** Whether sides no longer take turns, because one works in the background and this system cannot suspend it. */
    public boolean runsOneAtATime() {
        return oneAtATime;
    }

    /** Whether sides no longer take turns, with each other or with the probe, because one gained from its pauses. */
    public boolean runsWithoutPauses() {
        return gainsFromPauses;
    }

    /** Whether sides do not take turns, nor touch their heaps in advance, because the container would kill them. */
    public boolean isShortOfMemory() {
        return shortOfMemory;
    }

    /** Has the next round find out whether any of these sides gains from its pauses. */
    public void checkPausesOf(List<Side> sides) {
        unchecked.addAll(sides);
    }

    /** Measures one fork of each side. */
    public Map<Side, TimedFork> round(List<Side> sides, Schedule schedule, boolean logsClasses) {
        checkMemoryFor(sides);
        if (!oneAtATime && !gainsFromPauses && !shortOfMemory) {
            Map<Side, TimedFork> round = withSetUp(sides, () -> together(sides, schedule, logsClasses));
            oneAtATime = !canSuspend
                    && sides.size() > 1
                    && round.values().stream().anyMatch(ForkLauncher::worksInBackground);
            if (!oneAtATime && !gainsFromPauses) {
                return round;
            }
        }
        Map<Side, TimedFork> alone = new HashMap<>();
        for (Side side : shuffled(sides)) {
            Schedule alike = schedule.following(CallCounts.ifGrowing(
                    alone.values().stream().map(TimedFork::sample).toList()));
            Schedule own = gainsFromPauses ? alike.withoutPauses() : alike;
            alone.putAll(withSetUp(List.of(side), () -> together(List.of(side), own, logsClasses)));
        }
        return alone;
    }

    private void checkMemoryFor(List<Side> sides) {
        long needed = sides.stream()
                .mapToLong(side ->
                        arguments.footprint(side.jvmArgs()) + (setsUpEachBuild ? arguments.footprint(SET_UP_HEAP) : 0))
                .sum();
        shortOfMemory |= needed > freeMemory;
    }

    private static boolean worksInBackground(TimedFork fork) {
        List<Run> runs = fork.sample().runs();
        return runs.stream()
                        .mapToLong(run -> run.processCpuNanos() - run.threadCpuNanos())
                        .sum()
                > NOTABLE_BACKGROUND_CPU * runs.stream().mapToLong(Run::nanos).sum();
    }

    private Map<Side, TimedFork> together(List<Side> sides, Schedule schedule, boolean logsClasses) {
        List<Side> order = shuffled(sides);
        List<Fork> forks = new ArrayList<>();
        try {
            order.forEach(side -> forks.add(start(side, List.of(), logsClasses)));
            for (int i = 0; i < forks.size(); i++) {
                forks.get(i).assign(assignment(order.get(i), schedule.workload(), Assignment.Job.MEASURE));
            }
            List<Jvm> jvms = forks.stream().map(Fork::awaitReady).toList();
            Turns turns = new Turns(forks, schedule, new Random(), System::nanoTime);
            turns.warmUp();
            List<ForkSample> samples = measure(turns, order, forks);
            forks.forEach(Fork::finish);
            Map<Side, TimedFork> measured = new HashMap<>();
            for (int i = 0; i < forks.size(); i++) {
                Side side = order.get(i);
                measured.put(
                        side,
                        new TimedFork(
                                samples.get(i), jvms.get(i), loaded(forks.get(i), side), setUps.startedProcess(side)));
            }
            return measured;
        } finally {
            forks.forEach(Fork::close);
        }
    }

    private List<ForkSample> measure(Turns turns, List<Side> sides, List<Fork> forks) {
        List<List<ProcessHandle>> processes = IntStream.range(0, forks.size())
                .mapToObj(i -> Stream.concat(
                                Stream.of(forks.get(i).process().handle()), setUps.process(sides.get(i)).stream())
                        .toList())
                .toList();
        try (Isolation isolation = canSuspend && forks.size() > 1 ? new ForkSuspender(processes) : Isolation.NONE) {
            List<ForkSample> samples = turns.measure(isolation);
            for (int i = 0; i < sides.size(); i++) {
                gainsFromPauses |= unchecked.remove(sides.get(i))
                        && !gainsFromPauses
                        && ClockUse.isPossible(loaded(forks.get(i), sides.get(i)))
                        && turns.gainsFromPauses(i, isolation);
            }
            return samples;
        }
    }

    private Map<Path, List<String>> loaded(Fork fork, Side side) {
        return ClassLog.read(
                Stream.concat(Stream.of(fork.process().classLog()), setUps.classLog(side).stream())
                        .toList(),
                side.build().classPath());
    }

    /** Reads a flight recording, given when its measured runs took place. */
    public interface RecordingReader<T> {
        T read(Path recording, List<Span> runs) throws IOException;
    }

    /** Runs one fork of a side under the flight recorder. The recording is gone when this returns. */
    public <T> T profile(Side side, Schedule schedule, RecordingReader<T> reader) {
        return withSetUp(List.of(side), () -> {
            try (Fork fork = start(side, PROFILING_FLAGS, false)) {
                fork.assign(assignment(side, schedule.workload(), Assignment.Job.PROFILE));
                fork.awaitReady();

                Turns turns = new Turns(List.of(fork), schedule, new Random(), System::nanoTime);
                turns.warmUp();
                turns.measure(Isolation.NONE);
                fork.finish();
                return reader.read(fork.process().recording(), turns.measuredSpans());
            }
        });
    }

    /** Runs one fork of a side with its classes rewritten. The fork and its folder are gone when this returns. */
    public <T> T untimed(Side side, Workload workload, Rewriting rewriting, UntimedFork.Task<T> task) {
        return untimed(side, workload, rewriting, false, task);
    }

    /** Runs one untimed fork of a side, until it meets a change or has made the schedule's calls. */
    public WatchedFork.Outcome watch(Side side, Changes changes, Schedule schedule) {
        Path folder = Io.get(ForkFolders::create);
        try {
            return new WatchedFork(changes, folder).run(this, side, schedule, setsUpEachBuild);
        } finally {
            Folders.delete(folder);
        }
    }

    /** Counts one fork of each side. Unless the request gives the calls, all make those that the first chooses. */
    public List<CountedFork> count(List<Side> sides, Workload workload, CountRequest request) {
        List<CountedFork> counted = new ArrayList<>();
        for (Side side : sides) {
            Optional<CountedCalls> calls = request.calls()
                    .or(() -> counted.stream()
                            .findFirst()
                            .map(first -> first.count().calls()));
            counted.add(count(side, workload, new CountRequest(request.patterns(), calls, request.iterations())));
        }
        return counted;
    }

    /** Measures one fork of each side. */
    public TimedRound time(Round round) {
        checkMemoryFor(round.sides());
        unchecked.addAll(round.checksPauses());
        gainsFromPauses = false;
        Map<Side, TimedFork> forks = new HashMap<>();
        boolean together = round.arrangement() == Arrangement.TURNS && !shortOfMemory;
        Schedule schedule = round.arrangement() == Arrangement.WITHOUT_PAUSES
                ? round.schedule().withoutPauses()
                : round.schedule();
        for (List<Side> group : together
                ? List.of(round.sides())
                : shuffled(round.sides()).stream().map(List::of).toList()) {
            Schedule alike = schedule.following(CallCounts.ifGrowing(
                    forks.values().stream().map(TimedFork::sample).toList()));
            forks.putAll(withSetUp(group, () -> together(group, alike, round.logsClasses())));
        }
        boolean disturbs = together
                && !canSuspend
                && forks.size() > 1
                && forks.values().stream().anyMatch(ForkLauncher::worksInBackground);
        Arrangement needed = gainsFromPauses
                ? Arrangement.WITHOUT_PAUSES
                : disturbs ? Arrangement.ONE_AT_A_TIME : round.arrangement();
        return new TimedRound(forks, needed, shortOfMemory);
    }

    private CountedFork count(Side side, Workload workload, CountRequest request) {
        return untimed(side, workload, CountingRewriter.rewriting(), true, fork -> {
            request.write(fork.folder());
            Jvm jvm = fork.start();
            fork.finish();
            return new CountedFork(
                    WorkSample.read(fork.folder(), workload.opsPerCall()),
                    jvm,
                    loaded(fork.started(), side),
                    setUps.startedProcess(side));
        });
    }

    private <T> T untimed(
            Side side, Workload workload, Rewriting rewriting, boolean logsClasses, UntimedFork.Task<T> task) {
        return withSetUp(List.of(side), () -> {
            Assignment untimed = assignment(side, workload, Assignment.Job.MEASURE);
            try (UntimedFork fork = new UntimedFork(rewriting, untimed, flags -> start(side, flags, logsClasses))) {
                return task.with(fork);
            }
        });
    }

    private <T> T withSetUp(List<Side> sides, Io<T> forks) {
        checkMemoryFor(sides);
        setUps.startFor(setsUpEachBuild ? shuffled(sides) : List.of());
        T outcome = Io.get(forks);
        setUps.finishServers();
        return outcome;
    }

    private Fork startSetUp(Side side) {
        Side plain = new Side(side.label(), side.isReference(), side.environment(), SET_UP_HEAP, Map.of());
        Fork fork = start(plain, setUpFlags, true);
        try {
            fork.assign(assignment(plain, Workload.PLAIN, Assignment.Job.SET_UP));
        } catch (SideFailure failure) {
            fork.close();
            throw failure;
        }
        return fork;
    }

    private Assignment assignment(Side side, Workload workload, Assignment.Job job) {
        Map<String, String> overrides = new HashMap<>(side.environment().movedPaths());
        overrides.putAll(setUps.properties(side));
        overrides.putAll(side.properties());
        return assignment.with(side.environment().testId().orElse(assignment.uniqueId()), overrides, workload, job);
    }

    @Override
    public void close() {
        setUps.close();
    }

    /** The flags come last, so that they hold, and so that an agent among them sees what other agents have changed. */
    private Fork start(Side side, List<String> flags, boolean logsClasses) {
        List<String> jvmArgs = new ArrayList<>(arguments.with(side.jvmArgs()));
        if (shortOfMemory) {
            jvmArgs.add("-XX:-AlwaysPreTouch");
        }
        jvmArgs.addAll(flags);
        return new Fork(
                side,
                ForkProcess.start(side.build(), jvmArgs, side.environment().workingFolder(), logsClasses),
                timeout);
    }

    /** Even the order in which JVMs start must favour no side. */
    private static List<Side> shuffled(List<Side> sides) {
        List<Side> order = new ArrayList<>(sides);
        Collections.shuffle(order);
        return order;
    }
}
