package io.perfscenario.assertj;

import io.perfscenario.PerfResult;
import io.perfscenario.internal.flow.JudgedResult;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Limits;
import io.perfscenario.internal.plan.Metric;
import org.assertj.core.api.AbstractAssert;

/** Assertions on one metric or counter of a result. See {@link PerfAssertions}. */
public final class MetricAssert extends AbstractAssert<MetricAssert, PerfResult> {
    private final Metric metric;

    MetricAssert(PerfResult result, Metric metric) {
        super(result, MetricAssert.class);
        this.metric = metric;
    }

    /** Asserts a ceiling against the baseline or the other build: {@code 105} allows 5% more. */
    public MetricAssert isAtMostPercentOfReference(double percent) {
        return keeps(Limits.maxPercent(metric, Limit.Basis.REFERENCE, percent));
    }

    /** Asserts a floor against the baseline or the other build, on throughput or a counter. */
    public MetricAssert isAtLeastPercentOfReference(double percent) {
        return keeps(Limits.minPercent(metric, Limit.Basis.REFERENCE, percent));
    }

    /** Asserts a ceiling against the first variant: {@code 50} asks for half or less. */
    public MetricAssert isAtMostPercentOfFirstVariant(double percent) {
        return keeps(Limits.maxPercent(metric, Limit.Basis.FIRST_VARIANT, percent));
    }

    /** Asserts a floor against the first variant, on throughput or a counter. */
    public MetricAssert isAtLeastPercentOfFirstVariant(double percent) {
        return keeps(Limits.minPercent(metric, Limit.Basis.FIRST_VARIANT, percent));
    }

    /** Asserts an absolute ceiling, such as {@code "2ms"}, {@code "4KiB"} or {@code "3"}. */
    public MetricAssert isAtMost(String amount) {
        return keeps(Limits.max(metric, amount));
    }

    /** Asserts an absolute floor, such as {@code "5000/s"}, on throughput or a counter. */
    public MetricAssert isAtLeast(String amount) {
        return keeps(Limits.min(metric, amount));
    }

    @SuppressWarnings("PatternMatchingInstanceof") // Packaged for Java 8.
    private MetricAssert keeps(Limit limit) {
        if (!(actual instanceof JudgedResult)) {
            throw new IllegalArgumentException("These assertions need the result that @AfterScenario was given");
        }
        ((JudgedResult) actual).enforce(limit);
        return this;
    }
}
