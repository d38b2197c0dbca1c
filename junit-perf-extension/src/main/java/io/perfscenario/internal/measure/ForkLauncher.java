package io.perfscenario.internal.measure;

import io.perfscenario.internal.measure.ForkLifeCycle.Launch;
import io.perfscenario.internal.os.ControlGroups;
import io.perfscenario.internal.os.Io;
import io.perfscenario.internal.plan.CountedCalls;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Sharing;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.protocol.Assignment;
import io.perfscenario.internal.protocol.CountRequest;
import io.perfscenario.internal.protocol.Jvm;
import io.perfscenario.internal.protocol.WireFiles;
import io.perfscenario.internal.protocol.WorkSample;
import io.perfscenario.internal.protocol.Worker;
import io.perfscenario.internal.reach.Changes;
import io.perfscenario.internal.result.Difference;
import io.perfscenario.internal.stats.CallCounts;
import io.perfscenario.internal.stats.ForkSample;
import io.perfscenario.internal.stats.Run;
import io.perfscenario.internal.stats.Span;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs one scenario in other JVMs. A step with a slot may take the forks that an earlier scenario left in that slot, and
 * leave its own there.
 */
public final class ForkLauncher implements AutoCloseable {
    private static final double NOTABLE_BACKGROUND_CPU = 0.25;
    private static final List<String> PROFILING_FLAGS = List.of(
            "-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints", "-XX:FlightRecorderOptions=stackdepth=512");

    private final ForkLifeCycle lifeCycle;
    private final SetUpJvms setUps = new SetUpJvms();

    private final KeptForks kept;
    private final Sharing sharing;

