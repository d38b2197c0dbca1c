package io.perfscenario.internal.flow;

import io.perfscenario.internal.Differences;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.compare.Experiment;
import io.perfscenario.internal.compare.Misfit;
import io.perfscenario.internal.compare.VariantSides;
import io.perfscenario.internal.evidence.Evidence;
import io.perfscenario.internal.evidence.Observation;
import io.perfscenario.internal.evidence.Timings;
import io.perfscenario.internal.measure.FinishedFork;
import io.perfscenario.internal.measure.Side;
import io.perfscenario.internal.measure.SideFailure;
import io.perfscenario.internal.report.Phrases;
import io.perfscenario.internal.result.Baseline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Tells from the first forks whether an experiment compares what it was meant to. */
final class Fit {
    private Fit() {}

    static Optional<Misfit> misfit(Experiment experiment, Evidence evidence) {
        Optional<Observation.Failed> failed = evidence.failure(Observation.Purpose.VERDICT);
        if (failed.isPresent()) {
            return failed.get().failure() instanceof SideFailure failure
                            && failure.side().isReference()
                            && evidence.firstFork(failure.side()).isEmpty()
                    ? Optional.of(new Misfit.ReferenceFailed(failure))
                    : Optional.empty();
        }
        experiment.variants().forEach(variant -> requireOwnBuild(variant, evidence));
        List<Path> mustLoad =
                experiment.comparison().reference().map(Reference::mustLoad).orElse(List.of());
        if (!mustLoad.isEmpty()
                && experiment.variants().stream().allMatch(variant -> loadsNothingNew(variant, mustLoad, evidence))) {
            return Optional.of(new Misfit.SameCode());
        }
        List<String> differences = experiment.comparison().baseline().stream()
                .flatMap(baseline -> otherCollectors(baseline, experiment, evidence).stream())
                .toList();
        return differences.isEmpty() ? Optional.empty() : Optional.of(new Misfit.OtherJvm(differences));
    }

    /** The JVM chooses its collector by the memory that it finds, so only a timed fork can tell. */
    static List<String> otherCollectors(Baseline baseline, Experiment experiment, Evidence evidence) {
        Timings timings = new Timings(experiment, evidence);
        List<String> found = new ArrayList<>();
        for (VariantSides variant : timings.rounds() == 0 ? List.<VariantSides>of() : experiment.variants()) {
            String now = timings.of(variant.now()).get(0).jvm().collector();
            String then =
                    baseline.variant(variant.name()).orElseThrow().collector().orElse(now);
            Differences.add(found, "the garbage collector", then, now);
        }
        return found.stream().distinct().toList();
    }

    /** Whether the reference took no class from these entries that this build did not take from them too. */
    private static boolean loadsNothingNew(VariantSides variant, List<Path> entries, Evidence evidence) {
        Optional<Map<Path, List<String>>> now = allClasses(variant.now(), evidence);
        if (now.isEmpty()) {
            return false;
        }
        Map<Path, List<String>> reference = evidence.firstFork(
                        variant.reference().orElseThrow())
                .orElseThrow()
                .loaded();
        return entries.stream()
                .allMatch(entry ->
                        now.get().getOrDefault(entry, List.of()).containsAll(reference.getOrDefault(entry, List.of())));
    }

    private static void requireOwnBuild(VariantSides variant, Evidence evidence) {
        List<Path> entries = variant.ownBuild().map(Reference::mustLoad).orElse(List.of());
        Optional<Map<Path, List<String>>> loaded = allClasses(variant.now(), evidence);
        if (!entries.isEmpty()
                && loaded.isPresent()
                && Collections.disjoint(entries, loaded.get().keySet())) {
            throw new PerfException("Variant \"" + variant.name() + "\" loaded no class from its build ("
                    + Phrases.build(Optional.empty(), variant.ownBuild().map(Reference::description))
                    + "), so it is this build under another name. Check its build attribute.");
        }
    }

    /** The classes that the side loaded, by class path entry, if that is known to be all the code that it runs. */
    private static Optional<Map<Path, List<String>>> allClasses(Side side, Evidence evidence) {
        return evidence.firstFork(side)
                .filter(fork -> !fork.loaded().isEmpty() && !fork.usedOtherProcess())
                .map(FinishedFork::loaded);
    }
}
