package io.perfscenario.internal.flow;

import io.perfscenario.Verdict;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.compare.Comparison;
import io.perfscenario.internal.compare.Experiment;
import io.perfscenario.internal.compare.VariantSides;
import io.perfscenario.internal.evidence.Counts;
import io.perfscenario.internal.evidence.Evidence;
import io.perfscenario.internal.evidence.Observation;
import io.perfscenario.internal.evidence.Timings;
import io.perfscenario.internal.explain.Explanation;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.result.Decision;
import io.perfscenario.internal.result.JudgedBy;
import io.perfscenario.internal.result.NoReference;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.ForkValues;
import io.perfscenario.internal.stats.Judge;
import io.perfscenario.internal.stats.Look;
import io.perfscenario.internal.stats.Samples;
import io.perfscenario.internal.stats.Stop;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** An experiment's limits, and the assertions of its result hooks, judged on the evidence so far. */
final class Judgement {
    /** For a table, a health check or the user's own assertions, which no limit tells when to stop. */
    private static final int FORKS_FOR_FIGURES = 6;

    private final Experiment experiment;
    private final Plan plan;
    private final Evidence evidence;
    private final Counts counts;
    private final Timings timings;
    private final Samples samples;
    private final List<Observation.Asserted> assertions;
    private final Optional<Counts.Settled> settled;
    private final Allocation allocation;
    private final Judge judge;
    private final List<Check> ofAdditions;

    /** The checks of the scenario's own limits that rest on counts. */
    private final List<Check> counted = new ArrayList<>();

    Judgement(Experiment experiment, Evidence evidence) {
        this.experiment = experiment;
        this.evidence = evidence;
        plan = experiment.plan();
        counts = new Counts(experiment, evidence);
        timings = new Timings(experiment, evidence);
        samples = timings.samples();
        assertions = evidence.all(Observation.Asserted.class);
        settled = counts.settleEach(limits(plan::counted));
        int others = limits(plan::counted).stream().mapToInt(List::size).sum() - 1;
        for (VariantSides variant : settled.isPresent() ? experiment.variants() : List.<VariantSides>of()) {
            plan.counted(variant.limits())
                    .forEach(limit -> counts.check(settled.get(), variant.name(), limit, others)
                            .ifPresent(counted::add));
        }
        boolean wantsFigures = experiment.comparison().isHealthCheck() || plan.hasVariants() || plan.inspectsResult();
        int leastForks =
                Math.max(wantsFigures ? FORKS_FOR_FIGURES : 1, evidence.isSecondTry() ? Judge.FORKS_OF_SECOND_TRY : 1);
        Judge ofAll = new Judge(limits(plan::timed), leastForks, experiment.records());
        allocation = new Allocation(experiment, counts, samples, ofAll);
        counted.addAll(allocation.settledByCounts());
        ofAdditions = Verdicts.of(counted) == Verdict.PASSED ? new Additions(experiment, evidence).checks() : List.of();
        judge = new Judge(allocation.leftToTiming(), ofAll.leastForks(), ofAll.recording());
    }

    private List<List<Limit>> limits(UnaryOperator<List<Limit>> which) {
        return experiment.variants().stream()
                .map(variant -> which.apply(variant.limits()))
                .toList();
    }

    /** Whether a limit, or something that a result hook has asked, needs another round of counts. */
    boolean lacksCounts() {
        boolean isCounted = !experiment.needsTiming()
                || !plan.counted(plan.limits().toList()).isEmpty();
        return (isCounted && settled.isEmpty())
                || (!evidence.all(Observation.Read.class).isEmpty()
                        && counts.settle(List.of()).isEmpty())
                || assertions.stream()
                        .map(Observation.Asserted::limit)
                        .anyMatch(limit -> isForCounts(limit)
                                && counts.settle(List.of(limit)).isEmpty());
    }

    private boolean isForCounts(Limit asserted) {
        return experiment.needsTiming() ? asserted.metric().isCounted() : asserted.canBeCounted();
    }

