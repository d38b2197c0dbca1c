package io.perfscenario.internal.run;

import io.perfscenario.internal.measure.Forks;
import io.perfscenario.internal.measure.Pace;
import io.perfscenario.internal.measure.SideFailure;
import io.perfscenario.internal.model.Baseline;
import io.perfscenario.internal.model.Cause;
import io.perfscenario.internal.model.Check;
import io.perfscenario.internal.model.Counts;
import io.perfscenario.internal.model.Limit;
import io.perfscenario.internal.model.Measure;
import io.perfscenario.internal.model.Plan;
import io.perfscenario.internal.model.Profile;
import io.perfscenario.internal.model.Settings;
import io.perfscenario.internal.profile.Causes;
import io.perfscenario.internal.profile.Recordings;
import io.perfscenario.internal.stats.Evidence;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Profiles in extra forks, which count towards no verdict. If that fails, there is only a note. */
final class Profiler {
    private static final int REPEATS = 8;

    private final Scenario scenario;
    private final Forks forks;
    private final Trial trial;
    private final List<String> notes;

    Profiler(Scenario scenario, Forks forks, Trial trial, List<String> notes) {
        this.scenario = scenario;
        this.forks = forks;
        this.trial = trial;
        this.notes = notes;
    }

    /** A profile to keep in a baseline. Someone who has fixed every count gets no extra calls unless they ask. */
    Optional<Profile> forBaseline(int variant) {
        boolean wanted = scenario.settings().profile() == Settings.Profiling.ALWAYS
                || (scenario.settings().profile() == Settings.Profiling.REGRESSED
                        && !scenario.plan().counts().areAllGiven());
        return wanted ? profile(trial.lineup().now().get(variant)) : Optional.empty();
    }

    /** What explains the worst check. */
    Optional<Cause> cause(List<Check> checks) {
        Optional<Check> worst = checks.stream().findFirst();
        boolean regressed =
                worst.filter(check -> check.status() == Check.Status.BROKEN).isPresent();
        Settings.Profiling when = scenario.settings().profile();
        if (when == Settings.Profiling.NEVER || (when == Settings.Profiling.REGRESSED && !regressed)) {
            return Optional.empty();
        }
        List<Lineup.Entry> entries = trial.lineup().now();
        int variant = worst.map(check ->
                        entries.stream().map(Lineup.Entry::variant).toList().indexOf(check.variant()))
                .orElse(0);
        Limit limit = worst.map(Check::limit).orElse(Limit.throughputFloor(Limit.Basis.REFERENCE, 100));
        boolean bytes = limit.measure().equals(Measure.ALLOCATION);
        Function<Profile, Profile.Costs> costs = bytes ? Profile::allocation : Profile::time;
        return profile(entries.get(variant))
                .map(now -> Causes.between(
                        bytes ? Measure.Dimension.BYTES : Measure.Dimension.TIME,
                        costs.apply(now),
                        other(variant, limit).map(costs),
                        costRatio(variant, limit)));
    }

    private Optional<Profile> other(int variant, Limit limit) {
        if (limit.basis() == Limit.Basis.FIRST_VARIANT) {
            return profile(trial.lineup().now().get(0));
        }
        return trial.lineup().references().isEmpty()
                ? trial.recorded(variant).flatMap(Baseline.Recorded::profile)
                : profile(trial.lineup().references().get(variant));
    }

    /** Known where the profile's total is what was judged: the time of a call made back to back. */
    private Optional<Double> costRatio(int variant, Limit limit) {
        Evidence evidence = trial.evidence();
        return evidence.estimate(
                        evidence.arms().get(variant),
                        Measure.THROUGHPUT,
                        limit.isRelative() ? limit.basis() : Limit.Basis.REFERENCE)
                .filter(ratio -> limit.measure().equals(Measure.THROUGHPUT)
                        && scenario.plan().workload().callsPerSecond().isEmpty()
                        && !countsBackground())
                .map(ratio -> 1 / ratio.value());
    }

    private boolean countsBackground() {
        return scenario.plan().limits().anyMatch(limit -> limit.measure().equals(Measure.PROCESS_CPU_TIME));
    }

    private Optional<Profile> profile(Lineup.Entry entry) {
        Plan plan = scenario.plan();
        Counts counts = plan.counts();
        if (counts.inTestJvm()) {
            return Optional.empty();
        }
        scenario.console()
                .accept(scenario.name().title() + ": profiling " + entry.side().label() + " in an extra fork");
        double gcNanos = trial.values(trial.forksOf(entry)).stream()
                .mapToDouble(fork -> fork.get(Measure.GC_TIME))
                .average()
                .orElseThrow();
        Counts longer = new Counts(
                counts.warmups(), counts.repeats().or(() -> Optional.of(REPEATS)), counts.iterations(), counts.forks());
        try {
            return Optional.of(forks.profile(
                    entry.side(),
                    new Pace(longer, plan.workload(), false, 1),
                    (file, runs) -> Recordings.read(file, runs, plan.workload(), countsBackground(), gcNanos)));
        } catch (IOException | RuntimeException e) {
            Throwable cause = e instanceof SideFailure failure ? failure.thrown() : e;
            notes.add(
                    "Profiling failed (" + cause.getClass().getSimpleName() + "), which does not affect the verdict.");
            scenario.console()
                    .accept("Profiling failed: "
                            + cause.toString().lines().findFirst().orElse(""));
            return Optional.empty();
        }
    }
}
