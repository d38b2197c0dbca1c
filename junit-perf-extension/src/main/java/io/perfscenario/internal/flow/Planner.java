package io.perfscenario.internal.flow;

import io.perfscenario.Verdict;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.compare.Experiment;
import io.perfscenario.internal.compare.VariantSides;
import io.perfscenario.internal.evidence.Counts;
import io.perfscenario.internal.evidence.Evidence;
import io.perfscenario.internal.evidence.Observation;
import io.perfscenario.internal.evidence.Reach;
import io.perfscenario.internal.evidence.Timings;
import io.perfscenario.internal.explain.Explanation;
import io.perfscenario.internal.measure.Arrangement;
import io.perfscenario.internal.measure.Round;
import io.perfscenario.internal.measure.Schedule;
import io.perfscenario.internal.measure.Side;
import io.perfscenario.internal.plan.CountedCalls;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.protocol.CountRequest;
import io.perfscenario.internal.protocol.WorkSample;
import io.perfscenario.internal.result.WorkBaseline;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Decides which JVMs run next, and is the only place that does. The cheap, exact questions come first: whether the
 * scenario meets a change, and then how much work it does. It reads nothing but its two arguments.
 */
final class Planner {
    /** How many rounds' forks may wait for the next scenario. Few passes take more. */
    private static final int TIMED_SLOTS = 6;

    private static final int COUNTED_SLOTS = 2;

    private final Experiment experiment;
    private final Evidence evidence;
    private final Counts counts;
    private final Timings timings;
    private final Schedules schedules;

    private Planner(Experiment experiment, Evidence evidence) {
        this.experiment = experiment;
        this.evidence = evidence;
        counts = new Counts(experiment, evidence);
        timings = new Timings(experiment, evidence);
        schedules = new Schedules(experiment, timings);
    }

    /** Empty once the evidence is enough, or the experiment cannot go on. */
    static Optional<Step> next(Experiment experiment, Evidence evidence) {
        return new Planner(experiment, evidence).next();
    }

    /** For a scenario that is only to be called, and not measured. */
    static Step oneCall(Side side) {
        return new Step.Time(
                new Round(List.of(side), Schedule.ONE_CALL, Arrangement.ONE_AT_A_TIME, false, Set.of()),
                Optional.empty());
    }

    private Optional<Step> next() {
        if (evidence.failure(Observation.Purpose.VERDICT).isPresent()
                || Fit.misfit(experiment, evidence).isPresent()) {
            return Optional.empty();
        }
        if (!experiment.needsMeasuring()) {
            return tryOnThisBuild();
        }
        Reach reach = new Reach(experiment, evidence);
        if (reach.unwatched().isPresent() || reach.isFinal()) {
            return reach.unwatched().map(variant -> watch(variant, reach));
        }
        if (reach.lacksChanges()) {
            return Optional.of(new Step.Diff(experiment.variants().get(0)));
        }
        Judgement judgement = new Judgement(experiment, evidence);
        boolean isShared = evidence.observations().stream().anyMatch(Observation::isShared);
        if (isShared && judgement.looksRegressed(2)) {
            return Optional.of(new Step.StopSharing());
        }
        Optional<Step> measuring = measure(judgement);
        if (measuring.isPresent()) {
            return measuring;
        }
        // Shared forks may pass a scenario, and give no other verdict.
        return isShared && judgement.verdictOfLimits() != Verdict.PASSED
                ? Optional.of(new Step.StopSharing())
                : explain(judgement.explanation());
    }

    private Optional<Step> measure(Judgement judgement) {
        if (judgement.lacksCounts()) {
            return Optional.of(count(Observation.Purpose.VERDICT));
        }
        if (!experiment.needsTiming() || judgement.hasFailedOnCounts()) {
            return Optional.empty();
        }
        if (new Additions(experiment, evidence).wantsCounts() || (counts.allowsExtra() && judgement.wantsCounts())) {
            return Optional.of(count(Observation.Purpose.EXTRA_COUNT));
        }
        boolean needsRound = judgement.stop().isEmpty()
                || (timings.rounds() > 0 && lacksLookAtPauses() && judgement.verdictOfLimits() == Verdict.PASSED);
        return needsRound ? Optional.of(time(judgement)) : Optional.empty();
    }