    /** Whether a count has failed the test already, and nobody wants the timed figures. */
    boolean hasFailedOnCounts() {
        return Verdicts.of(counted) == Verdict.REGRESSED
                && experiment.mode() == Settings.Mode.CHECK
                && !plan.inspectsResult();
    }

    /** Empty until the counts have been judged on this limit. */
    Optional<Check.Status> statusOnCounts(String variant, Limit limit) {
        return counted.stream()
                .filter(check ->
                        check.variant().equals(variant) && check.limit().equals(limit))
                .map(Check::status)
                .findFirst();
    }

    /** Whether the estimate of some limit is past it, from a count or from so many timed rounds or more. */
    boolean looksRegressed(int timedRounds) {
        List<Check> checks = new ArrayList<>();
        if (counts.rounds() > 0) {
            checks.addAll(new Judge(limits(plan::counted), 1, false).checks(counts.samples(), Look.INTERIM));
        }
        if (timings.rounds() >= timedRounds) {
            checks.addAll(judge.checks(samples, Look.INTERIM));
        }
        return checks.stream().anyMatch(Check::looksBroken);
    }

    /** Whether another round of counts could decide a limit that is being timed. */
    boolean wantsCounts() {
        if (timings.rounds() == 0) {
            return false;
        }
        return allocation.wantsCounts()
                || assertions.stream()
                        .anyMatch(it ->
                                timedCheck(it).filter(allocation::awaitsCounts).isPresent())
                || (counts.rounds() == 0 && timings.canUseCounts() && judge.wantsCount(samples, timings.budget()))
                || (counts.rounds() == 1 && judge.wantsCountRepeated(samples));
    }

    /** Why measuring ends here; empty while more timed forks are needed, or if nothing is measured. */
    Optional<Stop> stop() {
        if (!experiment.needsTiming()) {
            return settled.map(Counts.Settled::stop);
        }
        if (hasFailedOnCounts() || !ofAdditions.isEmpty()) {
            return Optional.of(Stop.DECIDED);
        }
        if (timings.rounds() == 0) {
            return Optional.empty();
        }
        return judge.stop(samples, timings.budget())
                .filter(stop -> stop == Stop.GIVEN_FORKS || !allocation.awaitsForks());
    }

    /** The scenario's own limits, as far as there is something to set them against. */
    private List<Check> ofLimits() {
        List<Check> checks = new ArrayList<>(counted);
        checks.addAll(ofAdditions);
        for (VariantSides variant : experiment.variants()) {
            for (Limit limit : variant.limits()) {
                if (plan.counted(List.of(limit)).isEmpty() ? hasTimings() : settled.isPresent()) {
                    requireMeasured(variant.name(), limit);
                }
            }
        }
        if (hasTimings()) {
            checks.addAll(judge.checks(samples, stop().orElseThrow().look()));
        }
        return checks;
    }

    private boolean hasTimings() {
        return experiment.needsTiming() && timings.rounds() > 0;
    }

    /** Empty if the assertion needs timing and there is none, or has nothing to be set against. */
    Optional<Check> check(Observation.Asserted asserted) {
        Limit limit = asserted.limit();
        if (isUnchecked(limit)) {
            return Optional.empty();
        }
        requireMeasured(asserted.variant(), new Limit(limit.metric(), Limit.Basis.ABSOLUTE, limit.kind(), 0));
        if (isForCounts(limit)) {
            int others = ofLimits().size() + assertions.indexOf(asserted);
            return counts.check(counts.settle(List.of(limit)).orElseThrow(), asserted.variant(), limit, others);
        }
        return timedCheck(asserted)
                .map(check -> allocation.settledByCounts(check).orElse(check));
    }

    private Optional<Check> timedCheck(Observation.Asserted asserted) {
        Look look = plan.sizes().forks().isPresent() ? Look.ONLY : Look.LAST;
        Samples.Variant variant = samples.variant(asserted.variant()).orElseThrow();
        return judge.check(samples, variant, asserted.limit(), look, assertions.indexOf(asserted) + 1);
    }

    private boolean isUnchecked(Limit asserted) {
        return !experiment.needsTiming() && !asserted.canBeCounted();
    }

