package io.perfscenario.internal.evidence;

import io.perfscenario.internal.compare.Experiment;
import io.perfscenario.internal.compare.VariantSides;
import io.perfscenario.internal.measure.CountedFork;
import io.perfscenario.internal.measure.Side;
import io.perfscenario.internal.plan.CallPattern;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.protocol.WorkSample;
import io.perfscenario.internal.result.WorkBaseline;
import io.perfscenario.internal.stats.Budget;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.CountJudge;
import io.perfscenario.internal.stats.ForkValues;
import io.perfscenario.internal.stats.Samples;
import io.perfscenario.internal.stats.Stop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The counting forks so far. A round is one fork of each side. */
public final class Counts {
    private final Experiment experiment;
    private final List<CallPattern> patterns;
    private final List<Observation.Counted> counted;
    private final boolean hasFailed;

    /** The counts up to the round that decided some limits, and why that round did. Later ones change nothing. */
    public record Settled(Samples samples, Stop stop) {}

    public Counts(Experiment experiment, Evidence evidence) {
        this.experiment = experiment;
        patterns = Stream.of(
                        experiment.plan().limits().map(Limit::metric),
                        evidence.all(Observation.Read.class).stream().map(Observation.Read::metric),
                        evidence.all(Observation.Asserted.class).stream()
                                .map(asserted -> asserted.limit().metric()))
                .flatMap(metrics -> metrics.flatMap(metric -> metric.pattern().stream()))
                .distinct()
                .toList();
        // A result hook may name calls that the earlier forks did not look for.
        counted = evidence.all(Observation.Counted.class).stream()
                .filter(some -> Set.copyOf(some.patterns()).equals(Set.copyOf(patterns)))
                .toList();
        hasFailed = evidence.failure(Observation.Purpose.EXTRA_COUNT).isPresent();
    }

    public List<CallPattern> patterns() {
        return patterns;
    }

    public int rounds() {
        return counted.size() / experiment.variants().size();
    }

    /** A round takes the variants in order. */
    public VariantSides nextVariant() {
        return experiment.variants().get(counted.size() % experiment.variants().size());
    }

    /** Whether counts may be taken that no limit needs. Someone who has fixed the number of calls gets none. */
    public boolean allowsExtra() {
        return !hasFailed && (rounds() > 0 || experiment.plan().allowsExtraForks());
    }

    /** Those of whole rounds. */
    public List<CountedFork> of(Side side) {
        return forks(side).limit(rounds()).toList();
    }

    public Optional<WorkSample> first(Side side) {
        return forks(side).findFirst().map(CountedFork::sample);
    }

    public List<ForkValues> values(Side side) {
        return of(side).stream().map(CountedFork::values).toList();
    }

    private Stream<CountedFork> forks(Side side) {
        return counted.stream().map(some -> some.forks().get(side)).filter(Objects::nonNull);
    }

    public Samples samples() {
        return samples(rounds());
    }

    private Samples samples(int rounds) {
        List<Samples.Variant> variants = new ArrayList<>();
        boolean paired = true;
        for (VariantSides variant : experiment.variants()) {
            List<ForkValues> reference = variant.reference()
                    .map(this::values)
                    .or(() -> experiment.workBaseline(variant).map(WorkBaseline.Recorded::forks))
                    .orElse(List.of());
            // Forks of the same round have the same order in their sets, in a baseline too.
            paired &= reference.size() >= rounds;
            variants.add(new Samples.Variant(
                    variant.name(),
                    values(variant.now()).subList(0, rounds),
                    reference.stream().limit(rounds).toList()));
        }
        return new Samples(experiment.plan().workload(), variants, paired);
    }

    /** Empty while these limits of each variant need more rounds. */
    public Optional<Settled> settleEach(List<List<Limit>> limits) {
        Plan plan = experiment.plan();
        CountJudge judge = new CountJudge(limits, experiment.recordsWork());
        // The number of forks that the user gives is for timing, if there is any, and then only caps a count.
        Optional<Integer> given = plan.sizes()
                .forks()
                .filter(forks -> forks > 0 && (!plan.allowsTiming() || forks < CountJudge.FORKS_TO_FAIL));
        for (int rounds = 1; rounds <= rounds(); rounds++) {
            Duration spent = counted.subList(0, rounds * experiment.variants().size()).stream()
                    .map(Observation.Counted::took)
                    .reduce(Duration.ZERO, Duration::plus);
            Samples samples = samples(rounds);
            Optional<Stop> stop = judge.stop(samples, new Budget(given, plan.budget(), spent));
            if (stop.isPresent()) {
                return Optional.of(new Settled(samples, stop.get()));
            }
        }
        return Optional.empty();
    }

