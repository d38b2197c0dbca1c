package io.perfscenario.internal.compare;

import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.plan.Against;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.report.Phrases;
import io.perfscenario.internal.result.Baseline;
import io.perfscenario.internal.result.Baselines;
import io.perfscenario.internal.result.NoReference;
import io.perfscenario.internal.result.Result;
import io.perfscenario.internal.result.WorkBaseline;
import java.util.Optional;

/**
 * What a scenario's relative limits are set against: another build, baselines, or nothing.
 *
 * @param missing why there is nothing, if some limit needs something
 * @param missingWork why there is no work baseline, where one was looked for
 */
public record Comparison(
        Optional<Live> live,
        Optional<Baselines.Found<Baseline>> timedBaseline,
        Optional<WorkBaseline> workBaseline,
        Optional<NoReference> missing,
        Optional<NoReference> missingWork) {
    public static final Comparison NONE =
            new Comparison(Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());

    /**
     * Another build, which runs beside this one.
     *
     * @param ownCopy the base's copy of the scenario, if it runs that in place of today's
     * @param isEdited whether the change edits the scenario's sources, or the reference has none
     * @param isRetry whether the scenario has failed on the reference once already
     */
    public record Live(
            Against named,
            Reference reference,
            Optional<ScenarioCode.Copy> ownCopy,
            boolean isEdited,
            boolean isRetry) {
        /** Today's finds an unedited scenario at once, unless its arguments come in another order. */
        Optional<String> testId() {
            return isEdited || isRetry ? ownCopy.map(ScenarioCode.Copy::testId) : Optional.empty();
        }

        Result.ScenarioCopy copy() {
            if (!isEdited) {
                return Result.ScenarioCopy.UNEDITED;
            }
            return ownCopy.isPresent() ? Result.ScenarioCopy.OWN : Result.ScenarioCopy.TODAYS;
        }
    }

    public static Comparison with(Live live) {
        return new Comparison(
                Optional.of(live), Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());
    }

    /** The same work baseline, with a timed one. */
    Comparison with(Baselines.Found<Baseline> found) {
        return new Comparison(Optional.empty(), Optional.of(found), workBaseline, Optional.empty(), missingWork);
    }

    /** The same work baseline and nothing else, for a reason that matters only if some limit needs a reference. */
    Comparison lacking(NoReference why, Plan plan) {
        Optional<NoReference> shown = plan.needsReference() ? Optional.of(why) : Optional.empty();
        return new Comparison(Optional.empty(), Optional.empty(), workBaseline, shown, missingWork);
    }

    public Optional<Against> against() {
        boolean isStored = timedBaseline.isPresent() || workBaseline.isPresent();
        return isStored ? Optional.of(Against.STORED) : live.map(Live::named);
    }

    /** What results call it. */
    public Optional<String> description(Plan plan) {
        return reference()
                .map(Reference::description)
                .or(() ->
                        plan.allowsTiming() ? baseline().map(Phrases::baseline) : workBaseline.map(Phrases::baseline));
    }

    public Optional<Baseline> baseline() {
        return timedBaseline.map(Baselines.Found::baseline);
    }

    /** The build that takes turns with this one. */
    public Optional<Reference> reference() {
        return live.map(Live::reference);
    }

    /** The commit that the change under test starts from, whose gate it must not weaken unseen. */
    public Optional<Reference.Base> target() {
        return is(Against.Kind.GIT) ? reference().flatMap(Reference::base) : Optional.empty();
    }

    public Optional<Result.ScenarioCopy> referenceCopy() {
        return live.map(Live::copy);
    }

    /** Whether this build runs against itself, to show the machine's noise. */
    public boolean isHealthCheck() {
        return is(Against.Kind.SELF);
    }

    /** Whether the sides are expected to load different classes. */
    public boolean comparesCode() {
        return live.isPresent() && !isHealthCheck() && !is(Against.Kind.JDK);
    }

    private boolean is(Against.Kind kind) {
        return live.isPresent() && live.get().named().kind() == kind;
    }
}
