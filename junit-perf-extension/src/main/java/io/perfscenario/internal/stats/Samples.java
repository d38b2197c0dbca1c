package io.perfscenario.internal.stats;

import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Workload;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * All samples of a scenario so far.
 *
 * @param variants one for each variant
 * @param paired whether each reference fork took turns with today's fork of the same index, or is from a baseline
 */
public record Samples(Workload workload, List<Variant> variants, boolean paired) {

    /**
     * One variant's forks.
     *
     * @param reference empty if it has none
     * @param work how its counted work compares with the reference's, if that is known
     */
    public record Variant(String name, List<ForkValues> now, List<ForkValues> reference, Optional<WorkChange> work) {
        public Variant(String name, List<ForkValues> now, List<ForkValues> reference) {
            this(name, now, reference, Optional.empty());
        }

        public Variant with(Optional<WorkChange> change) {
            return new Variant(name, now, reference, change);
        }
    }

    public int forks() {
        return variants.get(0).now().size();
    }

    public Optional<Variant> variant(String name) {
        return variants.stream().filter(variant -> variant.name().equals(name)).findFirst();
    }

    /** What a limit with this basis is set against; empty if either side lacks the metric. */
    public Optional<Estimate> estimate(Variant variant, Metric metric, Limit.Basis basis) {
        if (!ForkValues.hold(variant.now(), metric)) {
            return Optional.empty();
        }
        return switch (basis) {
            case ABSOLUTE, TIMETABLE -> Optional.of(level(variant.now(), metric));
            case FIRST_VARIANT, FIRST_SIZE, SIZE_BEFORE -> ratio(variant.now(), other(variant, basis), metric, true);
            case REFERENCE -> ratio(variant.now(), variant.reference(), metric, paired);
        };
    }

    /** Whether every fork made enough calls for the metric to mean something. */
    public boolean hasCallsFor(Variant variant, Metric metric, Limit.Basis basis) {
        return Stream.concat(variant.now().stream(), other(variant, basis).stream())
                .allMatch(fork -> fork.calls() >= metric.callsNeeded());
    }

    /** A percentile of too few calls comes out low, so the same code would look slower in many more calls. */
    boolean understatesReference(Variant variant, Limit limit) {
        return limit.isRelative()
                && other(variant, limit.basis()).stream()
                        .allMatch(fork -> fork.calls() < limit.metric().callsNeeded()
                                && variant.now().stream().allMatch(now -> now.calls() > 2 * fork.calls()));
    }

    private List<ForkValues> other(Variant variant, Limit.Basis basis) {
        return switch (basis) {
            case ABSOLUTE, TIMETABLE -> List.of();
            case FIRST_VARIANT, FIRST_SIZE -> variants.get(0).now();
            case SIZE_BEFORE -> variants.get(variants.indexOf(variant) - 1).now();
            case REFERENCE -> variant.reference();
        };
    }

    /** As if measuring had gone on to so many forks, which repeat those so far. */
    Samples extendedTo(int count) {
        UnaryOperator<List<ForkValues>> extend = forks -> IntStream.range(0, count)
                .mapToObj(i -> forks.get(i % forks.size()))
                .toList();
        return map(variant -> new Variant(
                variant.name(),
                extend.apply(variant.now()),
                paired ? extend.apply(variant.reference()) : variant.reference(),
                variant.work()));
    }

    /** As if every variant's count had come out so. */
    public Samples with(WorkChange work) {
        return map(variant -> variant.with(Optional.of(work)));
    }

    private Samples map(UnaryOperator<Variant> change) {
        return new Samples(workload, variants.stream().map(change).toList(), paired);
    }

    /** Whether some fork keeps a ceiling, if it is set against the other side's highest. */
    public boolean overlaps(Variant variant, Limit ceiling) {
        ToDoubleFunction<ForkValues> value =
                fork -> Math.max(fork.get(ceiling.metric()), ceiling.metric().resolution(workload));
        double highest = other(variant, ceiling.basis()).stream()
                .mapToDouble(value)
                .max()
                .orElse(1);
        return variant.now().stream().anyMatch(fork -> ceiling.excess(value.applyAsDouble(fork) / highest) <= 1);
    }

