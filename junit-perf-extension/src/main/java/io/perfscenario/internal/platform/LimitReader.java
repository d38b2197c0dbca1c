package io.perfscenario.internal.platform;

import io.perfscenario.PerfLimit;
import io.perfscenario.PerfScenario;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.plan.CallPattern;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Limits;
import io.perfscenario.internal.plan.Metric;
import java.lang.reflect.AnnotatedElement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.platform.commons.support.AnnotationSupport;

/** Turns {@link PerfLimit} and {@code minThroughputPercent} into limits. */
public final class LimitReader {
    private LimitReader() {}

    public static List<Limit> on(AnnotatedElement element) {
        return AnnotationSupport.findRepeatableAnnotations(element, PerfLimit.class).stream()
                .flatMap(limit -> limitsOf(limit).stream())
                .toList();
    }

    /** Empty for a percentage of zero. */
    public static Optional<Limit> floor(Limit.Basis basis, double percent) {
        return percent == 0
                ? Optional.empty()
                : Optional.of(
                        naming("minThroughputPercent", () -> Limits.minPercent(Metric.THROUGHPUT, basis, percent)));
    }

    private static List<Limit> limitsOf(PerfLimit limit) {
        List<Metric> named = new ArrayList<>();
        if (limit.metric() != io.perfscenario.Metric.THROUGHPUT) {
            named.add(Metric.of(limit.metric()));
        }
        if (!limit.counter().isEmpty()) {
            named.add(Metric.counter(limit.counter()));
        }
        if (!limit.calls().isEmpty()) {
            named.add(Metric.calls(CallPattern.parse(limit.calls())));
        }
        if (named.size() > 1) {
            throw new PerfException(
                    "a @PerfLimit names more than one of a metric, a counter and calls; use one for each");
        }
        Metric metric = named.isEmpty() ? Metric.THROUGHPUT : named.get(0);
        List<Limit> limits = new ArrayList<>();
        if (limit.maxPercent() != PerfScenario.UNSET) {
            limits.add(naming(
                    "@PerfLimit maxPercent",
                    () -> Limits.maxPercent(metric, Limit.Basis.REFERENCE, limit.maxPercent())));
        }
        if (!limit.max().isEmpty()) {
            limits.add(naming("@PerfLimit max", () -> Limits.max(metric, limit.max())));
        }
        if (!limit.min().isEmpty()) {
            limits.add(naming("@PerfLimit min", () -> Limits.min(metric, limit.min())));
        }
        if (limits.isEmpty()) {
            throw new PerfException("the @PerfLimit on " + metric.label() + " sets none of maxPercent, max and min");
        }
        return limits;
    }

    private static Limit naming(String attribute, Supplier<Limit> limit) {
        try {
            return limit.get();
        } catch (PerfException e) {
            throw new PerfException(attribute + ": " + e.getMessage());
        }
    }
}
