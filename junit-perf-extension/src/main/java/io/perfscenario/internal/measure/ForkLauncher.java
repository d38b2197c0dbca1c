package io.perfscenario.internal.measure;

import io.perfscenario.internal.measure.ForkLifeCycle.Launch;
import io.perfscenario.internal.os.ControlGroups;
import io.perfscenario.internal.os.Io;
import io.perfscenario.internal.plan.CountedCalls;
import io.perfscenario.internal.plan.Metric;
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
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** Runs one scenario in fresh JVMs. Between its calls, it keeps only the set-up JVMs. */
public final class ForkLauncher implements AutoCloseable {
    private static final double NOTABLE_BACKGROUND_CPU = 0.25;
    private static final List<String> PROFILING_FLAGS = List.of(
            "-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints", "-XX:FlightRecorderOptions=stackdepth=512");

    private final ForkLifeCycle lifeCycle;
    private final SetUpJvms setUps = new SetUpJvms();

    /** With {@code setsUpEachBuild}, each build's {@code @BeforeScenario} runs in a JVM of its own. */
    public ForkLauncher(Assignment assignment, JvmArguments arguments, Duration timeout, boolean setsUpEachBuild) {
        long freeMemory = ControlGroups.ofThisProcess().freeMemory().orElse(Long.MAX_VALUE);
        lifeCycle = new ForkLifeCycle(assignment, arguments, timeout, setsUpEachBuild, freeMemory);
    }

    /** Removes what the forks of a build that was killed outright have left behind. */
    public static void sweep() {
        ForkFolders.sweep();
    }

    /** Measures in the test's own JVM, in place of a fork. */
    public static TimedFork inThisJvm(Worker worker, Schedule schedule) {
        Turns turns = new Turns(List.of(worker), schedule);
        turns.warmUp();
        ForkSample sample = turns.measure(Isolation.NONE).get(0);
        return turns.gainsFromPauses(0, Isolation.NONE)
                ? inThisJvm(worker, schedule.withoutPauses())
                : new TimedFork(sample, Jvm.current(), Map.of(), false);
    }

    /**
     * Runs one untimed fork of a side, until it meets a change or has made the schedule's calls. Its set-up JVM is
     * watched too, up to the end of its clean-up, and so serves no other fork.
     */
    public WatchedFork watch(Side side, Changes changes, Schedule schedule) {
        try (Rewriting agent = new Rewriting()) {
            Launch launch = new Launch(
                    Assignment.Job.WATCH,
                    schedule.workload(),
                    Io.get(() -> agent.installWatching(changes)),
                    false,
                    false);
            Set<Metric> counted = new HashSet<>();
            try (SetUpJvms watched = new SetUpJvms()) {
                lifeCycle.run(List.of(side.inPlace()), launch, watched, forks -> {
                    for (Run run : Turns.runsUntil(() -> changes.isMet(agent.folder()), forks.get(0), schedule)) {
                        run.counters().keySet().forEach(name -> counted.add(Metric.counter(name)));
                    }
                    return () -> counted;
                });
            }
            return new WatchedFork(changes.met(agent.folder()), counted);
        }
    }

    /**
     * Counts one fork of each side, as many at once as cores and memory allow. Unless the request gives the calls, all
     * make those that the first chooses.
     */
    public List<CountedFork> count(List<Side> sides, Workload workload, CountRequest request) {
        try (Rewriting agent = new Rewriting()) {
            Launch launch = new Launch(
                    Assignment.Job.COUNT, workload, Io.get(() -> agent.installCounting(request)), true, false);
            List<CountedFork> counted = new ArrayList<>();
            int most = Runtime.getRuntime().availableProcessors();
            while (counted.size() < sides.size()) {
                List<Side> group = sides.subList(counted.size(), Math.min(sides.size(), counted.size() + most));
                while (group.size() > 1 && lifeCycle.lacksMemoryFor(group)) {
                    group = group.subList(0, group.size() - 1);
                }
                CountRequest same = counted.isEmpty()
                        ? request
                        : request.orCalls(counted.get(0).sample().calls());
                try {
                    counted.addAll(lifeCycle.run(group, launch, setUps, forks -> countAtOnce(forks, same)));
                } catch (SideFailure failure) {
                    if (group.size() == 1 || !FailureHints.isTaken(failure.thrown())) {
                        throw failure;
                    }
                    // A scenario that is only counted need not be able to run beside itself.
                    most = 1;
                }
            }
            return counted;
        }
    }