    public boolean hasCallsFor(Check check) {
        return variants.stream()
                .filter(variant -> variant.name().equals(check.variant()))
                .allMatch(variant -> hasCallsFor(
                        variant, check.limit().metric(), check.limit().basis()));
    }

    /** Every metric that the variant's forks hold, with its intervals. */
    public Map<String, MetricSummary> metrics(Variant variant) {
        Map<String, MetricSummary> metrics = new LinkedHashMap<>();
        variant.now().stream()
                .flatMap(fork -> fork.metrics().keySet().stream())
                .distinct()
                .map(Metric::withKey)
                .filter(metric ->
                        ForkValues.hold(variant.now(), metric) && hasCallsFor(variant, metric, Limit.Basis.ABSOLUTE))
                .forEach(metric -> metrics.put(metric.key(), summary(variant, metric)));
        return metrics;
    }

    private MetricSummary summary(Variant variant, Metric metric) {
        double[] values = values(variant.now(), fork -> fork.get(metric));
        Interval level = Estimates.level(metric, values).interval();
        double mean = StatUtils.mean(values);
        // Collections are too few in a fork for a ratio of them to mean anything.
        boolean compares = metric.isComparable();
        Optional<Interval> ratio = Optional.empty();
        if (compares && hasCallsFor(variant, metric, Limit.Basis.REFERENCE)) {
            ratio = estimate(variant, metric, Limit.Basis.REFERENCE).map(Estimate::interval);
        }
        Optional<Interval> ofFirst = Optional.empty();
        if (compares && variants.size() > 1) {
            ofFirst = estimate(variant, metric, Limit.Basis.FIRST_VARIANT)
                    .map(estimate -> variant.equals(variants.get(0)) ? new Interval(1, 1, 1) : estimate.interval());
        }
        Optional<Double> reference = Optional.empty();
        if (ForkValues.hold(variant.reference(), metric)) {
            reference = Optional.of(StatUtils.mean(values(variant.reference(), fork -> fork.get(metric))));
        }
        return new MetricSummary(
                mean,
                values.length,
                Math.sqrt(StatUtils.variance(values)),
                Math.min(mean, level.low()),
                Math.max(mean, level.high()),
                reference,
                ratio.map(Interval::value),
                ratio.map(Interval::low),
                ratio.map(Interval::high),
                ofFirst);
    }

    private Estimate level(List<ForkValues> forks, Metric metric) {
        Estimate level = Estimates.level(metric, values(forks, fork -> fork.get(metric)));
        return metric.isTimed() && isProbed(forks) ? MachineCorrection.alone(metric, forks, level) : level;
    }

    private Optional<Estimate> ratio(List<ForkValues> now, List<ForkValues> other, Metric metric, boolean inPairs) {
        Metric compared = metric.comparedAs(workload);
        if (!ForkValues.hold(now, compared) || !ForkValues.hold(other, compared)) {
            return Optional.empty();
        }
        double power = compared.higherIsBetter() == metric.higherIsBetter() ? 1 : -1;
        ToDoubleFunction<ForkValues> value =
                fork -> Math.pow(Math.max(fork.get(compared), compared.resolution(workload)), power);
        if (inPairs) {
            return Optional.of(Estimates.paired(metric, values(now, value), values(other, value)));
        }
        boolean probed = isProbed(now) && isProbed(other);
        return Optional.of(
                metric.isTimed() && probed
                        ? MachineCorrection.againstBaseline(metric, now, other, value)
                        : Estimates.independent(
                                metric, values(now, value), values(other, value), Estimates.drift(metric, probed)));
    }

    static boolean isProbed(List<ForkValues> forks) {
        return forks.stream().allMatch(fork -> fork.probe().isPresent());
    }

    static double[] values(List<ForkValues> forks, ToDoubleFunction<ForkValues> value) {
        return forks.stream().mapToDouble(value).toArray();
    }
}
