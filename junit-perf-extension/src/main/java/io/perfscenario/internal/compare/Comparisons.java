package io.perfscenario.internal.compare;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.build.TestSources;
import io.perfscenario.internal.build.WorkTree;
import io.perfscenario.internal.measure.SideFailure;
import io.perfscenario.internal.plan.Against;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.result.Baseline;
import io.perfscenario.internal.result.Baselines;
import io.perfscenario.internal.result.NoReference;
import io.perfscenario.internal.result.StoredBaseline;
import io.perfscenario.internal.result.WorkBaseline;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Chooses what a scenario is compared with, and what takes its place if that does not fit. */
public record Comparisons(Scenario scenario) {
    /** From the settings and the baselines that exist. */
    public Comparison choose() {
        if (scenario.settings().namesAnotherBuild()) {
            return live(scenario.settings().against().orElseThrow());
        }
        Plan plan = scenario.plan();
        Comparison ofWork = plan.growth().isPresent() ? Comparison.NONE : workBaseline();
        if (!plan.allowsTiming()) {
            return ofWork.missingWork().map(why -> targetOr(ofWork, why)).orElse(ofWork);
        }
        // Read even when recording, so that a file that cannot be read is never overwritten.
        Optional<Baselines.Found<Baseline>> found = find(Baseline.class);
        if (scenario.isIn(Settings.Mode.RECORD)) {
            return Comparison.NONE;
        }
        if (found.isEmpty() || scenario.isIn(Settings.Mode.ACCEPT)) {
            return targetOr(ofWork, new NoReference(NoReference.Reason.NO_BASELINE, "", nearestMachine()));
        }
        List<String> differences = differencesFrom(found.get().baseline());
        if (!differences.isEmpty()) {
            return targetOr(ofWork, found.get().doesNotFit(differences));
        }
        // The target can serve all limits, where the timed baseline serves only those on time.
        return ofWork.missingWork().isPresent() && plan.needsCountedReference() && hasTarget()
                ? live(scenario.settings().pullRequest().orElseThrow())
                : ofWork.with(found.get());
    }

    private Comparison workBaseline() {
        Optional<Baselines.Found<WorkBaseline>> found = find(WorkBaseline.class);
        if (scenario.isIn(Settings.Mode.RECORD)) {
            return Comparison.NONE;
        }
        Optional<NoReference> missing = Optional.empty();
        if (found.isEmpty() || scenario.isIn(Settings.Mode.ACCEPT)) {
            missing = Optional.of(NoReference.because(
                    NoReference.Reason.NO_WORK_BASELINE,
                    String.valueOf(scenario.machine().java())));
        } else if (!differencesFrom(found.get().baseline()).isEmpty()) {
            missing = Optional.of(
                    found.get().doesNotFit(differencesFrom(found.get().baseline())));
        }
        Optional<WorkBaseline> fitting = missing.isEmpty() ? found.map(Baselines.Found::baseline) : Optional.empty();
        return new Comparison(Optional.empty(), Optional.empty(), fitting, Optional.empty(), missing);
    }

    /** This machine's timed baseline, if it has one that fits. */
    public Optional<Baseline> fittingBaseline() {
        return find(Baseline.class)
                .map(Baselines.Found::baseline)
                .filter(baseline -> differencesFrom(baseline).isEmpty());
    }

    private <T extends Record & StoredBaseline> Optional<Baselines.Found<T>> find(Class<T> kind) {
        return scenario.baselines().find(kind, scenario.name().key(), scenario.machine());
    }

    private List<String> differencesFrom(StoredBaseline baseline) {
        return baseline.differences(
                scenario.plan(), scenario.machine(), scenario.testCode().fingerprint());
    }

    /** How this machine differs from the most similar one that has a baseline. */
    private List<String> nearestMachine() {
        return scenario.baselines().machinesOf(scenario.name().key()).stream()
                .map(other -> other.differencesFrom(scenario.machine()))
                .min(Comparator.comparingInt(List::size))
                .orElse(List.of());
    }

    private Comparison targetOr(Comparison stored, NoReference missing) {
        return hasTarget()
                ? live(scenario.settings().pullRequest().orElseThrow())
                : stored.lacking(missing, scenario.plan());
    }

    /** Whether a pull request's target can stand in for a baseline. */
    private boolean hasTarget() {
        Plan plan = scenario.plan();
        return (plan.needsReference() || plan.inspectsResult())
                && scenario.settings().comparesWithTarget()
                && !plan.sizes().inTestJvm();
    }

