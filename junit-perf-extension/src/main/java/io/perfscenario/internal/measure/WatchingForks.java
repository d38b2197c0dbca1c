package io.perfscenario.internal.measure;

import io.perfscenario.internal.measure.ForkLifeCycle.Launch;
import io.perfscenario.internal.os.Io;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Sharing;
import io.perfscenario.internal.protocol.Assignment;
import io.perfscenario.internal.protocol.WireFiles;
import io.perfscenario.internal.reach.Changes;
import io.perfscenario.internal.result.Difference;
import io.perfscenario.internal.stats.Run;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Finds out which changes a scenario meets. */
public record WatchingForks(ForkLauncher launcher, Sharing sharing) {
    /**
     * Runs one untimed fork of a side, until it meets a change or has made the schedule's calls. Its set-up JVM is
     * watched too, up to the end of its clean-up, and so serves no other fork.
     */
    public WatchedFork watch(Side side, Changes changes, Schedule schedule, Optional<Integer> slot) {
        List<Side> sides = List.of(side.inPlace());
        return launcher.use(
                        launcher.key(slot, sides, changes), sides, group -> watchIn(group, sides, changes, schedule))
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
            launcher.lifeCycle().run(sides, group, launch, watched, forks -> {
                if (changes.isMet(log)) {
                    group.metInSetUp().putIfAbsent(sharing.setUp(), changes.met(log));
                }
                for (Run run : Measurement.runsUntil(() -> metBefore || isMet.getAsBoolean(), forks.get(0), schedule)) {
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
}
