package io.perfscenario.internal.flow;

import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.build.git.Commits;
import io.perfscenario.internal.compare.Comparison;
import io.perfscenario.internal.compare.Experiment;
import io.perfscenario.internal.compare.Gate;
import io.perfscenario.internal.compare.Scenario;
import io.perfscenario.internal.compare.VariantSides;
import io.perfscenario.internal.evidence.Counts;
import io.perfscenario.internal.evidence.Evidence;
import io.perfscenario.internal.evidence.Reach;
import io.perfscenario.internal.evidence.Timings;
import io.perfscenario.internal.explain.Explanation;
import io.perfscenario.internal.explain.LoadedClasses;
import io.perfscenario.internal.measure.FinishedFork;
import io.perfscenario.internal.measure.JvmArguments;
import io.perfscenario.internal.measure.Side;
import io.perfscenario.internal.plan.CallPattern;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.Shard;
import io.perfscenario.internal.profile.CountedCause;
import io.perfscenario.internal.protocol.WorkSample;
import io.perfscenario.internal.reach.SourceLines;
import io.perfscenario.internal.report.Headlines;
import io.perfscenario.internal.report.Phrases;
import io.perfscenario.internal.report.ReachText;
import io.perfscenario.internal.result.Acceptance;
import io.perfscenario.internal.result.Baseline;
import io.perfscenario.internal.result.Comparability;
import io.perfscenario.internal.result.Conditions;
import io.perfscenario.internal.result.Decision;
import io.perfscenario.internal.result.Difference;
import io.perfscenario.internal.result.JudgedBy;
import io.perfscenario.internal.result.Result;
import io.perfscenario.internal.result.SideResult;
import io.perfscenario.internal.result.StoredBaseline;
import io.perfscenario.internal.stats.ForkValues;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Puts a decision and its evidence into the record that is saved and shown. */
record Results(Scenario scenario, Experiment experiment, Gate gate, Evidence evidence, Duration took) {
    /** For a scenario that meets no change, or of which only the changes were asked. */
    Result unmeasured(Decision decision, Reach reach) {
        String reference = experiment.comparison().reference().orElseThrow().description();
        String headline =
                ReachText.headline(scenario.name().title(), reach.met().orElseThrow(), reference);
        Optional<JudgedBy> judgedBy = reach.isUnchanged() ? Optional.of(JudgedBy.UNCHANGED) : Optional.empty();
        return result(decision, judgedBy, headline, Optional.empty(), List.of(), Optional.empty(), Optional.empty());
    }

    Result of(Decision decision, Judgement judgement, Optional<String> remedy, Optional<Acceptance> acceptance) {
        String reference = Phrases.reference(experiment.comparison().live().isEmpty());
        String headline = Headlines.of(
                scenario.name().title(),
                decision,
                experiment.plan().workload(),
                reference,
                new Timings(experiment, evidence)::summary);
        if (!experiment.needsMeasuring()) {
            return result(decision, Optional.empty(), headline, Optional.empty(), List.of(), remedy, acceptance);
        }
        return result(
                decision,
                Optional.of(judgement.judgedBy(decision)),
                headline,
                Optional.of(judgement.explanation()),
                judgement.unchecked(),
                remedy,
                acceptance);
    }

