package io.perfscenario.internal.flow;

import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.measure.Schedule;
import io.perfscenario.internal.measure.Side;
import io.perfscenario.internal.measure.SideFailure;
import io.perfscenario.internal.measure.WatchedFork;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.RunSizes;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.reach.Changes;
import io.perfscenario.internal.result.Difference;
import io.perfscenario.internal.result.Result;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Finds out, in an untimed fork for each variant, what a scenario meets of the differences between two builds. */
record Reach(Trial trial, Environments environments) {
    private static final java.util.Map<List<Object>, Changes> CHANGES = new java.util.concurrent.ConcurrentHashMap<>();

    boolean applies() {
        Comparison comparison = trial.comparison();
        return comparison.comparesCode()
                && comparison.referenceCopy().equals(Optional.of(Result.ScenarioCopy.TODAYS))
                && (onlyLists()
                        || !needsFigures(
                                trial.scenario().plan(), trial.scenario().settings()));
    }

    boolean onlyLists() {
        return trial.scenario().settings().unchanged() == Settings.Unchanged.LIST;
    }

    /** Whether knowing that the two sides are equal would leave something unanswered. */
    static boolean needsFigures(Plan plan, Settings settings) {
        return settings.unchanged() == Settings.Unchanged.MEASURE
                || settings.mode() == Settings.Mode.REPORT
                || settings.history().isPresent()
                || settings.profile() == Settings.Profiling.ALWAYS
                || plan.inspectsResult()
                || !plan.needsReference()
                || !plan.limits().allMatch(Limit::needsReference);
    }

    /** Empty if the scenario is set up in a way that only timing can find fault with. */
    Optional<List<Difference>> find(Schedule timed) {
        Set<Difference> met = new LinkedHashSet<>();
        for (TrialVariant variant : trial.variants()) {
            try {
                Optional<List<Difference>> ofVariant = find(variant, timed);
                if (ofVariant.isEmpty()) {
                    return Optional.empty();
                }
                met.addAll(ofVariant.get());
            } catch (SideFailure | UncheckedIOException | IllegalArgumentException failure) {
                if (Thread.currentThread().isInterrupted()) {
                    throw failure;
                }
                // If the fault is the scenario's own, timing meets it again and reports it.
                Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
                met.add(new Difference(
                        Difference.Kind.UNWATCHED, cause.getClass().getSimpleName()));
                break;
            }
        }
        return Optional.of(List.copyOf(met));
    }

    private Optional<List<Difference>> find(TrialVariant variant, Schedule timed) {
        Side now = variant.now().side();
        if (!now.build().javaHome().equals(trial.scenario().thisBuild().javaHome())) {
            return Optional.of(List.of(new Difference(Difference.Kind.OTHER_JDK, variant.name())));
        }
        Changes changes = changes(now, variant.reference().orElseThrow().side());
        if (!changes.replacesClasses()
                && !trial.comparison().reference().orElseThrow().mustLoad().isEmpty()) {
            return Optional.empty();
        }
        RunSizes oneRun =
                new RunSizes(Optional.of(0), Optional.of(1), timed.counts().iterations(), Optional.of(1));
        Schedule schedule = changes.touchesClassPath() ? timed : new Schedule(oneRun, timed.workload(), false, 1);
        WatchedFork.Outcome outcome = trial.forks().watch(now, changes, schedule);
        boolean lacksCounter = variant.plan().limits().stream()
                .anyMatch(limit ->
                        limit.metric().isCounter() && !outcome.counted().contains(limit.metric()));
        return Optional.of(outcome.met()).filter(met -> !met.isEmpty() || !lacksCounter || onlyLists());
    }

    private Changes changes(Side now, Side reference) {
        return CHANGES.computeIfAbsent(List.of(now.build(), reference.build()), unknown -> {
            Changes changes =
                    Changes.between(now.build().classPath(), reference.build().classPath());
            Path module = Disk.real(now.environment().workingFolder());
            Path there = Disk.real(reference.environment().workingFolder());
            return trial.comparison()
                    .reference()
                    .flatMap(Reference::base)
                    .map(base -> base.workTree().top())
                    .map(top -> changes.withFiles(
                            top, there.resolve(module.relativize(top)).normalize()))
                    .orElse(changes);
        });
    }
}