    /** The same for limits that all variants share. With none, it is settled once the counts repeat. */
    public Optional<Settled> settle(List<Limit> limits) {
        return settleEach(Collections.nCopies(experiment.variants().size(), limits));
    }

    /** Empty if there is nothing to set the limit against. */
    public Optional<Check> check(Settled settled, String variant, Limit limit, int otherLimits) {
        Samples samples = settled.samples();
        return CountJudge.check(samples, samples.variant(variant).orElseThrow(), limit, settled.stop(), otherLimits)
                .map(check -> isInDoubt(check) ? check.undecided() : check);
    }

    /** An incomplete count may hide a loss, and another build of the JDK may feign one. */
    private boolean isInDoubt(Check check) {
        return check.status() == Check.Status.HOLDS
                ? !gaps(check.limit().metric()).isEmpty()
                : mayBeTheJdk(check);
    }

    /** Whether a check is past its limit only by a rise within the JDK, which is not the work baseline's. */
    public boolean mayBeTheJdk(Check check) {
        Limit limit = check.limit();
        Optional<WorkBaseline> baseline = experiment.comparison().workBaseline();
        if (!limit.needsReference()
                || baseline.isEmpty()
                || baseline.get().jdk().equals(jdk())
                || limit.excess(check.observed().value()) <= 1) {
            return false;
        }
        VariantSides variant = experiment.variant(check.variant());
        WorkSample now = first(variant.now()).orElseThrow();
        double rise = now.graph()
                .riseWithinJdk(experiment.workBaseline(variant).orElseThrow().graph(), limit.metric());
        double left = 1 - rise / now.metrics().getOrDefault(limit.metric().key(), 1.0);
        return limit.excess(check.observed().value() * left) <= 1;
    }

    /** The JDK that was counted. Its classes differ between systems too. */
    public String jdk() {
        return of(experiment.variants().get(0).now()).get(0).jvm().name() + " for "
                + experiment.machine().os();
    }

    /** Why the counts of a metric are incomplete, and so pass nothing. Another process makes none of this one's calls. */
    public List<String> gaps(Metric metric) {
        List<String> gaps = new ArrayList<>(listed(WorkSample::gaps));
        if (experiment.sides().stream().anyMatch(side -> always(side, fall -> !fall.hasEnded()))) {
            gaps.add("the work of a call kept falling, as when a cache fills");
        } else if (experiment.variants().stream().anyMatch(this::leavesOutMore)) {
            gaps.add("the first calls did more work than the counted ones, by more than the reference's did");
        }
        if (metric.equals(Metric.WORK)
                && experiment.sides().stream()
                        .flatMap(side -> of(side).stream())
                        .anyMatch(fork -> fork.sample().childWorked() || fork.usedOtherProcess())) {
            gaps.add("a child process did some of the work");
        }
        return gaps;
    }

    /** A rare cost looks like a cache that fills, and would be left out with the first calls. */
    private boolean leavesOutMore(VariantSides variant) {
        return variant.reference()
                .map(this::greatestFall)
                .or(() -> experiment
                        .workBaseline(variant)
                        .map(recorded -> recorded.fall().orElse(1.0)))
                .filter(share -> always(variant.now(), fall -> fall.share() < WorkSample.Fall.REAL * share))
                .isPresent();
    }

    /** Calls of uneven cost can fall by chance in one fork of several. */
    private boolean always(Side side, Predicate<WorkSample.Fall> test) {
        return rounds() > 0
                && of(side).stream().allMatch(fork -> test.test(fork.sample().fall()));
    }

    public double greatestFall(Side side) {
        return of(side).stream()
                .mapToDouble(fork -> fork.sample().fall().share())
                .min()
                .orElse(1);
    }

    /** The gaps in the counts that the scenario's limits rest on, or else in its work. */
    public List<String> gaps() {
        List<Limit> limits =
                experiment.plan().counted(experiment.plan().limits().toList());
        return (limits.isEmpty() ? Stream.of(Metric.WORK) : limits.stream().map(Limit::metric))
                .flatMap(metric -> gaps(metric).stream())
                .distinct()
                .toList();
    }

    public List<String> coarse() {
        return listed(WorkSample::coarse);
    }

    private List<String> listed(Function<WorkSample, List<String>> names) {
        return experiment.sides().stream()
                .flatMap(side -> of(side).stream())
                .flatMap(fork -> names.apply(fork.sample()).stream())
                .distinct()
                .toList();
    }
}
