package io.perfscenario.internal.stats;

import io.perfscenario.internal.model.Interval;
import io.perfscenario.internal.model.Measure;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.math3.distribution.TDistribution;

/**
 * A mean with Student's t interval, widened by what the machine leaves in doubt.
 *
 * @param logarithmic whether the other fields are on a logarithmic scale, as they are for ratios
 * @param doubtDown how much lower the truth may be for reasons that more forks would not remove
 */
public record Estimate(
        boolean logarithmic, double center, double standardError, int degrees, double doubtDown, double doubtUp) {

    private static final Map<Quantile, Double> QUANTILES = new ConcurrentHashMap<>();

    private record Quantile(int degrees, double risk) {}

    public double value() {
        return unscaled(center);
    }

    /** The value that the truth is under with this chance at most. At 0.5, only the doubt is left. */
    public double low(double risk) {
        return unscaled(center - t(degrees, risk) * standardError - doubtDown);
    }

    /** The value that the truth is over with this chance at most. */
    public double high(double risk) {
        return unscaled(center + t(degrees, risk) * standardError + doubtUp);
    }

    public Interval interval() {
        return new Interval(value(), low(0.005), high(0.005));
    }

    Estimate doubted(Doubt doubt, Measure measure) {
        boolean moreIsBetter = measure.equals(Measure.THROUGHPUT);
        return new Estimate(
                logarithmic,
                center,
                standardError,
                degrees,
                moreIsBetter ? doubt.worse() : doubt.better(),
                moreIsBetter ? doubt.better() : doubt.worse());
    }

    static double t(int degrees, double risk) {
        return QUANTILES.computeIfAbsent(
                new Quantile(degrees, risk),
                key -> risk == 0.5 ? 0 : new TDistribution(null, degrees).inverseCumulativeProbability(1 - risk));
    }

    private double unscaled(double scaled) {
        return logarithmic ? Math.exp(Math.min(scaled, 100)) : Math.max(0, scaled);
    }
}
