package io.perfscenario.internal.stats;

import io.perfscenario.internal.plan.Limit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * How well recorded forks can serve one limit as a baseline.
 *
 * @param mirrored the forks set against themselves, which shows the error that a check against them would have
 * @param drift the part of that error that more forks would not reduce
 */
public record Precision(Limit limit, Estimate mirrored, double drift) {
    /** A baseline's standard error should be no more than this share of the distance to its limit. */
    private static final double WANTED = 0.12;

    /** Two recordings of the same quality differ by about this factor. */
    private static final double CLEARLY = 1.25;

    private static final double ROUNDING = 1e-9;

    /** One for each limit that needs a reference. */
    static List<Precision> of(Samples recorded, List<List<Limit>> limits) {
        List<Precision> all = new ArrayList<>();
        for (int i = 0; i < limits.size(); i++) {
            List<ForkValues> forks = recorded.variants().get(i).now();
            Samples.Variant mirror = new Samples.Variant("", forks, forks);
            Samples samples = new Samples(recorded.workload(), List.of(mirror), false);
            for (Limit limit : limits.get(i)) {
                double drift = Estimates.drift(limit.metric(), Samples.isProbed(forks));
                if (limit.needsReference()) {
                    samples.estimate(mirror, limit.metric(), limit.basis())
                            .ifPresent(estimate -> all.add(new Precision(limit, estimate, drift)));
                }
            }
        }
        return all;
    }

    /** That of the limit which the forks serve worst; empty if none needs a reference. */
    public static Optional<Precision> worst(Samples recorded, List<List<Limit>> limits) {
        return of(recorded, limits).stream().max(Comparator.comparingDouble(Precision::shortfall));
    }

    /** The smallest change for the worse, as a share, that a check as long as the recording shows nine times in ten. */
    public double smallestChange() {
        return Math.abs(Math.expm1(limit.kind() == Limit.Kind.FLOOR ? -detectable() : detectable()));
    }

    /** Whether a change that just reaches the limit would not show. */
    public boolean isTooLoose() {
        return shortfall() > ROUNDING;
    }

    /** Whether this recording should leave an earlier baseline in place. */
    public boolean yieldsTo(Precision earlier) {
        return isTooLoose() && (!earlier.isTooLoose() || CLEARLY * earlier.detectable() < detectable());
    }

    boolean makesChecksShort() {
        return mirrored.standardError() <= Math.hypot(Math.sqrt(2) * WANTED * distance(), drift) + ROUNDING;
    }

    private double shortfall() {
        return detectable() - distance();
    }

    private double detectable() {
        return Rule.detectable(mirrored.standardError(), mirrored.degrees());
    }

    private double distance() {
        return Math.abs(Math.log(limit.bound()));
    }
}
