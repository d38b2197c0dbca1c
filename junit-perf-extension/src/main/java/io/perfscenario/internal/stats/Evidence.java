package io.perfscenario.internal.stats;

import io.perfscenario.internal.model.Check;
import io.perfscenario.internal.model.ForkValues;
import io.perfscenario.internal.model.Interval;
import io.perfscenario.internal.model.Limit;
import io.perfscenario.internal.model.Measure;
import io.perfscenario.internal.model.MetricResult;
import io.perfscenario.internal.model.Workload;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * All samples of a scenario so far.
 *
 * @param arms one for each variant
 * @param paired whether each reference fork took turns with today's fork of the same index, or is from a baseline
 */
public record Evidence(Workload workload, List<Arm> arms, boolean paired) {

    /**
     * One variant's forks.
     *
     * @param reference empty if it has none
     */
    public record Arm(String variant, List<ForkValues> now, List<ForkValues> reference) {}

    public int forks() {
        return arms.get(0).now().size();
    }

    /** What a limit with this basis is set against; empty if either side lacks the measure. */
    public Optional<Estimate> estimate(Arm arm, Measure measure, Limit.Basis basis) {
        if (!ForkValues.hold(arm.now(), measure)) {
            return Optional.empty();
        }
        return switch (basis) {
            case ABSOLUTE, TIMETABLE -> Optional.of(level(arm.now(), measure));
            case FIRST_VARIANT -> ratio(arm.now(), arms.get(0).now(), measure, true);
            case REFERENCE -> ratio(arm.now(), arm.reference(), measure, paired);
        };
    }

    /** Whether every fork made enough calls for the measure to mean something. */
    public boolean hasCallsFor(Arm arm, Measure measure, Limit.Basis basis) {
        return Stream.concat(arm.now().stream(), arm.reference().stream().filter(any -> basis == Limit.Basis.REFERENCE))
                .allMatch(fork -> fork.calls() >= measure.callsNeeded());
    }

    public boolean hasCallsFor(Check check) {
        return arms.stream()
                .filter(arm -> arm.variant().equals(check.variant()))
                .allMatch(arm ->
                        hasCallsFor(arm, check.limit().measure(), check.limit().basis()));
    }

    /** Every measure that the arm's forks hold, with its intervals. */
    public Map<String, MetricResult> metrics(Arm arm) {
        Map<String, MetricResult> metrics = new LinkedHashMap<>();
        arm.now().stream()
                .flatMap(fork -> fork.metrics().keySet().stream())
                .distinct()
                .map(Measure::new)
                .filter(measure ->
                        ForkValues.hold(arm.now(), measure) && hasCallsFor(arm, measure, Limit.Basis.ABSOLUTE))
                .forEach(measure -> metrics.put(measure.key(), metric(arm, measure)));
        return metrics;
    }

    private MetricResult metric(Arm arm, Measure measure) {
        double[] values = values(arm.now(), fork -> fork.get(measure));
        Interval level = Estimates.level(measure, values).interval();
        double mean = StatUtils.mean(values);
        // Collections are too few in a fork for a ratio of them to mean anything.
        boolean compares = !measure.equals(Measure.GC_COUNT) && !measure.equals(Measure.GC_TIME);
        Optional<Interval> ratio = estimate(arm, measure, Limit.Basis.REFERENCE)
                .filter(any -> compares && hasCallsFor(arm, measure, Limit.Basis.REFERENCE))
                .map(Estimate::interval);
        return new MetricResult(
                mean,
                values.length,
                Math.sqrt(StatUtils.variance(values)),
                Math.min(mean, level.low()),
                Math.max(mean, level.high()),
                Optional.of(arm.reference())
                        .filter(forks -> ForkValues.hold(forks, measure))
                        .map(forks -> StatUtils.mean(values(forks, fork -> fork.get(measure)))),
                ratio.map(Interval::value),
                ratio.map(Interval::low),
                ratio.map(Interval::high),
                estimate(arm, measure, Limit.Basis.FIRST_VARIANT)
                        .filter(any -> compares && arms.size() > 1)
                        .map(estimate -> arm.equals(arms.get(0)) ? new Interval(1, 1, 1) : estimate.interval()));
    }

    private Estimate level(List<ForkValues> forks, Measure measure) {
        Estimate level = Estimates.level(measure, values(forks, fork -> fork.get(measure)));
        return measure.isTimed() && isWitnessed(forks) ? Allowance.alone(measure, forks, level) : level;
    }

    private Optional<Estimate> ratio(List<ForkValues> now, List<ForkValues> other, Measure measure, boolean inPairs) {
        if (!ForkValues.hold(other, measure)) {
            return Optional.empty();
        }
        ToDoubleFunction<ForkValues> value = fork -> Math.max(fork.get(measure), resolution(measure));
        if (inPairs) {
            return Optional.of(Estimates.paired(measure, values(now, value), values(other, value)));
        }
        boolean witnessed = isWitnessed(now) && isWitnessed(other);
        Estimate plain = Estimates.independent(
                measure, values(now, value), values(other, value), Estimates.drift(measure, witnessed));
        if (!measure.isTimed() || !witnessed) {
            return Optional.of(plain);
        }
        // A timetable, and not the machine, sets the throughput.
        boolean paced =
                measure.equals(Measure.THROUGHPUT) && workload.callsPerSecond().isPresent();
        return Optional.of(
                paced ? Allowance.alone(measure, now, plain) : Allowance.againstBaseline(measure, now, other, value));
    }

    /** Values under this count as this in a ratio, so that zero has one, and next to nothing never doubles. */
    double resolution(Measure measure) {
        double perCall = switch (measure.dimension()) {
            case RATE -> 0;
            case TIME -> 0.1;
            case BYTES -> 1;
            case COUNT -> 1e-9;
        };
        return perCall / workload.opsPerCall();
    }

    static boolean isWitnessed(List<ForkValues> forks) {
        return forks.stream().allMatch(fork -> fork.witness().isPresent());
    }

    private static double[] values(List<ForkValues> forks, ToDoubleFunction<ForkValues> value) {
        return forks.stream().mapToDouble(value).toArray();
    }
}
