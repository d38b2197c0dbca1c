package io.perfscenario.internal.profile;

import com.google.gson.annotations.SerializedName;
import io.perfscenario.internal.plan.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Why a scenario got worse, as far as profiles tell.
 *
 * @param unit which of a profile's costs explains it: {@code TIME} or {@code BYTES}
 * @param reference absent when only this build has a profile
 * @param gains the methods whose own cost rose most, largest first
 * @param under the way from the scenario to most of the rise, outermost first
 */
public record Cause(
        @SerializedName("dimension") Metric.Unit unit,
        Profile.Costs now,
        Optional<Profile.Costs> reference,
        List<Gain> gains,
        List<String> under) {

    /**
     * A method's added cost.
     *
     * @param perOperation nanoseconds or bytes
     * @param share the same as a share of the reference's whole cost, or of today's if there is no reference
     */
    public record Gain(String method, double perOperation, double share) {}

    static Metric metricOf(Metric.Unit unit) {
        return unit == Metric.Unit.BYTES ? Metric.ALLOCATION : Metric.CALL_TIME;
    }

    /** This cause in the form that counts give, which is the one that reports read. */
    public CountedCause summary() {
        List<CountedCause.Cost> methods = new ArrayList<>();
        for (Gain gain : gains) {
            Optional<Double> before = reference.map(costs -> costs.methods().get(gain.method()));
            methods.add(new CountedCause.Cost(gain.method(), before.orElse(0.0) + gain.perOperation(), before));
        }
        return new CountedCause(
                metricOf(unit),
                reference.isPresent(),
                List.of(),
                Optional.empty(),
                methods,
                List.of(),
                under,
                Optional.empty(),
                Optional.empty());
    }
}
