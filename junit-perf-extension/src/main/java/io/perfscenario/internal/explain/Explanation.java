package io.perfscenario.internal.explain;

import io.perfscenario.Verdict;
import io.perfscenario.internal.compare.Comparison;
import io.perfscenario.internal.compare.Experiment;
import io.perfscenario.internal.compare.VariantSides;
import io.perfscenario.internal.evidence.Counts;
import io.perfscenario.internal.evidence.Evidence;
import io.perfscenario.internal.evidence.Observation;
import io.perfscenario.internal.evidence.Timings;
import io.perfscenario.internal.measure.Side;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.profile.Cause;
import io.perfscenario.internal.profile.Causes;
import io.perfscenario.internal.profile.CountedCause;
import io.perfscenario.internal.profile.Profile;
import io.perfscenario.internal.protocol.WorkSample;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.result.Baseline;
import io.perfscenario.internal.result.Decision;
import io.perfscenario.internal.result.Result;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.Estimate;
import io.perfscenario.internal.stats.Samples;
import io.perfscenario.internal.stats.WorkChange;
import io.perfscenario.internal.stats.WorkRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Where a loss comes from and what qualifies a verdict, and which further forks it takes to tell. */
public final class Explanation {
    /** Work explains a loss if it rose by this share of it, on a logarithmic scale. The weights are no more exact. */
    private static final double EXPLAINING_SHARE = 0.25;

    private final Experiment experiment;
    private final Evidence evidence;
    private final Decision decision;
    private final List<Check> counted;
    private final Counts counts;
    private final Timings timings;
    private final Settings.Profiling when;

    /** {@code counted} are those of the decision's checks that rest on counts. */
    public Explanation(Experiment experiment, Evidence evidence, Decision decision, List<Check> counted) {
        this.experiment = experiment;
        this.evidence = evidence;
        this.decision = decision;
        this.counted = counted;
        counts = new Counts(experiment, evidence);
        timings = new Timings(experiment, evidence);
        when = experiment.settings().profile();
    }

    /** Whether a baseline, a note or the cause needs another round of counts. */
    public boolean wantsCounts() {
        // A first check's work baseline never leaves this machine, so it only serves to find causes.
        boolean isForBaseline = decision.verdict() == Verdict.RECORDED
                && (experiment.recordsWork() || experiment.records())
                && (experiment.mode() == Settings.Mode.RECORD || when != Settings.Profiling.NEVER);
        return ((isForBaseline || countsInPlaceOfTime())
                        && counts.settle(List.of()).isEmpty())
                || explaining()
                        .filter(limit -> !isSeenAlready(limit)
                                && counts.settle(List.of(limit)).isEmpty())
                        .isPresent();
    }

    /** Whether the work baseline stands in for a timed one that this machine lacks. */
    private boolean countsInPlaceOfTime() {
        Comparison comparison = experiment.comparison();
        return experiment.plan().allowsTiming()
                && comparison.missing().isPresent()
                && comparison.workBaseline().isPresent()
                && decision.verdict() != Verdict.REGRESSED;
    }

    private Optional<Check> broken() {
        return decision.checks().stream().findFirst().filter(check -> check.status() == Check.Status.BROKEN);
    }

    private VariantSides worstVariant() {
        return decision.checks().isEmpty()
                ? experiment.variants().get(0)
                : experiment.variant(decision.checks().get(0).variant());
    }

    /** What counts would show of a broken limit. */
    private static Metric countedMetric(Limit limit) {
        Metric metric = limit.metric();
        return metric.pattern().isPresent() || metric.equals(Metric.ALLOCATION) ? metric : Metric.WORK;
    }

    /** If timing has broken a relative limit: the ceiling that counts must break to explain that. */
    private Optional<Limit> explaining() {
        Optional<Check> timed = broken().filter(
                        check -> !counted.contains(check) && check.limit().isRelative());
        if (timed.isEmpty()
                || when == Settings.Profiling.NEVER
                || (timed.get().limit().needsReference() && !experiment.hasCountedReference())) {
            return Optional.empty();
        }
        Limit limit = timed.get().limit();
        double loss = Math.abs(Math.log(timed.get().observed().value()));
        return Optional.of(
                new Limit(countedMetric(limit), limit.basis(), Limit.Kind.CEILING, Math.exp(EXPLAINING_SHARE * loss)));
    }

