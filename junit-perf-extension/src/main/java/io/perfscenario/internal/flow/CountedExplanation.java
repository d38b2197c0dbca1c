package io.perfscenario.internal.flow;

import io.perfscenario.Verdict;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.profile.CountedCause;
import io.perfscenario.internal.result.Decision;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.CountJudge;
import io.perfscenario.internal.stats.Estimate;
import io.perfscenario.internal.stats.Samples;
import io.perfscenario.internal.stats.WorkChange;
import io.perfscenario.internal.stats.WorkRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What counts can say about a verdict: its cause, and what qualifies them. */
final class CountedExplanation {
    /** Work explains a loss if it rose by this share of it, on a logarithmic scale. The weights are no more exact. */
    private static final double EXPLAINING_SHARE = 0.25;

    private final Trial trial;
    private final Counting counting;
    private final Decision decision;
    private final List<String> notes = new ArrayList<>();

    CountedExplanation(Trial trial, Decision decision) {
        this.trial = trial;
        this.decision = decision;
        counting = trial.counting();
    }

    /** Takes the counts that a baseline needs, or that stand in for a timed baseline which this machine lacks. */
    void complete() {
        // A first check's work baseline never leaves this machine, so it only serves to find causes.
        boolean isWanted = trial.scenario().isIn(Settings.Mode.RECORD)
                || trial.scenario().settings().profile() != Settings.Profiling.NEVER;
        if (decision.verdict() == Verdict.RECORDED && (counting.records() || trial.records()) && isWanted) {
            counting.offer(List.of());
        }
        if (trial.scenario().plan().isTimed()
                && trial.comparison().noReference().isPresent()
                && decision.verdict() != Verdict.REGRESSED
                && counting.stored().baseline().isPresent()
                && counting.offer(List.of())) {
            trial.variants()
                    .forEach(variant -> ratio(variant, Metric.WORK, Limit.Basis.REFERENCE)
                            .ifPresent(ratio -> notes.add(WorkText.inPlaceOfTime(variant.name(), ratio.value()))));
        }
    }

    /** What explains the worst check, if counts do. */
    Optional<CountedCause> cause(List<Check> counted) {
        Optional<Check> broken = decision.checks().stream()
                .findFirst()
                .filter(check -> check.status() == Check.Status.BROKEN && decision.verdict() != Verdict.RECORDED);
        if (broken.isEmpty()) {
            return Optional.empty();
        }
        Limit limit = broken.get().limit();
        TrialVariant variant = trial.variant(broken.get().variant());
        Metric metric = limit.metric().pattern().isPresent() || limit.metric().equals(Metric.ALLOCATION)
                ? limit.metric()
                : Metric.WORK;
        if (!counted.contains(broken.get()) && !explains(broken.get(), variant, metric)) {
            return Optional.empty();
        }
        return counting.cause(variant, limit, metric);
    }

    private boolean explains(Check timed, TrialVariant variant, Metric metric) {
        Limit limit = timed.limit();
        if (trial.scenario().settings().profile() == Settings.Profiling.NEVER
                || !limit.isRelative()
                || (limit.needsReference() && !counting.hasReference())) {
            return false;
        }
        double loss = Math.abs(Math.log(timed.observed().value()));
        Limit explaining = new Limit(metric, limit.basis(), Limit.Kind.CEILING, Math.exp(EXPLAINING_SHARE * loss));
        if (metric.equals(Metric.WORK) && isSeenAlready(variant, explaining)) {
            return true;
        }
        if (!counting.offer(List.of(explaining))) {
            return false;
        }
        Check check = counting.check(
                        variant.name(), explaining, counting.settle(counting.forAll(List.of(explaining))), 0)
                .orElseThrow();
        // The work baseline may be newer than the timed one, and hold the rise already.
        boolean roseSinceTimed = new WorkChanges(trial)
                .of(variant)
                .filter(work -> WorkRule.isPast(limit, work))
                .isPresent();
        if (check.status() != Check.Status.BROKEN && !roseSinceTimed) {
            notes.add(WorkText.doesNotExplain(metric, check.observed().value()));
        }
        return check.status() == Check.Status.BROKEN;
    }

    /** Whether the counts that helped to end timing repeat, and are past the limit. */
    private boolean isSeenAlready(TrialVariant variant, Limit explaining) {
        return new WorkChanges(trial).of(variant).filter(WorkChange::repeats).isPresent()
                && ratio(variant, Metric.WORK, explaining.basis())
                        .filter(ratio -> explaining.excess(ratio.value()) > 1)
                        .isPresent();
    }

    private Optional<Estimate> ratio(TrialVariant variant, Metric metric, Limit.Basis basis) {
        Samples evidence = counting.evidence();
        return evidence.estimate(evidence.variant(variant.name()).orElseThrow(), metric, basis);
    }

    List<String> notes(List<Check> counted) {
        List<String> all = new ArrayList<>(notes);
        Plan plan = trial.scenario().plan();
        plan.growth().map(WorkText::growth).ifPresent(all::add);
        counting.failure().map(WorkText::countingFailed).ifPresent(all::add);
        if (counting.rounds() == 0) {
            return all;
        }
        if (plan.isTimed()
                && counted.stream().anyMatch(check -> !check.limit().metric().isCounted())) {
            all.add(WorkText.SETTLED_ALLOCATION);
        }
        if (!CountJudge.repeats(counting.evidence())) {
            all.add(WorkText.varies(CountJudge.spread(counting.evidence())));
        }
        if (counted.stream().anyMatch(counting::mayBeTheJdk)) {
            all.add(WorkText.otherJdk(counting.otherJdk().orElseThrow(), counting.jdk()));
        }
        if (!counting.coarse().isEmpty()) {
            all.add(WorkText.coarse(counting.coarse()));
        }
        if (!counting.uncounted().isEmpty()) {
            all.add(WorkText.uncounted(counting.uncounted()));
        }
        return all;
    }
}