    /** The explanation is empty if nothing was measured. */
    private Result result(
            Decision decision,
            Optional<JudgedBy> judgedBy,
            String headline,
            Optional<Explanation> explanation,
            List<Limit> unchecked,
            Optional<String> remedy,
            Optional<Acceptance> acceptance) {
        Plan plan = experiment.plan();
        Comparison comparison = experiment.comparison();
        Timings timings = new Timings(experiment, evidence);
        List<VariantSides> measured = explanation.isPresent() ? experiment.variants() : List.of();
        List<Result.VariantResult> variants = measured.stream()
                .map(variant -> new Result.VariantResult(variant.name(), timings.metrics(variant.name())))
                .toList();
        Optional<List<Difference>> met = new Reach(experiment, evidence).met();
        return new Result(
                scenario.name().key(),
                scenario.name().title(),
                decision.verdict(),
                judgedBy,
                headline,
                measured.isEmpty() ? 0 : timings.forksPerSide(),
                comparison.description(plan),
                comparison.referenceCopy(),
                met,
                plan.workload(),
                variants.isEmpty() ? Map.of() : variants.get(0).metrics(),
                plan.hasVariants() ? variants : List.of(),
                decision.checks(),
                measured.stream().flatMap(variant -> sides(variant).stream()).toList(),
                explanation.flatMap(Explanation::profiledCause),
                explanation.flatMap(Explanation::countedCause).map(cause -> located(cause, decision)),
                experiment.machine(),
                measured.isEmpty() || plan.sizes().inTestJvm()
                        ? List.of()
                        : JvmArguments.ofThisJvm().dropped(),
                explanation.map(found -> found.notes(unchecked)).orElse(List.of()),
                remedy,
                gate.loosened(comparison, met.orElse(List.of()), acceptance),
                Commits.head(scenario.project().module()),
                scenario.settings().shard().filter(shard -> shard.count() > 1).map(Shard::toString),
                Instant.now().truncatedTo(ChronoUnit.SECONDS),
                took.toMillis() / 1000.0);
    }

    private CountedCause located(CountedCause cause, Decision decision) {
        VariantSides variant = experiment.variant(decision.checks().get(0).variant());
        List<Path> reference =
                variant.reference().map(side -> side.build().classPath()).orElse(List.of());
        boolean isOfSql = cause.metric().pattern().filter(CallPattern::isOfSql).isPresent();
        return cause.with(
                SourceLines.blamed(cause, variant.now().build().classPath(), reference),
                isOfSql
                        ? new Counts(experiment, evidence).first(variant.now()).flatMap(WorkSample::statement)
                        : Optional.empty());
    }

    private List<SideResult> sides(VariantSides variant) {
        List<SideResult> sides = new ArrayList<>();
        variant.sides().forEach(side -> sides.add(live(variant, side)));
        experiment
                .comparison()
                .baseline()
                .ifPresent(baseline -> sides.add(stored(
                        variant,
                        baseline,
                        baseline.machine().jvm() + " " + baseline.machine().java(),
                        experiment.timedBaseline(variant).orElseThrow().forks())));
        if (new Counts(experiment, evidence).rounds() > 0) {
            experiment
                    .comparison()
                    .workBaseline()
                    .ifPresent(baseline -> sides.add(stored(
                            variant,
                            baseline,
                            baseline.jdk(),
                            experiment.workBaseline(variant).orElseThrow().forks())));
        }
        return sides;
    }

    private SideResult live(VariantSides variant, Side side) {
        Timings timings = new Timings(experiment, evidence);
        List<ForkValues> counts = new Counts(experiment, evidence).values(side);
        FinishedFork first = evidence.firstFork(side).orElseThrow();
        Optional<Reference> reference =
                side.isReference() ? experiment.comparison().reference() : Optional.empty();
        Conditions conditions = new Conditions(
                variant.limits(),
                Comparability.recordable(variant.plan().jvmArgs()),
                Optional.of(scenario.testCode().fingerprint()));
        return new SideResult(
                variant.name(),
                side.isReference() ? SideResult.Role.REFERENCE : SideResult.Role.NOW,
                Phrases.build(
                        reference.map(Reference::description),
                        variant.ownBuild().map(Reference::description)),
                first.jvm().name(),
                first.jvm().collector(),
                LoadedClasses.labels(first, scenario.module(), reference.flatMap(Reference::base)),
                timings.values(side),
                timings.forks(side),
                side.isReference() ? Optional.empty() : Optional.of(conditions),
                counts.isEmpty() ? Optional.empty() : Optional.of(counts));
    }

    private static SideResult stored(
            VariantSides variant, StoredBaseline baseline, String jvm, List<ForkValues> forks) {
        boolean isTimed = baseline instanceof Baseline;
        return new SideResult(
                variant.name(),
                isTimed ? SideResult.Role.BASELINE : SideResult.Role.WORK_BASELINE,
                Phrases.recorded(baseline.date(), baseline.commit()),
                jvm,
                "",
                List.of(),
                isTimed ? forks : List.of(),
                List.of(),
                Optional.empty(),
                isTimed ? Optional.empty() : Optional.of(forks));
    }
}