    /** Whether the counts that helped to end timing repeat, and are past the ceiling. */
    private boolean isSeenAlready(Limit ceiling) {
        return ceiling.metric().equals(Metric.WORK)
                && timings.workChange(worstVariant())
                        .filter(WorkChange::repeats)
                        .isPresent()
                && workRatio(worstVariant(), ceiling.basis())
                        .filter(ratio -> ceiling.excess(ratio) > 1)
                        .isPresent();
    }

    private Optional<Double> workRatio(VariantSides variant, Limit.Basis basis) {
        Samples samples = counts.samples();
        return samples.estimate(samples.variant(variant.name()).orElseThrow(), Metric.WORK, basis)
                .map(Estimate::value);
    }

    /** The counts' check of the {@link #explaining} ceiling, where it took counts of its own. */
    private Optional<Check> explainingCheck() {
        return explaining()
                .filter(limit -> !isSeenAlready(limit))
                .flatMap(limit -> counts.settle(List.of(limit))
                        .flatMap(settled -> counts.check(settled, worstVariant().name(), limit, 0)));
    }

    /** Where the worst variant has more than the side that its limit sets it against, or else where it has the most. */
    public Optional<CountedCause> countedCause() {
        boolean isExplained = broken().filter(counted::contains).isPresent()
                || explaining().filter(this::isSeenAlready).isPresent()
                || explainingCheck()
                        .filter(check -> check.status() == Check.Status.BROKEN)
                        .isPresent();
        if (!isExplained) {
            return Optional.empty();
        }
        Limit limit = broken().orElseThrow().limit();
        Causes.Side now = countOf(worstVariant().now());
        Optional<Causes.Side> other = otherSide(limit)
                .map(this::countOf)
                .or(() -> experiment
                        .workBaseline(worstVariant())
                        .map(old -> new Causes.Side(old.forks().get(0).metrics(), old.graph())));
        return Causes.between(countedMetric(limit), now, other)
                .or(() -> Causes.between(countedMetric(limit), now, Optional.empty()));
    }

    private Causes.Side countOf(Side side) {
        WorkSample count = counts.first(side).orElseThrow();
        return new Causes.Side(count.metrics(), count.graph());
    }

    /** The live side that a limit sets the worst variant against. */
    private Optional<Side> otherSide(Limit limit) {
        List<VariantSides> all = experiment.variants();
        return switch (limit.basis()) {
            case FIRST_VARIANT, FIRST_SIZE -> Optional.of(all.get(0).now());
            case SIZE_BEFORE ->
                Optional.of(all.get(all.indexOf(worstVariant()) - 1).now());
            case REFERENCE, ABSOLUTE, TIMETABLE -> worstVariant().reference();
        };
    }

    /** For a baseline, or for a loss that counts do not explain. Someone who has fixed every size gets no baseline's. */
    public List<Side> sidesToProfile() {
        Plan plan = experiment.plan();
        boolean always = when == Settings.Profiling.ALWAYS;
        if (when == Settings.Profiling.NEVER
                || timings.rounds() == 0
                || plan.sizes().inTestJvm()) {
            return List.of();
        }
        if (decision.verdict() == Verdict.RECORDED) {
            boolean isWanted = experiment.records() && (always || !plan.sizes().areAllGiven());
            return isWanted ? experiment.sidesOfThisBuild() : List.of();
        }
        return always || (broken().isPresent() && countedCause().isEmpty())
                ? Stream.concat(Stream.of(worstVariant().now()), otherSide(worstLimit()).stream())
                        .toList()
                : List.of();
    }

    private Limit worstLimit() {
        return decision.checks().isEmpty()
                ? Limit.throughputFloor(Limit.Basis.REFERENCE, 100)
                : decision.checks().get(0).limit();
    }