    /** The limits and assertions that need timing, where there was none. */
    List<Limit> unchecked() {
        Stream<Limit> asserted =
                assertions.stream().map(Observation.Asserted::limit).filter(this::isUnchecked);
        return Stream.concat(plan.unchecked().stream(), asserted).toList();
    }

    /** What a limit on the metric is judged on. */
    Samples samples(Metric metric) {
        return metric.isCounted() || !hasTimings() ? counts.samples() : samples;
    }

    /** A limit on something that was never measured must not pass. */
    private void requireMeasured(String name, Limit limit) {
        Metric metric = limit.metric();
        Samples.Variant variant = samples(metric).variant(name).orElseThrow();
        boolean isHere = ForkValues.hold(variant.now(), metric);
        if (isHere
                && (!limit.needsReference()
                        || variant.reference().isEmpty()
                        || ForkValues.hold(variant.reference(), metric))) {
            return;
        }
        if (metric.isLatency()) {
            throw new PerfException("Calls were not timed one by one, so there is no " + metric.label()
                    + ". Add a @PerfLimit on a latency, or set callsPerSecond.");
        }
        String where = isHere ? " in the reference" : "";
        String problem = "the JVM" + where + " cannot measure. Use HotSpot 17.0.9 or later, or remove the limit.";
        if (metric.isCounter()) {
            problem = "was never written" + where + ". Check its name, and call Counters.add even with 0.";
        } else if (metric.equals(Metric.PROCESS_CPU_TIME)) {
            problem = "could not be measured" + where
                    + ". The CPU time of child processes is known only on Linux: run it there, or remove the limit.";
        }
        throw new PerfException("There is a limit on " + metric.label() + ", which " + problem);
    }

    /** Of the two baselines, one that cannot be made up for by recording matters more. */
    private Optional<NoReference> noReference() {
        Comparison comparison = experiment.comparison();
        Optional<NoReference> ofWork = plan.needsCountedReference() ? comparison.missingWork() : Optional.empty();
        return ofWork.filter(missing -> !missing.callsForRecording())
                .or(comparison::missing)
                .or(() -> ofWork);
    }

    /** What a result hook is told: the verdict of the limits alone, before any slowdown is accepted. */
    Verdict verdictOfLimits() {
        Settings.Mode mode = experiment.mode() == Settings.Mode.ACCEPT ? Settings.Mode.CHECK : experiment.mode();
        return new Verdicts(mode, experiment.settings().missing(), false)
                .decide(ofLimits(), noReference(), Optional.empty(), true)
                .verdict();
    }

    /** Assertions come too late to be explained, since a hook is given the finished result. */
    Explanation explanation() {
        return new Explanation(experiment, evidence, decide(ofLimits(), noReference()), counted);
    }

    Decision decision() {
        List<Check> checks = ofLimits();
        Optional<NoReference> noReference = noReference();
        for (Observation.Asserted asserted : assertions) {
            Optional<Check> check = check(asserted);
            check.ifPresent(checks::add);
            if (check.isEmpty() && !isUnchecked(asserted.limit()) && noReference.isEmpty() && !experiment.records()) {
                noReference = Optional.of(NoReference.because(NoReference.Reason.METRIC_NOT_HELD));
            }
        }
        return decide(checks, noReference);
    }

    private Decision decide(List<Check> checks, Optional<NoReference> noReference) {
        boolean needsNoLimit =
                experiment.comparison().isHealthCheck() || plan.variants().size() > 1;
        return Verdicts.under(experiment).decide(checks, noReference, stop(), needsNoLimit);
    }

    /** Counts decide a timed scenario only by failing it. */
    JudgedBy judgedBy(Decision decision) {
        boolean isFailedByCount = decision.verdict() == Verdict.REGRESSED
                && (decision.checks().get(0).limit().metric().isCounted()
                        || counted.contains(decision.checks().get(0)));
        return !hasTimings() || isFailedByCount ? JudgedBy.WORK : JudgedBy.TIME;
    }

    /** For each variant, the limits that timing judges. */
    List<List<Limit>> timedLimits() {
        return judge.limits();
    }
}
