package io.perfscenario.internal.flow;

import io.perfscenario.PerfResult;
import io.perfscenario.Verdict;
import io.perfscenario.internal.plan.CallPattern;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.stats.MetricSummary;
import java.util.Map;
import java.util.OptionalDouble;

/** The one kind of {@link PerfResult}. It keeps the samples, so that assertions can be judged as limits are. */
public final class JudgedResult implements PerfResult {
    private final ResultHooks hooks;
    private final String title;
    private final String variant;

    JudgedResult(ResultHooks hooks, String title, String variant) {
        this.hooks = hooks;
        this.title = title;
        this.variant = variant;
    }

    @Override
    public String scenario() {
        return title;
    }

    @Override
    public Verdict verdict() {
        return hooks.judgement().verdictOfLimits();
    }

    @Override
    public int forks() {
        return hooks.timings().forksPerSide();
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
        if (hooks.timings().samples().variant(name).isEmpty()) {
            throw new IllegalArgumentException(title + " has no variant \"" + name + "\"");
        }
        return new JudgedResult(hooks, title, name);
    }

    private MetricSummary summary(Metric metric) {
        if (metric.isCounted()) {
            hooks.count(metric);
        }
        Map<String, MetricSummary> metrics = hooks.timings().metrics(variant);
        MetricSummary summary = metrics.get(metric.key());
        if (summary == null) {
            throw new IllegalArgumentException(
                    title + " has no value for " + metric.label() + ". It has: " + String.join(", ", metrics.keySet()));
        }
        return summary;
    }

    /** Judges an assertion, and throws if it is broken. */
    public void enforce(Limit limit) {
        hooks.assertThat(variant, limit);
    }
}
