package io.perfscenario.internal.evidence;

import io.perfscenario.internal.compare.Experiment;
import io.perfscenario.internal.compare.VariantSides;
import io.perfscenario.internal.measure.Arrangement;
import io.perfscenario.internal.measure.Side;
import io.perfscenario.internal.measure.TimedFork;
import io.perfscenario.internal.measure.TimedRound;
import io.perfscenario.internal.os.CpuQuota;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.plan.WorkKind;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.result.Baseline;
import io.perfscenario.internal.stats.Budget;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.ForkSample;
import io.perfscenario.internal.stats.ForkValues;
import io.perfscenario.internal.stats.MetricSummary;
import io.perfscenario.internal.stats.Reduction;
import io.perfscenario.internal.stats.Run;
import io.perfscenario.internal.stats.Samples;
import io.perfscenario.internal.stats.WorkChange;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The timed forks so far, with what the counts say of them. A round is one fork of each side. */
public final class Timings {
    /** Counts say too little of a scenario that computes for less than this share of its time. */
    private static final double LEAST_COMPUTING = 0.75;

    private final Experiment experiment;
    private final Counts counts;
    private final List<Observation.Timed> all;
    private final List<TimedRound> fair;

    public Timings(Experiment experiment, Evidence evidence) {
        this.experiment = experiment;
        counts = new Counts(experiment, evidence);
        all = evidence.all(Observation.Timed.class);
        Arrangement arrangement = arrangement();
        fair = all.stream()
                .filter(timed -> timed.arrangement() == arrangement)
                .map(Observation.Timed::round)
                .toList();
    }

    /** The one that the sides have turned out to need. Rounds under another do not count. */
    public Arrangement arrangement() {
        return all.stream()
                .map(timed -> timed.round().needed())
                .max(Comparator.naturalOrder())
                .orElse(Arrangement.TURNS);
    }

    public int rounds() {
        return fair.size();
    }

    public List<TimedFork> of(Side side) {
        return fair.stream()
                .map(round -> round.forks().get(side))
                .filter(Objects::nonNull)
                .toList();
    }

    public List<ForkSample> forks(Side side) {
        return of(side).stream().map(TimedFork::sample).toList();
    }

    public List<Run> runs(Side side) {
        return forks(side).stream().flatMap(fork -> fork.runs().stream()).toList();
    }

    public List<ForkValues> values(Side side) {
        return of(side).stream()
                .map(fork -> Reduction.of(
                        fork.sample(), experiment.plan().workload(), fork.jvm().cores()))
                .toList();
    }

    public Samples samples() {
        List<Samples.Variant> variants = new ArrayList<>();
        for (VariantSides variant : experiment.variants()) {
            List<ForkValues> reference = variant.reference()
                    .map(this::values)
                    .or(() -> experiment.timedBaseline(variant).map(Baseline.Recorded::forks))
                    .orElse(List.of());
            variants.add(new Samples.Variant(variant.name(), values(variant.now()), reference, workChange(variant)));
        }
        return new Samples(
                experiment.plan().workload(),
                variants,
                experiment.comparison().live().isPresent());
    }

    public Budget budget() {
        Duration spent = all.stream().map(Observation.Timed::took).reduce(Duration.ZERO, Duration::plus);
        return new Budget(experiment.plan().sizes().forks(), experiment.plan().budget(), spent);
    }

    public boolean wasShortOfMemory() {
        return fair.stream().anyMatch(TimedRound::shortOfMemory);
    }

    public CpuQuota.Periods periods() {
        return all.stream().map(Observation.Timed::periods).reduce(CpuQuota.Periods.NONE, CpuQuota.Periods::plus);
    }

    /** How the variant's counted work compares with that of the code that it is timed against. */
    public Optional<WorkChange> workChange(VariantSides variant) {
        if (counts.rounds() == 0 || !counts.gaps(Metric.WORK).isEmpty() || !canUseCounts()) {
            return Optional.empty();
        }
        List<ForkValues> reference = variant.reference().map(counts::values).orElseGet(() -> recordedWork(variant));
        return Optional.of(WorkChange.between(counts.values(variant.now()), reference));
    }

    /** An accepted slowdown becomes a limit, so it needs a precise figure. A count leaves out a group's other members. */
    public boolean canUseCounts() {
        Workload workload = experiment.plan().workload();
        return experiment.mode() != Settings.Mode.ACCEPT
                && workload.companions().isEmpty()
                && (experiment.comparison().comparesCode()
                        || experiment.variants().stream()
                                .noneMatch(variant -> recordedWork(variant).isEmpty()))
                && experiment.sides().stream().allMatch(side -> computes(runs(side), workload.threads()));
    }

    private List<ForkValues> recordedWork(VariantSides variant) {
        return experiment
                .timedBaseline(variant)
                .flatMap(Baseline.Recorded::work)
                .filter(work -> work.weights() == WorkKind.VERSION)
                .map(Baseline.Work::forks)
                .orElse(List.of());
    }

    static boolean computes(List<Run> runs, int threads) {
        long active = runs.stream()
                .mapToLong(
                        run -> Math.max(run.processCpuNanos(), run.threadCpuNanos()) + Math.max(0, run.queuedNanos()))
                .sum();
        return !runs.isEmpty()
                && active
                        >= LEAST_COMPUTING
                                * threads
                                * runs.stream().mapToLong(Run::nanos).sum();
    }

    /** Every metric of a variant. Where both kinds of fork give one, it is the timed forks'. */
    public Map<String, MetricSummary> metrics(String variant) {
        Map<String, MetricSummary> metrics = new LinkedHashMap<>();
        for (Samples samples : List.of(samples(), counts.samples())) {
            samples.metrics(samples.variant(variant).orElseThrow()).forEach(metrics::putIfAbsent);
        }
        return metrics;
    }

    public Optional<MetricSummary> summary(Check check) {
        return Optional.ofNullable(
                metrics(check.variant()).get(check.limit().metric().key()));
    }

    /** The forks of each side that a result speaks of: the timed ones, if there are any. */
    public int forksPerSide() {
        return rounds() > 0 ? rounds() : counts.rounds();
    }
}
