package io.perfscenario.internal.flow;

import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.compare.Scenario;
import io.perfscenario.internal.measure.CountedFork;
import io.perfscenario.internal.measure.FinishedFork;
import io.perfscenario.internal.measure.Side;
import io.perfscenario.internal.measure.TimedFork;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.protocol.Jvm;
import io.perfscenario.internal.protocol.WorkSample;
import io.perfscenario.internal.report.Phrases;
import io.perfscenario.internal.stats.ForkValues;
import io.perfscenario.internal.stats.Reduction;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One side of a trial, and its forks so far.
 *
 * @param description what it runs, as results name it
 * @param mustLoad the entries of the variant's own {@code build}, of which it must load one
 */
record TrialSide(Side side, String description, List<Path> mustLoad, List<TimedFork> forks, List<CountedFork> counts) {
    /** The variant in this build's environment, or in that of the reference with this description. */
    static TrialSide of(
            Scenario scenario,
            Plan.Variant variant,
            Environments environments,
            Side.Environment from,
            Optional<String> reference) {
        Optional<Reference> own = variant.build()
                .filter(build -> !scenario.isIn(Settings.Mode.SMOKE))
                .map(build -> scenario.references().resolve(build, from.build()));
        String description = Phrases.build(reference, own.map(Reference::description));
        Build build = own.map(swapped -> from.testId().isPresent()
                        ? swapped.build()
                        : environments
                                .withOwnConstants(swapped.build())
                                .orElseThrow(() -> Refusals.constantsDiffer(variant.name(), description)))
                .orElse(from.build());
        return new TrialSide(
                new Side(
                        Phrases.side(variant.name(), description, reference.isPresent()),
                        reference.isPresent(),
                        from.with(withHarness(build, scenario.module().harness())),
                        variant.jvmArgs(),
                        variant.properties()),
                description,
                own.map(Reference::mustLoad).orElse(List.of()),
                new ArrayList<>(),
                new ArrayList<>());
    }

    /** Another commit's class path may have another JUnit or none of this extension, and forks need today's. */
    private static Build withHarness(Build build, List<Path> harness) {
        Set<Path> classPath = new LinkedHashSet<>(build.classPath().containsAll(harness) ? List.of() : harness);
        classPath.addAll(build.classPath());
        return new Build(build.javaHome(), List.copyOf(classPath));
    }

    /** The classes that its first fork loaded, by class path entry; empty where the JVM does not tell. */
    Map<Path, List<String>> loaded() {
        return first().loaded();
    }

    /** Whether {@link #loaded} is all the code that it runs. */
    boolean loadedIsComplete() {
        return !loaded().isEmpty() && !first().usedOtherProcess();
    }

    Jvm jvm() {
        return first().jvm();
    }

    private FinishedFork first() {
        return forks.isEmpty() ? counts.get(0) : forks.get(0);
    }

    Optional<WorkSample> firstCount() {
        return counts.stream().findFirst().map(CountedFork::count);
    }

    List<ForkValues> countedValues() {
        return counts.stream().map(CountedFork::values).toList();
    }

    List<ForkValues> values(Workload workload) {
        return forks.stream()
                .map(fork -> Reduction.of(fork.sample(), workload, fork.jvm().cores()))
                .toList();
    }
}