    private Comparison live(Against against) {
        Optional<Reference> reference = against.kind() == Against.Kind.BASELINE_COMMIT
                ? scenario.references()
                        .ofLastChange(
                                scenario.baselines()
                                        .recordedFiles(scenario.name().key()),
                                scenario.thisBuild())
                : Optional.of(scenario.references().resolve(against, scenario.thisBuild()));
        if (reference.isEmpty()) {
            return none(NoReference.because(NoReference.Reason.NO_COMMITTED_BASELINE));
        }
        if (against.kind() == Against.Kind.MAVEN && reference.get().mustLoad().isEmpty()) {
            throw new PerfException("perf.against=" + against + " names the version that this build already uses."
                    + " Name another one, or use perf.against=self to compare the build with itself.");
        }
        return beside(against, reference.get());
    }

    /** A base runs its own copy of the scenario, unless the change edits that. */
    private Comparison beside(Against against, Reference reference) {
        Optional<ScenarioCode.Copy> unedited =
                reference.base().flatMap(base -> scenario.code().inBase(base).filter(copy -> isUnedited(base, copy)));
        return Comparison.with(new Comparison.Live(against, reference, unedited, unedited.isEmpty(), false));
    }

    /** Class files would not tell: they also differ where the compiler has copied changed code into them. */
    private boolean isUnedited(Reference.Base base, ScenarioCode.Copy copy) {
        String source = scenario.testCode().fingerprint().source();
        WorkTree tree = base.workTree();
        // Benchmarks in a module's main sources have their input there too.
        boolean editsInput = scenario.code().ownCode().files().stream()
                .anyMatch(file -> !TestSources.isSource(file)
                        && tree.changed().contains(tree.top().relativize(Disk.real(file))));
        return !source.isEmpty()
                && !editsInput
                && hasTheSameUnit(copy)
                && scenario.testCode(base, copy)
                        .orElseThrow()
                        .fingerprint()
                        .source()
                        .equals(source);
    }

    private boolean hasTheSameUnit(ScenarioCode.Copy copy) {
        return copy.plan()
                .map(old -> old.workload().opsPerCall())
                .equals(Optional.of(scenario.plan().workload().opsPerCall()));
    }

    /** What to use in place of a comparison that does not fit. A failure that is no misfit is thrown. */
    public Comparison instead(Comparison comparison, Misfit misfit) {
        if (misfit instanceof Misfit.OtherJvm jvm) {
            return targetOr(comparison, comparison.timedBaseline().orElseThrow().doesNotFit(jvm.differences()));
        }
        Comparison.Live live = comparison.live().orElseThrow();
        return misfit instanceof Misfit.ReferenceFailed failed
                ? afterFailure(live, failed.failure())
                : none(NoReference.Reason.SAME_CODE, live);
    }

    private Comparison afterFailure(Comparison.Live live, SideFailure failure) {
        if (live.reference().base().isEmpty() || (failure.thrown() instanceof PerfException && !failure.isMismatch())) {
            throw failure;
        }
        boolean doesNotLink = live.isEdited() && failure.isMismatch();
        if (copyInBase(live).isPresent() && !doesNotLink && !live.isRetry()) {
            return Comparison.with(
                    new Comparison.Live(live.named(), live.reference(), live.ownCopy(), live.isEdited(), true));
        }
        if (copyInBase(live).isEmpty() || (live.ownCopy().isPresent() && failure.isAbsent())) {
            return none(NoReference.Reason.NEW_SCENARIO, live);
        }
        return doesNotLink
                ? withoutTodaysScenario(live)
                : none(new NoReference(
                        NoReference.Reason.THROWS_ON_REFERENCE,
                        live.reference().description(),
                        List.of(failure.thrown().getClass().getSimpleName())));
    }

    /** What to use if today's scenario does not link against the reference. */
    Comparison withoutTodaysScenario(Comparison.Live live) {
        Optional<ScenarioCode.Copy> copy = copyInBase(live);
        if (copy.isEmpty() && live.reference().base().isPresent()) {
            return none(NoReference.Reason.NEW_SCENARIO, live);
        }
        return copy.isPresent()
                        && live.ownCopy().isEmpty()
                        && doesTheSameWork(live.reference().base().orElseThrow(), copy.get())
                ? Comparison.with(new Comparison.Live(live.named(), live.reference(), copy, true, false))
                : none(NoReference.Reason.OTHER_WORK, live);
    }

    private boolean doesTheSameWork(Reference.Base base, ScenarioCode.Copy copy) {
        return hasTheSameUnit(copy)
                && scenario.testCode()
                        .doesTheSameAs(scenario.testCode(base, copy).orElseThrow(), base.ownCopy());
    }

    private Optional<ScenarioCode.Copy> copyInBase(Comparison.Live live) {
        return live.reference().base().flatMap(scenario.code()::inBase);
    }

    private Comparison none(NoReference.Reason reason, Comparison.Live live) {
        return none(NoReference.because(reason, live.reference().description()));
    }

    private Comparison none(NoReference why) {
        return Comparison.NONE.lacking(why, scenario.plan());
    }
}
