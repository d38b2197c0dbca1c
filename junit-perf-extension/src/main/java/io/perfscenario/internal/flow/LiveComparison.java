package io.perfscenario.internal.flow;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.compare.Scenario;
import io.perfscenario.internal.compare.ScenarioCode;
import io.perfscenario.internal.measure.Side;
import io.perfscenario.internal.measure.SideFailure;
import io.perfscenario.internal.plan.Against;
import io.perfscenario.internal.result.NoReference;
import io.perfscenario.internal.result.Result;
import java.util.List;
import java.util.Optional;

/**
 * Another build, which runs beside this one.
 *
 * @param ownCopy the base's copy of the scenario, if it runs that in place of today's
 */
record LiveComparison(Against named, Reference other, Optional<ScenarioCode.Copy> ownCopy) implements Comparison {
    LiveComparison(Against named, Reference other) {
        this(named, other, Optional.empty());
    }

    @Override
    public Optional<Against> against() {
        return Optional.of(named);
    }

    @Override
    public Optional<String> description() {
        return Optional.of(other.description());
    }

    @Override
    public Optional<Reference> reference() {
        return Optional.of(other);
    }

    @Override
    public Optional<Side.Environment> prepare(Environments environments) {
        return ownCopy.map(copy -> environments.withOwnCopy(other, copy))
                .or(() -> environments.withTodaysScenario(other));
    }

    @Override
    public Optional<Reference.Base> target() {
        return other.base().filter(any -> named.kind() == Against.Kind.GIT);
    }

    @Override
    public Optional<Result.ScenarioCopy> referenceCopy() {
        return Optional.of(ownCopy.isPresent() ? Result.ScenarioCopy.OWN : Result.ScenarioCopy.TODAYS);
    }

    @Override
    public boolean isHealthCheck() {
        return named.kind() == Against.Kind.SELF;
    }

    @Override
    public boolean comparesCode() {
        return !isHealthCheck() && named.kind() != Against.Kind.JDK;
    }

    @Override
    public Comparison instead(Scenario scenario) {
        Optional<ScenarioCode.Copy> copy = copyInBase(scenario);
        if (copy.isEmpty()) {
            return none(
                    scenario,
                    other.base().isPresent() ? NoReference.Reason.NEW_SCENARIO : NoReference.Reason.OTHER_WORK);
        }
        return ownCopy.isEmpty() && doesTheSameWork(scenario, copy.get())
                ? new LiveComparison(named, other, copy)
                : none(scenario, NoReference.Reason.OTHER_WORK);
    }

    private boolean doesTheSameWork(Scenario scenario, ScenarioCode.Copy copy) {
        Reference.Base base = other.base().orElseThrow();
        return copy.plan()
                        .filter(old -> old.workload().opsPerCall()
                                == scenario.plan().workload().opsPerCall())
                        .isPresent()
                && scenario.testCode(base, copy)
                        .filter(old -> scenario.testCode().doesTheSameAs(old, base.ownCopy()))
                        .isPresent();
    }

    @Override
    public Optional<Comparison> afterFailure(Scenario scenario, SideFailure failure) {
        if (other.base().isEmpty() || (failure.thrown() instanceof PerfException && !failure.isMismatch())) {
            return Optional.empty();
        }
        if (copyInBase(scenario).isEmpty() || (ownCopy.isPresent() && failure.isAbsent())) {
            return Optional.of(none(scenario, NoReference.Reason.NEW_SCENARIO));
        }
        return Optional.of(
                failure.isMismatch()
                        ? instead(scenario)
                        : Comparison.none(
                                scenario.plan(),
                                new NoReference(
                                        NoReference.Reason.THROWS_ON_REFERENCE,
                                        other.description(),
                                        List.of(failure.thrown().getClass().getSimpleName()))));
    }

    @Override
    public Optional<Comparison> afterFirstRound(Scenario scenario, List<TrialVariant> variants) {
        return LoadedClasses.isUnused(other, variants)
                ? Optional.of(none(scenario, NoReference.Reason.SAME_CODE))
                : Optional.empty();
    }

    private Optional<ScenarioCode.Copy> copyInBase(Scenario scenario) {
        return other.base().flatMap(scenario.code()::inBase);
    }

    private Comparison none(Scenario scenario, NoReference.Reason reason) {
        return Comparison.none(scenario.plan(), NoReference.because(reason, other.description()));
    }
}