    public Optional<Cause> profiledCause() {
        if (decision.verdict() == Verdict.RECORDED) {
            return Optional.empty();
        }
        Limit limit = worstLimit();
        boolean bytes = limit.metric().unit() == Metric.Unit.BYTES;
        Function<Profile, Profile.Costs> costs = bytes ? Profile::allocation : Profile::time;
        Optional<Profile> other = otherSide(limit).isPresent()
                ? evidence.profile(otherSide(limit).get())
                : experiment.timedBaseline(worstVariant()).flatMap(Baseline.Recorded::profile);
        return evidence.profile(worstVariant().now())
                .map(now -> Causes.between(
                        bytes ? Metric.Unit.BYTES : Metric.Unit.TIME,
                        costs.apply(now),
                        other.map(costs),
                        costRatio(limit)));
    }

    /** Known where the profile's total is what was judged: the time of a call made back to back. */
    private Optional<Double> costRatio(Limit limit) {
        Plan plan = experiment.plan();
        if (!limit.metric().equals(Metric.THROUGHPUT)
                || plan.workload().callsPerSecond().isPresent()
                || plan.limitsBackground()) {
            return Optional.empty();
        }
        Samples samples = timings.samples();
        Limit.Basis basis = limit.isRelative() ? limit.basis() : Limit.Basis.REFERENCE;
        return samples.estimate(samples.variant(worstVariant().name()).orElseThrow(), Metric.THROUGHPUT, basis)
                .map(ratio -> 1 / ratio.value());
    }

    /** {@code unchecked} are the limits that need timing, where there was none. */
    public List<String> notes(List<Limit> unchecked) {
        List<String> notes = new ArrayList<>();
        if (experiment.comparison().referenceCopy().equals(Optional.of(Result.ScenarioCopy.OWN))) {
            notes.add("Today's scenario does not run on the base, so the base ran its own copy of it.");
        }
        if (experiment.needsTiming() && timings.rounds() == 0 && decision.verdict() == Verdict.PASSED) {
            notes.add("It meets only added code that nothing ran, and does the same work, so it was not timed.");
        }
        if (timings.rounds() > 0 && experiment.settings().measure() == Settings.Measure.WORK) {
            notes.add("Its count could not pass it, and work is not time, so it was timed.");
        }
        if (timings.rounds() > 0) {
            notes.addAll(TimingNotes.on(experiment, evidence, decision.checks()));
        }
        for (VariantSides variant : countsInPlaceOfTime() ? experiment.variants() : List.<VariantSides>of()) {
            workRatio(variant, Limit.Basis.REFERENCE)
                    .ifPresent(ratio -> notes.add("The work baseline holds on every machine, and "
                            + (variant.name().isEmpty() ? "the scenario" : variant.name()) + " does "
                            + Figures.percent(ratio)
                            + " of its work. To judge the floor by work: -Dperf.measure=work"));
        }
        explainingCheck().flatMap(this::whyNotExplained).ifPresent(notes::add);
        notes.addAll(CountNotes.on(experiment, counts, counted, unchecked));
        failure(Observation.Purpose.EXTRA_COUNT, "Counting").ifPresent(notes::add);
        failure(Observation.Purpose.PROFILE, "Profiling").ifPresent(notes::add);
        return notes;
    }

    private Optional<String> whyNotExplained(Check check) {
        // The work baseline may be newer than the timed one, and hold the rise already.
        boolean roseSinceTimed = timings.workChange(worstVariant())
                .filter(work -> WorkRule.isPast(worstLimit(), work))
                .isPresent();
        if (check.status() == Check.Status.BROKEN || roseSinceTimed) {
            return Optional.empty();
        }
        Metric metric = check.limit().metric();
        return Optional.of("The counted " + metric.label() + " is at "
                + Figures.percent(check.observed().value())
                + ", which does not explain the loss. Counts cannot see "
                + (metric.equals(Metric.ALLOCATION)
                        ? "objects that escape analysis no longer removes."
                        : "cache misses, contention, the length of a wait, a server or the JIT compiler's choices."));
    }

    private Optional<String> failure(Observation.Purpose purpose, String activity) {
        return evidence.failure(purpose)
                .map(failed -> activity + " failed ("
                        + failed.cause().getClass().getSimpleName() + "), which does not affect the verdict.");
    }
}
