package io.perfscenario.internal.flow;

import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.compare.Scenario;
import io.perfscenario.internal.measure.Side;
import io.perfscenario.internal.measure.SideFailure;
import io.perfscenario.internal.plan.Against;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.result.Baseline;
import io.perfscenario.internal.result.NoReference;
import io.perfscenario.internal.result.Result;
import java.util.List;
import java.util.Optional;

/** What a scenario's relative limits are set against. */
sealed interface Comparison permits Comparison.None, StoredComparison, StoredWorkComparison, LiveComparison {
    static Comparison choose(Scenario scenario) {
        return new ComparisonChoice(scenario).choose();
    }

    /** Nothing, for a reason that matters only if some limit needs a reference. */
    static Comparison none(Plan plan, NoReference why) {
        return new None(Optional.of(why).filter(any -> plan.needsReference()));
    }

    default Optional<Against> against() {
        return Optional.empty();
    }

    /** What results call it. */
    default Optional<String> description() {
        return Optional.empty();
    }

    default Optional<Baseline> baseline() {
        return Optional.empty();
    }

    /** The build that takes turns with this one. */
    default Optional<Reference> reference() {
        return Optional.empty();
    }

    /** Whether stored figures are what counts, as opposed to another build, even one that turned out not to fit. */
    default boolean usesBaselines() {
        return reference().isEmpty()
                && noReference().map(NoReference::isAboutBaseline).orElse(true);
    }

    /** What that build runs on. It is empty too if the scenario cannot be put there: see {@link #instead}. */
    default Optional<Side.Environment> prepare(Environments environments) {
        return Optional.empty();
    }

    default Optional<NoReference> noReference() {
        return Optional.empty();
    }

    /** The commit that the change under test starts from, whose gate it must not weaken unseen. */
    default Optional<Reference.Base> target() {
        return Optional.empty();
    }

    default Optional<Result.ScenarioCopy> referenceCopy() {
        return Optional.empty();
    }

    /** Whether this build runs against itself, to show the machine's noise. */
    default boolean isHealthCheck() {
        return false;
    }

    /** Whether the sides are expected to load different classes. */
    default boolean comparesCode() {
        return false;
    }

    /** What to use if the scenario does not link against the reference. */
    default Comparison instead(Scenario scenario) {
        return this;
    }

    /** What to use instead, if the reference failed only because the scenario does not fit it. */
    default Optional<Comparison> afterFailure(Scenario scenario, SideFailure failure) {
        return Optional.empty();
    }

    /** What to use instead, if the first round shows that this would compare the wrong things. */
    default Optional<Comparison> afterFirstRound(Scenario scenario, List<TrialVariant> variants) {
        return Optional.empty();
    }

    record None(Optional<NoReference> noReference) implements Comparison {
        static final None NEEDED = new None(Optional.empty());
    }
}
