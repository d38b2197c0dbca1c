package io.perfscenario.internal.evidence;

import io.perfscenario.internal.compare.Comparison;
import io.perfscenario.internal.compare.Experiment;
import io.perfscenario.internal.compare.VariantSides;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.reach.Changes;
import io.perfscenario.internal.result.Coverage;
import io.perfscenario.internal.result.Difference;
import io.perfscenario.internal.result.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What a scenario meets of the differences between two builds. */
public record Reach(Experiment experiment, Evidence evidence) {
    /** The first variant that has yet to be watched, while watching can still tell anything. */
    public Optional<VariantSides> unwatched() {
        if (!applies() || evidence.failure(Observation.Purpose.REACH).isPresent() || isLeftToTiming()) {
            return Optional.empty();
        }
        return experiment.variants().stream()
                .filter(variant -> met(variant).isEmpty())
                .findFirst();
    }

    public Optional<Changes> changes(VariantSides variant) {
        return evidence.all(Observation.Diffed.class).stream()
                .filter(diffed -> diffed.variant().equals(variant.name()))
                .map(Observation.Diffed::changes)
                .findFirst();
    }

    /** The differences that the scenario meets; empty if they were not looked for. */
    public Optional<List<Difference>> met() {
        if (!applies() || isLeftToTiming()) {
            return evidence.metEarlier();
        }
        // If a failure is the scenario's own, timing meets it again and reports it.
        Stream<Difference> doubt = evidence.failure(Observation.Purpose.REACH).stream()
                .map(failed -> Objects.requireNonNullElse(failed.failure().getCause(), failed.failure()))
                .map(cause -> new Difference(
                        Difference.Kind.UNWATCHED, cause.getClass().getSimpleName()));
        Stream<Difference> seen =
                experiment.variants().stream().flatMap(variant -> met(variant).orElse(List.of()).stream());
        return Optional.of(Stream.concat(seen, doubt).distinct().toList());
    }

    /** Whether the builds are yet to be compared, only to tell what the change does to main code. */
    public boolean lacksChanges() {
        return experiment.comparison().target().isPresent()
                && changes(experiment.variants().get(0)).isEmpty()
                && evidence.failure(Observation.Purpose.REACH).isEmpty();
    }

    /** Known against a commit. */
    public Optional<Coverage> coverage(String title) {
        Optional<List<Difference>> seen =
                evidence.failure(Observation.Purpose.REACH).isPresent() ? Optional.empty() : met();
        boolean ranMainCode =
                evidence.all(Observation.Watched.class).stream().anyMatch(Observation.Watched::ranMainCode);
        return experiment
                .comparison()
                .target()
                .flatMap(base -> changes(experiment.variants().get(0)))
                .map(changes -> changes.mainCode()
                        .coverage(
                                title,
                                seen,
                                ranMainCode || evidence.metEarlier().isPresent()));
    }

    /** True if the scenario runs no changed code. */
    public boolean isUnchanged() {
        return unwatched().isEmpty() && met().equals(Optional.of(List.of()));
    }

    /** True if nothing is to be measured: the scenario is unchanged, or only its changes were asked for. */
    public boolean isFinal() {
        return isUnchanged() || (onlyLists() && applies() && !isLeftToTiming());
    }

    private Optional<List<Difference>> met(VariantSides variant) {
        Path usualJdk =
                experiment.comparison().reference().orElseThrow().build().javaHome();
        return variant.now().build().javaHome().equals(usualJdk)
                ? watched(variant).map(Observation.Watched::met)
                : Optional.of(List.of(new Difference(Difference.Kind.OTHER_JDK, variant.name())));
    }

    private Optional<Observation.Watched> watched(VariantSides variant) {
        return evidence.all(Observation.Watched.class).stream()
                .filter(watched -> watched.variant().equals(variant.name()))
                .findFirst();
    }

    /** Whether the scenario is to pass if it meets nothing. */
    public boolean applies() {
        Comparison comparison = experiment.comparison();
        return comparison.comparesCode()
                && !comparison.referenceCopy().equals(Optional.of(Result.ScenarioCopy.OWN))
                && (onlyLists() || !needsFigures());
    }

    private boolean onlyLists() {
        return experiment.settings().unchanged() == Settings.Unchanged.LIST;
    }

    /** Whether knowing that the two sides are equal would leave something unanswered. */
    private boolean needsFigures() {
        Settings settings = experiment.settings();
        Plan plan = experiment.plan();
        return settings.unchanged() == Settings.Unchanged.MEASURE
                || settings.mode() == Settings.Mode.REPORT
                || settings.history().isPresent()
                || settings.profile() == Settings.Profiling.ALWAYS
                || plan.inspectsResult()
                || !plan.needsReference()
                || !plan.limits().allMatch(Limit::needsReference);
    }

    /** A reference that replaces no class, or a limit on a counter that is never written, is a mistake to report. */
    private boolean isLeftToTiming() {
        boolean mustReplace =
                !experiment.comparison().reference().orElseThrow().mustLoad().isEmpty();
        return experiment.variants().stream()
                .anyMatch(variant -> (mustReplace
                                && !changes(variant)
                                        .map(Changes::replacesClasses)
                                        .orElse(true))
                        || (!onlyLists() && lacksCounter(variant)));
    }

    private boolean lacksCounter(VariantSides variant) {
        return watched(variant).stream()
                .filter(watched -> watched.met().isEmpty())
                .anyMatch(watched -> variant.limits().stream()
                        .map(Limit::metric)
                        .anyMatch(metric ->
                                metric.isCounter() && !watched.counters().contains(metric)));
    }
}
