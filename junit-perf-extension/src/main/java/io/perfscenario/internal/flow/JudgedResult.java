package io.perfscenario.internal.flow;

import io.perfscenario.PerfResult;
import io.perfscenario.Verdict;
import io.perfscenario.internal.plan.CallPattern;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.stats.MetricSummary;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** The one kind of {@link PerfResult}. It keeps the samples, so that assertions can be judged as limits are. */
public final class JudgedResult implements PerfResult {
    private final Trial trial;
    private final Checks checks;
    private final String variant;

    JudgedResult(Trial trial, Checks checks, String variant) {
        this.trial = trial;
        this.checks = checks;
        this.variant = variant;
    }

    @Override
    public String scenario() {
        return trial.scenario().name().title();
    }

    @Override
    public Verdict verdict() {
        return checks.verdictOfLimits();
    }

    @Override
    public int forks() {
        return trial.rounds();
    }

    @Override
    public double value(io.perfscenario.Metric metric) {
        return summary(Metric.of(metric)).value();
    }

    @Override
    public double counter(String name) {
        return summary(Metric.counter(name)).value();
    }

    @Override
    public double calls(String pattern) {
        return summary(Metric.calls(CallPattern.parse(pattern))).value();
    }

    @Override
    public OptionalDouble ratio(io.perfscenario.Metric metric) {
        return summary(Metric.of(metric)).ratio().map(OptionalDouble::of).orElse(OptionalDouble.empty());
    }

    @Override
    public PerfResult variant(String name) {
        return trial.timing()
                .evidence()
                .variant(name)
                .map(other -> new JudgedResult(trial, checks, name))
                .orElseThrow(() -> Refusals.noSuchVariant(scenario(), name));
    }

    private MetricSummary summary(Metric metric) {
        if (metric.isCounted()) {
            trial.counting().include(metric);
            trial.counting().settle(List.of());
        }
        Map<String, MetricSummary> metrics = trial.metrics(variant);
        return Optional.ofNullable(metrics.get(metric.key()))
                .orElseThrow(() -> Refusals.noValue(scenario(), metric, metrics.keySet()));
    }

    /** Judges an assertion, and throws if it is broken. */
    public void enforce(Limit limit) {
        checks.assertThat(variant, limit);
    }
}
