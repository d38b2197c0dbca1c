package io.perfscenario.internal.measure;

import io.perfscenario.internal.measure.ForkLifeCycle.Launch;
import io.perfscenario.internal.os.Io;
import io.perfscenario.internal.plan.Sharing;
import io.perfscenario.internal.protocol.Assignment;
import io.perfscenario.internal.protocol.Jvm;
import io.perfscenario.internal.protocol.Worker;
import io.perfscenario.internal.stats.CallCounts;
import io.perfscenario.internal.stats.ForkSample;
import io.perfscenario.internal.stats.Run;
import io.perfscenario.internal.stats.Span;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Times a scenario's calls, with or without a profile. */
public record TimingForks(ForkLauncher launcher, Sharing sharing) {
    private static final double NOTABLE_BACKGROUND_CPU = 0.25;
    private static final List<String> PROFILING_FLAGS = List.of(
            "-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints", "-XX:FlightRecorderOptions=stackdepth=512");

    /** Measures in the test's own JVM, in place of a fork. */
    public static TimedFork inThisJvm(Worker worker, Schedule schedule) {
        Measurement measurement = new Measurement(List.of(worker), schedule);
        measurement.warmUp();
        ForkSample sample = measurement.measure(Isolation.NONE).get(0);
        return measurement.gainsFromPauses(0, Isolation.NONE)
                ? inThisJvm(worker, schedule.withoutPauses())
                : new TimedFork(sample, Jvm.current(), Map.of(), false);
    }

    /** Measures one fork of each side. */
    public TimedRound time(Round round, Optional<Integer> slot) {
        boolean shortOfMemory = launcher.lifeCycle().lacksMemoryFor(round.sides());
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
                    launcher.key(atOnce == order.size() ? slot : Optional.empty(), round.sides(), sharing.framework());
            all = launcher.use(
                    key, sides, group -> launcher.run(sides, group, launch, forks -> takeTurns(group, round, before)));
        }
        return all;
    }

    /** Times the forks that live together, and adds them to those of the round that came before. */
    private Io<TimedRound> takeTurns(ForkGroup group, Round round, TimedRound before) {
        List<Fork> forks = group.forks();
        Schedule schedule = round.schedule()
                .following(CallCounts.ifGrowing(
                        before.forks().values().stream().map(TimedFork::sample).toList()));
        Measurement measurement = new Measurement(
                forks, round.arrangement() == Arrangement.WITHOUT_PAUSES ? schedule.withoutPauses() : schedule);
        if (group.mayBeKept() && group.isDear()) {
            group.keep();
            measurement.allowLongWarmup();
        }
        measurement.warmUp();
        boolean suspends = forks.size() > 1 && ForkSuspender.isAvailable();
        try (Isolation isolation = suspends
                ? new ForkSuspender(forks.stream().map(launcher::handles).toList())
                : Isolation.NONE) {
            List<ForkSample> samples = measurement.measure(isolation);
            boolean disturbed =
                    forks.size() > 1 && !suspends && samples.stream().anyMatch(TimingForks::worksInBackground);
            boolean gains = before.needed() == Arrangement.WITHOUT_PAUSES
                    || IntStream.range(0, forks.size())
                            .anyMatch(i ->
                                    round.checksPauses().contains(forks.get(i).side())
                                            && ClockUse.isPossible(launcher.loaded(forks.get(i)))
                                            && measurement.gainsFromPauses(i, isolation));
            Arrangement needed =
                    gains ? Arrangement.WITHOUT_PAUSES : disturbed ? Arrangement.ONE_AT_A_TIME : before.needed();
            return () -> {
                Map<Side, TimedFork> timed = new HashMap<>(before.forks());
                for (int i = 0; i < forks.size(); i++) {
                    Fork fork = forks.get(i);
                    timed.put(
                            fork.side(),
                            new TimedFork(
                                    samples.get(i), fork.jvm(), launcher.loaded(fork), launcher.startedProcess(fork)));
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

    /** Reads a flight recording, given when its measured runs took place. */
    public interface RecordingReader<T> {
        T read(Path recording, List<Span> runs) throws IOException;
    }

    /** Runs one fork of a side under the flight recorder. The recording is gone when this returns. */
    public <T> T profile(Side side, Schedule schedule, RecordingReader<T> reader) {
        Launch launch = new Launch(Assignment.Job.PROFILE, schedule.workload(), PROFILING_FLAGS, false, false);
        List<Side> sides = List.of(side);
        return launcher.use(
                Optional.empty(),
                sides,
                group -> launcher.run(sides, group, launch, forks -> {
                    Measurement measurement = new Measurement(forks, schedule);
                    measurement.warmUp();
                    measurement.measure(Isolation.NONE);
                    return () -> reader.read(forks.get(0).process().recording(), measurement.measuredSpans());
                }));
    }
}
