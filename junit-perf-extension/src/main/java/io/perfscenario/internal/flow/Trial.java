package io.perfscenario.internal.flow;

import io.perfscenario.internal.compare.Scenario;
import io.perfscenario.internal.measure.ForkLauncher;
import io.perfscenario.internal.measure.JvmArguments;
import io.perfscenario.internal.measure.Schedule;
import io.perfscenario.internal.measure.Side;
import io.perfscenario.internal.measure.SideFailure;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.report.ReachText;
import io.perfscenario.internal.result.Difference;
import io.perfscenario.internal.stats.MetricSummary;
import io.perfscenario.internal.stats.Samples;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The sides of one scenario's comparison, with their {@link Timing} and {@link Counting}. */
final class Trial implements AutoCloseable {

    private final Scenario scenario;
    private final Plan plan;
    private final Comparison comparison;
    private final Environments environments;
    private final ForkLauncher forks;
    private final Timing timing;
    private final Counting counting;
    private List<TrialVariant> variants = List.of();

    private Optional<List<Difference>> reached;
    private boolean stoppedAtReach;

    private Trial(Scenario scenario, Comparison comparison, Optional<List<Difference>> reached) {
        this.reached = reached;
        this.scenario = scenario;
        this.comparison = comparison;
        plan = scenario.plan();
        environments = new Environments(scenario);
        boolean severalBuilds = comparison.reference().isPresent() || plan.hasVariantBuilds();
        if (!severalBuilds) {
            scenario.code().setUpHere();
        }
        forks = new ForkLauncher(
                scenario.code().assignment(),
                JvmArguments.ofThisJvm().and(scenario.code().jvmFlags()),
                scenario.settings().timeout(),
                severalBuilds && plan.setsUpEachBuild());
        timing = new Timing(this);
        counting = new Counting(this);
    }

    /**
     * Takes the first round, unless there is nothing to judge or the scenario meets no change. That round shows
     * whether the comparison fits the scenario, so the trial may end up with another.
     */
    static Trial open(Scenario scenario, Comparison comparison) {
        return open(scenario, comparison, Optional.empty());
    }

    private static Trial open(Scenario scenario, Comparison comparison, Optional<List<Difference>> reached) {
        Trial trial = new Trial(scenario, comparison, reached);
        Optional<Comparison> instead;
        try {
            instead = trial.isWorthMeasuring() ? trial.firstRound() : Optional.empty();
        } catch (RuntimeException | Error e) {
            try (trial) {
                throw e;
            }
        }
        if (instead.isEmpty()) {
            return trial;
        }
        trial.close();
        return open(scenario, instead.get(), trial.reached);
    }

    private boolean isWorthMeasuring() {
        return hasPurpose()
                || (counting.stored().baseline().isPresent() && !plan.counts().inTestJvm());
    }

    private boolean hasPurpose() {
        return comparison.noReference().isEmpty()
                || records()
                || scenario.isIn(Settings.Mode.REPORT)
                || plan.inspectsResult()
                || !plan.limits().allMatch(Limit::needsReference);
    }

    /** Returns the comparison to use instead, if this one does not fit. */
    private Optional<Comparison> firstRound() {
        Optional<Side.Environment> reference = comparison.prepare(environments);
        if (reference.isEmpty() && comparison.reference().isPresent()) {
            return Optional.of(comparison.instead(scenario));
        }
        variants = TrialVariant.of(scenario, comparison, environments, reference);
        if (settleReach()) {
            variants = List.of();
            return Optional.empty();
        }
        try {
            if (isTimed()) {
                timing.prepare();
                timing.addRound();
            } else {
                counting.addRound();
            }
        } catch (SideFailure failure) {
            if (!failure.side().isReference()) {
                throw failure;
            }
            return Optional.of(afterReferenceFailed(failure));
        }
        variants.forEach(LoadedClasses::requireOwnBuild);
        Optional<Comparison> instead =
                comparison.afterFirstRound(scenario, variants).or(() -> OlderBaselines.instead(this));
        if (instead.isEmpty()) {
            printRound();
        }
        return instead;
    }

    /** Returns whether that is all there is to do. */
    private boolean settleReach() {
        Reach reach = new Reach(this, environments);
        if (reach.applies()) {
            reached = reach.find(timing.schedule());
            stoppedAtReach =
                    reached.filter(met -> met.isEmpty() || reach.onlyLists()).isPresent();
            if (!stoppedAtReach) {
                reached.ifPresent(met -> scenario.module().print(ReachText.measuring(scenario.name(), met)));
            }
        }
        return stoppedAtReach;
    }

    private Comparison afterReferenceFailed(SideFailure failure) {
        scenario.module()
                .print(ProgressText.failedOn(scenario.name(), failure.side().label(), failure.thrown()));
        Comparison instead = comparison.afterFailure(scenario, failure).orElseThrow(() -> failure);
        if (instead.reference().isEmpty()) {
            // The reference may only have been the first to fail, and a scenario that fails here too is an error.
            forks.close();
            forks.round(
                    variants.stream().map(variant -> variant.now().side()).toList(),
                    isTimed() ? timing.schedule() : Schedule.ONE_CALL,
                    false);
        }
        return instead;
    }

    private void printRound() {
        if (isTimed()) {
            timing.printRound();
        } else {
            counting.printRound();
        }
    }

    /** Whether its forks are to become the baseline. */
    boolean records() {
        return scenario.verdicts().records(comparison.noReference());
    }

    boolean isMeasured() {
        return !variants.isEmpty();
    }

    /** The differences between the builds that the scenario meets, if they were looked for. */
    Optional<List<Difference>> reached() {
        return reached;
    }

    /** Whether they were looked for, and nothing was measured after that. */
    boolean stoppedAtReach() {
        return stoppedAtReach;
    }

    boolean isUnchanged() {
        return reached.filter(List::isEmpty).isPresent();
    }

    /** Otherwise it is only counted: on request, or because only a work baseline is there to compare with. */
    boolean isTimed() {
        return isMeasured() && plan.isTimed() && hasPurpose();
    }

    Timing timing() {
        return timing;
    }

    Counting counting() {
        return counting;
    }

    TrialVariant variant(String name) {
        return variants.stream()
                .filter(variant -> variant.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** What a limit on the metric is judged on. */
    Samples evidence(Metric metric) {
        return metric.isCounted() || !isTimed() ? counting.evidence() : timing.evidence();
    }

    /** Every metric of a variant. Where both kinds of fork give one, it is the timed forks'. */
    Map<String, MetricSummary> metrics(String variant) {
        Map<String, MetricSummary> metrics = new LinkedHashMap<>();
        for (Samples evidence : List.of(timing.evidence(), counting.evidence())) {
            evidence.metrics(evidence.variant(variant).orElseThrow()).forEach(metrics::putIfAbsent);
        }
        return metrics;
    }

    Scenario scenario() {
        return scenario;
    }

    Comparison comparison() {
        return comparison;
    }

    /** Empty if nothing is measured. */
    List<TrialVariant> variants() {
        return variants;
    }

    Stream<TrialSide> sides() {
        return variants.stream().flatMap(TrialVariant::sides);
    }

    ForkLauncher forks() {
        return forks;
    }

    int rounds() {
        return isTimed() ? timing.rounds() : counting.rounds();
    }

    /** Ends what set-up has started, and removes the reference's files. */
    @Override
    public void close() {
        try (environments) {
            forks.close();
        }
    }
}
