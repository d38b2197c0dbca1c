package io.perfscenario.internal.run;

import io.perfscenario.internal.measure.SideFailure;
import io.perfscenario.internal.model.ForkValues;
import io.perfscenario.internal.model.Limit;
import io.perfscenario.internal.model.Measure;
import io.perfscenario.internal.model.PerfException;
import io.perfscenario.internal.model.Plan;
import io.perfscenario.internal.model.Reference;
import io.perfscenario.internal.stats.Evidence;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds comparisons and limits that would mean nothing. */
final class Soundness {
    private Soundness() {}

    /** After the first round: what to use instead, if the reference ran none of the code that makes it one. */
    static Optional<Yardstick> check(Scenario scenario, Trial trial) {
        if (trial.forks() > 1 || trial.now(0).get(0).loaded().isEmpty()) {
            return Optional.empty();
        }
        List<Lineup.Entry> variants = trial.lineup().now();
        for (int i = 0; i < variants.size(); i++) {
            Lineup.Entry variant = variants.get(i);
            if (!variant.swapped().isEmpty()
                    && Collections.disjoint(
                            variant.swapped(), trial.now(i).get(0).loaded().keySet())) {
                throw new PerfException("Variant \"" + variant.variant() + "\" loaded no class from its build ("
                        + variant.build() + "), so it is this build under another name. Check its build attribute.");
            }
        }
        if (trial.yardstick() instanceof Yardstick.Live live
                && !live.reference().mustLoad().isEmpty()
                && IntStream.range(0, variants.size())
                        .noneMatch(i -> Loading.usesAny(
                                live.reference().mustLoad(),
                                trial.reference(i).get(0),
                                trial.now(i).get(0)))) {
            return Optional.of(new Yardstick.Lacking(
                    "the reference took no class from " + live.reference().description()
                            + ", so both sides would run the same code",
                    Yardsticks.whenMissing(scenario.settings()),
                    false));
        }
        return Optional.empty();
    }

    /** What to use instead, if the failure is only that today's scenario does not fit the base commit. */
    static Optional<Yardstick> afterFailure(Scenario scenario, Trial trial, SideFailure failure) {
        if (!(trial.yardstick() instanceof Yardstick.Live live
                && live.reference().base().isPresent()
                && trial.lineup().isReference(failure.side()))) {
            return Optional.empty();
        }
        Reference.Base base = live.reference().base().get();
        boolean isNew = !scenario.inBase().apply(base).exists();
        if (!isNew && failure.isMismatch() && !live.ownCopy()) {
            return Optional.of(new Yardstick.Live(live.against(), live.reference(), true));
        }
        if (isNew ? failure.isMismatch() || !(failure.thrown() instanceof PerfException) : failure.isAbsent()) {
            return Optional.of(new Yardstick.Lacking(
                    "it is new in this change, and does not run on "
                            + live.reference().description(),
                    Outcome.ABORTED,
                    false));
        }
        return Optional.empty();
    }

    /** A limit on something that was never measured must not pass. */
    static void requireLimitedMeasures(Plan plan, Evidence evidence) {
        for (int i = 0; i < plan.variants().size(); i++) {
            Evidence.Arm arm = evidence.arms().get(i);
            for (Limit limit : plan.variants().get(i).limits()) {
                require(arm.now(), limit.measure(), "");
                if (limit.basis() == Limit.Basis.REFERENCE && !arm.reference().isEmpty()) {
                    require(arm.reference(), limit.measure(), " in the reference");
                }
            }
        }
    }

    static void require(List<ForkValues> forks, Measure measure, String where) {
        if (ForkValues.hold(forks, measure)) {
            return;
        }
        if (measure.isLatency()) {
            throw new PerfException("Calls were not timed one by one, so there is no " + measure.label()
                    + ". Add a @PerfLimit on a latency, or set callsPerSecond.");
        }
        throw new PerfException("There is a limit on " + measure.label()
                + (measure.isCounter()
                        ? ", which was never written" + where + ". Check its name, and call Counters.add even with 0."
                        : ", which the JVM" + where
                                + " cannot measure. Use HotSpot 17.0.9 or later, or remove the limit."));
    }
}
