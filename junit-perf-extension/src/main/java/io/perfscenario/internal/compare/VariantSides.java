package io.perfscenario.internal.compare;

import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.measure.Side;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Plan;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One variant: its limits in force, this build's side, and the other build's if there is one.
 *
 * @param ownBuild what the variant's {@code build} attribute names
 */
public record VariantSides(
        Plan.Variant plan, List<Limit> limits, Side now, Optional<Side> reference, Optional<Reference> ownBuild) {
    public String name() {
        return plan.name();
    }

    public List<Side> sides() {
        return Stream.concat(Stream.of(now), reference.stream()).toList();
    }
}