    private Io<List<CountedFork>> countAtOnce(List<Fork> forks, CountRequest request) {
        Fork first = forks.get(0).tell(request);
        CountRequest same = request.calls().isPresent() ? request : request.orCalls(first.answer(CountedCalls.class));
        forks.stream().skip(1).forEach(fork -> fork.tell(same));
        Map<Fork, WorkSample> counts = new HashMap<>();
        for (Fork fork : forks) {
            counts.put(fork, fork.answer(WorkSample.class));
            fork.process().noteChildren();
        }
        return () -> forks.stream()
                .map(fork -> new CountedFork(
                        Objects.requireNonNull(counts.get(fork)),
                        fork.jvm(),
                        loaded(fork),
                        setUps.startedProcess(fork.side())))
                .toList();
    }

    /** Measures one fork of each side. */
    public TimedRound time(Round round) {
        boolean shortOfMemory = lifeCycle.lacksMemoryFor(round.sides());
        Launch launch = new Launch(
                Assignment.Job.TIME, round.schedule().workload(), List.of(), round.logsClasses(), shortOfMemory);
        // Even the order in which JVMs start must favour no side.
        List<Side> order = new ArrayList<>(round.sides());
        Collections.shuffle(order);
        int atOnce = round.arrangement() == Arrangement.TURNS && !shortOfMemory ? order.size() : 1;
        TimedRound all = new TimedRound(Map.of(), round.arrangement(), shortOfMemory);
        for (int first = 0; first < order.size(); first += atOnce) {
            TimedRound before = all;
            all = lifeCycle.run(
                    order.subList(first, first + atOnce), launch, setUps, forks -> takeTurns(forks, round, before));
        }
        return all;
    }

    /** Times the forks that live together, and adds them to those of the round that came before. */
    private Io<TimedRound> takeTurns(List<Fork> forks, Round round, TimedRound before) {
        Schedule schedule = round.schedule()
                .following(CallCounts.ifGrowing(
                        before.forks().values().stream().map(TimedFork::sample).toList()));
        Turns turns = new Turns(
                forks, round.arrangement() == Arrangement.WITHOUT_PAUSES ? schedule.withoutPauses() : schedule);
        turns.warmUp();
        boolean suspends = forks.size() > 1 && ForkSuspender.isAvailable();
        try (Isolation isolation =
                suspends ? new ForkSuspender(forks.stream().map(this::handles).toList()) : Isolation.NONE) {
            List<ForkSample> samples = turns.measure(isolation);
            boolean disturbed =
                    forks.size() > 1 && !suspends && samples.stream().anyMatch(ForkLauncher::worksInBackground);
            boolean gains = before.needed() == Arrangement.WITHOUT_PAUSES
                    || IntStream.range(0, forks.size())
                            .anyMatch(i ->
                                    round.checksPauses().contains(forks.get(i).side())
                                            && ClockUse.isPossible(loaded(forks.get(i)))
                                            && turns.gainsFromPauses(i, isolation));
            Arrangement needed =
                    gains ? Arrangement.WITHOUT_PAUSES : disturbed ? Arrangement.ONE_AT_A_TIME : before.needed();
            return () -> {
                Map<Side, TimedFork> timed = new HashMap<>(before.forks());
                for (int i = 0; i < forks.size(); i++) {
                    Fork fork = forks.get(i);
                    timed.put(
                            fork.side(),
                            new TimedFork(
                                    samples.get(i), fork.jvm(), loaded(fork), setUps.startedProcess(fork.side())));
                }
                return new TimedRound(timed, needed, before.shortOfMemory());
            };
        }
    }

    private static boolean worksInBackground(ForkSample fork) {
        long background = fork.runs().stream()
                .mapToLong(run -> run.processCpuNanos() - run.threadCpuNanos())
                .sum();
        return background
                > NOTABLE_BACKGROUND_CPU
                        * fork.runs().stream().mapToLong(Run::nanos).sum();
    }

    private List<ProcessHandle> handles(Fork fork) {
        return setUps.processesOf(fork).map(ForkProcess::handle).toList();
    }

    private Map<Path, List<String>> loaded(Fork fork) {
        return ClassLog.read(
                setUps.processesOf(fork).map(ForkProcess::classLog).toList(),
                fork.side().build().classPath(),
                fork.side()::located);
    }

    /** Reads a flight recording, given when its measured runs took place. */
    public interface RecordingReader<T> {
        T read(Path recording, List<Span> runs) throws IOException;
    }

    /** Runs one fork of a side under the flight recorder. The recording is gone when this returns. */
    public <T> T profile(Side side, Schedule schedule, RecordingReader<T> reader) {
        Launch launch = new Launch(Assignment.Job.PROFILE, schedule.workload(), PROFILING_FLAGS, false, false);
        return lifeCycle.run(List.of(side), launch, setUps, forks -> {
            Turns turns = new Turns(forks, schedule);
            turns.warmUp();
            turns.measure(Isolation.NONE);
            return () -> reader.read(forks.get(0).process().recording(), turns.measuredSpans());
        });
    }

    @Override
    public void close() {
        setUps.close();
    }
}
