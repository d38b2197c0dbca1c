package io.perfscenario.internal.model;

import java.util.List;

/**
 * An intended slowdown, let through while the base commit lacks this file.
 *
 * @param ratio the accepted throughput ratio, or that of the worst other measure
 * @param base the commit that it was measured against
 * @param ratios every accepted ratio, each of which scales the limits on its measure
 */
public record Acceptance(String scenario, double ratio, String reason, String base, List<Accepted> ratios) {

    public record Accepted(String variant, Measure measure, double ratio) {
        public Accepted {
            if (!Double.isFinite(ratio) || ratio <= 0) {
                throw new PerfException("the ratio is " + ratio);
            }
        }
    }

    /** The limit, moved by as much as was accepted. */
    public Limit applyTo(String variant, Limit limit) {
        return ratios.stream()
                .filter(accepted -> limit.basis() == Limit.Basis.REFERENCE
                        && accepted.variant().equals(variant)
                        && accepted.measure().equals(limit.measure()))
                .findFirst()
                .map(accepted -> limit.scaledBy(accepted.ratio()))
                .orElse(limit);
    }
}