    /** Figures that are stored, shown or held to a fixed limit must not depend on which scenarios ran before. */
    private Optional<Integer> slot(int round, int slots) {
        boolean mayShare = !experiment.settings().isolates()
                && new Reach(experiment, evidence).applies()
                && !experiment.plan().setsUpEachBuild()
                && !experiment.plan().hasVariants()
                && !evidence.isSecondTry();
        return mayShare && round < slots ? Optional.of(round) : Optional.empty();
    }

    /** The reference may only have been the first to fail, and a scenario that fails here too is an error. */
    private Optional<Step> tryOnThisBuild() {
        boolean failedOnReference =
                experiment.comparison().missing().orElseThrow().isOfScenarioOnReference();
        if (!failedOnReference || !evidence.all(Observation.Timed.class).isEmpty()) {
            return Optional.empty();
        }
        Schedule schedule = experiment.plan().allowsTiming() ? schedules.timed() : Schedule.ONE_CALL;
        return Optional.of(new Step.Time(
                new Round(experiment.sidesOfThisBuild(), schedule, Arrangement.TURNS, false, Set.of()),
                Optional.empty()));
    }

    private Step watch(VariantSides variant, Reach reach) {
        return reach.changes(variant)
                .<Step>map(changes -> new Step.Watch(variant, changes, schedules.watching(changes), slot(0, 1)))
                .orElseGet(() -> new Step.Diff(variant));
    }

    /** All that is compared makes the same calls, so that periodic work falls alike. Sizes are too far apart for that. */
    private Step count(Observation.Purpose purpose) {
        Plan plan = experiment.plan();
        if (plan.sizes().inTestJvm()) {
            throw new PerfException("Work and calls are counted in a fork, and this scenario has forks = 0.");
        }
        VariantSides variant = counts.nextVariant();
        VariantSides model =
                plan.growth().isPresent() ? variant : experiment.variants().get(0);
        Optional<CountedCalls> calls = experiment
                .workBaseline(variant)
                .map(WorkBaseline.Recorded::calls)
                .or(() -> counts.first(model.now()).map(WorkSample::calls));
        return new Step.Count(
                variant.sides(),
                new CountRequest(counts.patterns(), calls, plan.sizes().iterations(), counts.rounds()),
                purpose,
                slot(counts.rounds(), COUNTED_SLOTS));
    }

    /** The first round also finds out which classes the sides load. */
    private Step time(Judgement judgement) {
        Plan plan = experiment.plan();
        boolean isFirst = timings.rounds() == 0;
        // Pauses can only flatter this build, so against another they need no look while it is losing anyway.
        boolean mayPass = experiment.comparison().live().isEmpty()
                || plan.sizes().forks().isPresent()
                || experiment.mode() != Settings.Mode.CHECK
                || (!isFirst && !judgement.looksRegressed(1));
        boolean checksPauses = mayPass && lacksLookAtPauses();
        Set<Side> checked = checksPauses ? Set.copyOf(experiment.sidesOfThisBuild()) : Set.of();
        return new Step.Time(
                new Round(
                        experiment.sides(), schedules.timed(), timings.arrangement(), isFirst || checksPauses, checked),
                slot(timings.rounds(), TIMED_SLOTS));
    }

    /** Code behind a rate limiter gains from the pauses between its turns, so no timing passes without a look at that. */
    private boolean lacksLookAtPauses() {
        Plan plan = experiment.plan();
        boolean timeMatters = plan.inspectsResult()
                || plan.hasVariants()
                || plan.limits().anyMatch(limit -> limit.metric().isTimed());
        return timeMatters
                && evidence.all(Observation.Timed.class).stream().noneMatch(Observation.Timed::checkedPauses);
    }

    /** These steps count towards no verdict. A profile is taken only where counts explain nothing. */
    private Optional<Step> explain(Explanation explanation) {
        if (counts.allowsExtra() && explanation.wantsCounts()) {
            return Optional.of(count(Observation.Purpose.EXTRA_COUNT));
        }
        if (evidence.failure(Observation.Purpose.PROFILE).isPresent()) {
            return Optional.empty();
        }
        return explanation.sidesToProfile().stream()
                .filter(side -> evidence.profile(side).isEmpty())
                .findFirst()
                .map(side -> new Step.Profile(side, schedules.profiling(), gcNanos(side)));
    }

    private double gcNanos(Side side) {
        return timings.values(side).stream()
                .mapToDouble(fork -> fork.get(Metric.GC_TIME))
                .average()
                .orElseThrow();
    }
}