    /** With {@code setsUpEachBuild}, each build's {@code @BeforeScenario} runs in a JVM of its own. */
    public ForkLauncher(
            Assignment assignment,
            JvmArguments arguments,
            Duration timeout,
            boolean setsUpEachBuild,
            KeptForks kept,
            Sharing sharing) {
        long freeMemory = ControlGroups.ofThisProcess().freeMemory().orElse(Long.MAX_VALUE);
        lifeCycle = new ForkLifeCycle(assignment, arguments, timeout, setsUpEachBuild, freeMemory);
        this.kept = kept;
        this.sharing = sharing;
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
    public WatchedFork watch(Side side, Changes changes, Schedule schedule, Optional<Integer> slot) {
        List<Side> sides = List.of(side.inPlace());
        return use(key(slot, sides, changes), sides, group -> watchIn(group, sides, changes, schedule))
                .orElseGet(() -> watch(side, changes, schedule, slot));
    }

    /**
     * What changed code has made may be cached. So a fork that has met a change can show that a later scenario meets
     * one too, and never that it meets none: the result is then empty, and the fork ends.
     */
    private Optional<WatchedFork> watchIn(ForkGroup group, List<Side> sides, Changes changes, Schedule schedule) {
        Path log = group.agent().folder();
        boolean metBefore = changes.isMet(log) || !group.metInSetUp().isEmpty();
        if (group.isReused()) {
            WireFiles.clear(log);
        }
        List<String> flags =
                group.isReused() ? List.of() : Io.get(() -> group.agent().installWatching(changes));
        Launch launch = new Launch(Assignment.Job.WATCH, schedule.workload(), flags, false, false);
        Set<Metric> counted = new HashSet<>();
        BooleanSupplier isMet = () -> changes.isMet(log) || group.metInSetUp().containsKey(sharing.setUp());
        try (SetUpJvms watched = new SetUpJvms()) {
            lifeCycle.run(sides, group, launch, watched, forks -> {
                if (changes.isMet(log)) {
                    group.metInSetUp().putIfAbsent(sharing.setUp(), changes.met(log));
                }
                for (Run run : Turns.runsUntil(() -> metBefore || isMet.getAsBoolean(), forks.get(0), schedule)) {
                    run.counters().keySet().forEach(name -> counted.add(Metric.counter(name)));
                }
                if (isMet.getAsBoolean() ? group.isDear() : !metBefore) {
                    group.keep();
                }
                return () -> counted;
            });
        }
        List<Difference> met = Stream.concat(
                        group.metInSetUp().getOrDefault(sharing.setUp(), List.of()).stream(), changes.met(log).stream())
                .distinct()
                .sorted(Comparator.comparing(Difference::kind))
                .toList();
        return metBefore && !isMet.getAsBoolean()
                ? Optional.empty()
                : Optional.of(new WatchedFork(met, counted, WireFiles.hasMainCode(log)));
    }

    private Optional<Object> key(Optional<Integer> slot, List<Side> sides, Object job) {
        return slot.map(number -> List.of(number, job, lifeCycle.conditionsOf(sides)));
    }

    private <T> T use(Optional<Object> key, List<Side> sides, Function<ForkGroup, T> work) {
        return kept.use(key, lifeCycle.footprint(sides), work);
    }

    /**
     * Counts one fork of each side, as many at once as cores and memory allow. Unless the request gives the calls, all
     * make those that the first chooses.
     */
    public List<CountedFork> count(List<Side> sides, Workload workload, CountRequest request, Optional<Integer> slot) {
        List<CountedFork> counted = new ArrayList<>();
        int most = Runtime.getRuntime().availableProcessors();
        while (counted.size() < sides.size()) {
            List<Side> some = sides.subList(counted.size(), Math.min(sides.size(), counted.size() + most));
            while (some.size() > 1 && lifeCycle.lacksMemoryFor(some)) {
                some = some.subList(0, some.size() - 1);
            }
            CountRequest same = counted.isEmpty()
                    ? request
                    : request.orCalls(counted.get(0).sample().calls());
            try {
                counted.addAll(
                        countTogether(some, workload, same, some.size() == sides.size() ? slot : Optional.empty()));
            } catch (SideFailure failure) {
                if (some.size() == 1 || !FailureHints.isTaken(failure.thrown())) {
                    throw failure;
                }
                // A scenario that is only counted need not be able to run beside itself.
                most = 1;
            }
        }
        return counted;
    }

    private List<CountedFork> countTogether(
            List<Side> sides, Workload workload, CountRequest request, Optional<Integer> slot) {
        return use(key(slot, sides, request.patterns()), sides, group -> {
            List<String> flags =
                    group.isReused() ? List.of() : Io.get(() -> group.agent().installCounting(request));
            Launch launch = new Launch(Assignment.Job.COUNT, workload, flags, true, false);
            group.keep();
            return lifeCycle.run(sides, group, launch, setUps, forks -> countAtOnce(forks, request, group.isReused()));
        });
    }

    private Io<List<CountedFork>> countAtOnce(List<Fork> forks, CountRequest request, boolean reused) {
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
                        setUps.startedProcess(fork.side()),
                        reused))
                .toList();
    }

    /** Measures one fork of each side. */
    public TimedRound time(Round round, Optional<Integer> slot) {
        boolean shortOfMemory = lifeCycle.lacksMemoryFor(round.sides());
        Launch launch = new Launch(
                Assignment.Job.TIME, round.schedule().workload(), List.of(), round.logsClasses(), shortOfMemory);
        // Even the order in which JVMs start must favour no side.
        List<Side> order = new ArrayList<>(round.sides());
        Collections.shuffle(order);
        int atOnce = round.arrangement() == Arrangement.TURNS && !shortOfMemory ? order.size() : 1;
        TimedRound all = new TimedRound(Map.of(), round.arrangement(), shortOfMemory, false);
        for (int first = 0; first < order.size(); first += atOnce) {
            TimedRound before = all;
            List<Side> sides = order.subList(first, first + atOnce);
            Optional<Object> key =
                    key(atOnce == order.size() ? slot : Optional.empty(), round.sides(), sharing.framework());
            all = use(
                    key,
                    sides,
                    group -> lifeCycle.run(sides, group, launch, setUps, forks -> takeTurns(group, round, before)));
        }
        return all;
    }

    /** Times the forks that live together, and adds them to those of the round that came before. */
    private Io<TimedRound> takeTurns(ForkGroup group, Round round, TimedRound before) {
        List<Fork> forks = group.forks();
        Schedule schedule = round.schedule()
                .following(CallCounts.ifGrowing(
                        before.forks().values().stream().map(TimedFork::sample).toList()));
        Turns turns = new Turns(
                forks, round.arrangement() == Arrangement.WITHOUT_PAUSES ? schedule.withoutPauses() : schedule);
        if (group.mayBeKept() && group.isDear()) {
            group.keep();
            turns.allowLongWarmup();
        }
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
                return new TimedRound(timed, needed, before.shortOfMemory(), group.isReused());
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
        List<Side> sides = List.of(side);
        return use(
                Optional.empty(),
                sides,
                group -> lifeCycle.run(sides, group, launch, setUps, forks -> {
                    Turns turns = new Turns(forks, schedule);
                    turns.warmUp();
                    turns.measure(Isolation.NONE);
                    return () -> reader.read(forks.get(0).process().recording(), turns.measuredSpans());
                }));
    }

    @Override
    public void close() {
        setUps.close();
    }
}
