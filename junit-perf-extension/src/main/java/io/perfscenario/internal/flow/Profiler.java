package io.perfscenario.internal.flow;

import io.perfscenario.Verdict;
import io.perfscenario.internal.compare.Scenario;
import io.perfscenario.internal.measure.Schedule;
import io.perfscenario.internal.measure.SideFailure;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.RunSizes;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.profile.Cause;
import io.perfscenario.internal.profile.Causes;
import io.perfscenario.internal.profile.Profile;
import io.perfscenario.internal.profile.Recordings;
import io.perfscenario.internal.result.Baseline;
import io.perfscenario.internal.stats.Check;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Profiles in extra forks, which count towards no verdict. If that fails, there is only a note. */
final class Profiler {
    private static final int REPEATS = 8;

    private final Scenario scenario;

    private final Trial trial;
    private final List<String> notes = new ArrayList<>();

    Profiler(Trial trial) {
        this.trial = trial;
        scenario = trial.scenario();
    }

    List<String> notes() {
        return notes;
    }

    /** Each variant's profile, to keep in a baseline. Someone who has fixed every count gets none unless they ask. */
    Map<String, Profile> forBaseline() {
        Settings.Profiling when = scenario.settings().profile();
        Map<String, Profile> profiles = new HashMap<>();
        if (when == Settings.Profiling.ALWAYS
                || (when == Settings.Profiling.REGRESSED
                        && !scenario.plan().counts().areAllGiven())) {
            trial.variants()
                    .forEach(variant ->
                            profile(variant.now()).ifPresent(profile -> profiles.put(variant.name(), profile)));
        }
        return profiles;
    }

    /** What explains the worst check. */
    Optional<Cause> cause(List<Check> checks) {
        Settings.Profiling when = scenario.settings().profile();
        if (when == Settings.Profiling.NEVER
                || (when == Settings.Profiling.REGRESSED && Verdicts.of(checks) != Verdict.REGRESSED)) {
            return Optional.empty();
        }
        Optional<Check> worst = checks.stream().findFirst();
        TrialVariant variant = trial.variants().stream()
                .filter(it -> worst.map(Check::variant).orElse(it.name()).equals(it.name()))
                .findFirst()
                .orElseThrow();
        Limit limit = worst.map(Check::limit).orElse(Limit.throughputFloor(Limit.Basis.REFERENCE, 100));
        boolean bytes = limit.metric().unit() == Metric.Unit.BYTES;
        Function<Profile, Profile.Costs> costs = bytes ? Profile::allocation : Profile::time;
        return profile(variant.now())
                .map(now -> Causes.between(
                        bytes ? Metric.Unit.BYTES : Metric.Unit.TIME,
                        costs.apply(now),
                        other(variant, limit).map(costs),
                        costRatio(variant, limit)));
    }

    private Optional<Profile> other(TrialVariant variant, Limit limit) {
        if (limit.basis() == Limit.Basis.FIRST_VARIANT) {
            return profile(trial.variants().get(0).now());
        }
        return variant.reference()
                .flatMap(this::profile)
                .or(() -> variant.recorded().flatMap(Baseline.Recorded::profile));
    }

    /** Known where the profile's total is what was judged: the time of a call made back to back. */
    private Optional<Double> costRatio(TrialVariant variant, Limit limit) {
        Workload workload = scenario.plan().workload();
        return trial.timing()
                .evidence()
                .estimate(
                        variant.evidence(workload),
                        Metric.THROUGHPUT,
                        limit.isRelative() ? limit.basis() : Limit.Basis.REFERENCE)
                .filter(ratio -> limit.metric().equals(Metric.THROUGHPUT)
                        && workload.callsPerSecond().isEmpty()
                        && !countsBackground())
                .map(ratio -> 1 / ratio.value());
    }

    private boolean countsBackground() {
        return scenario.plan().limits().anyMatch(limit -> limit.metric().equals(Metric.PROCESS_CPU_TIME));
    }

    private Optional<Profile> profile(TrialSide side) {
        Plan plan = scenario.plan();
        RunSizes counts = plan.counts();
        if (counts.inTestJvm()) {
            return Optional.empty();
        }
        scenario.module()
                .print(ProgressText.profiling(scenario.name(), side.side().label()));
        double gcNanos = side.values(plan.workload()).stream()
                .mapToDouble(fork -> fork.get(Metric.GC_TIME))
                .average()
                .orElseThrow();
        RunSizes longer = new RunSizes(
                counts.warmups(), counts.repeats().or(() -> Optional.of(REPEATS)), counts.iterations(), counts.forks());
        try {
            return Optional.of(trial.timing()
                    .machine()
                    .getExclusively(() -> trial.forks()
                            .profile(
                                    side.side(),
                                    new Schedule(longer, plan.workload(), false, 1),
                                    (file, runs) -> Recordings.read(
                                            file, runs, plan.workload(), countsBackground(), gcNanos))));
        } catch (RuntimeException e) {
            Throwable cause = e instanceof SideFailure failure ? failure.thrown() : e;
            notes.add(NoteText.profilingFailed(cause));
            scenario.module().print(ProgressText.profilingFailed(cause));
            return Optional.empty();
        }
    }
}
