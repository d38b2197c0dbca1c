package io.perfscenario.internal.flow;

import io.perfscenario.Verdict;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.build.git.Commits;
import io.perfscenario.internal.compare.Scenario;
import io.perfscenario.internal.explain.Advice;
import io.perfscenario.internal.measure.JvmArguments;
import io.perfscenario.internal.measure.TimedFork;
import io.perfscenario.internal.plan.Against;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.plan.Shard;
import io.perfscenario.internal.plan.WorkKind;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.protocol.Jvm;
import io.perfscenario.internal.report.Headlines;
import io.perfscenario.internal.report.Phrases;
import io.perfscenario.internal.report.ReachText;
import io.perfscenario.internal.report.text.ConsoleText;
import io.perfscenario.internal.result.Acceptance;
import io.perfscenario.internal.result.Baseline;
import io.perfscenario.internal.result.Comparability;
import io.perfscenario.internal.result.Conditions;
import io.perfscenario.internal.result.Decision;
import io.perfscenario.internal.result.JudgedBy;
import io.perfscenario.internal.result.Result;
import io.perfscenario.internal.result.SideResult;
import io.perfscenario.internal.result.WorkBaseline;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts a decided trial into the records that are saved and shown. */
final class ConclusionBuilder {
    private final Trial trial;
    private final Scenario scenario;
    private final Comparison comparison;
    private final Workload workload;
    private final Gate gate;
    private final Decision decision;
    private final Optional<JudgedBy> judgedBy;
    private final Explanation explanation;

    ConclusionBuilder(Trial trial, Gate gate, Decision decision, Optional<JudgedBy> judgedBy, Explanation explanation) {
        this.trial = trial;
        this.gate = gate;
        this.decision = decision;
        this.judgedBy = judgedBy;
        this.explanation = explanation;
        scenario = trial.scenario();
        comparison = trial.comparison();
        workload = scenario.plan().workload();
    }

    Conclusion build(Duration took) {
        Optional<Acceptance> acceptance = acceptance();
        boolean recorded = decision.verdict() == Verdict.RECORDED;
        Optional<Baseline> baseline =
                recorded && trial.isTimed() && trial.records() ? Optional.of(baseline()) : Optional.empty();
        Optional<WorkBaseline> workBaseline = recorded ? trial.counting().baseline() : Optional.empty();
        String key = scenario.name().key();
        boolean local = !scenario.isIn(Settings.Mode.RECORD);
        List<Path> written = Stream.of(
                        acceptance.map(any -> scenario.baselines().acceptanceFile(key)),
                        baseline.map(any -> scenario.baselines().file(key, scenario.machine(), local)),
                        workBaseline.map(any -> scenario.workBaselines()
                                .file(key, scenario.machine().java(), local)))
                .flatMap(Optional::stream)
                .toList();
        Metric worst = decision.checks().stream()
                .findFirst()
                .map(check -> check.limit().metric())
                .orElse(Metric.THROUGHPUT);
        Optional<Against> against = comparison
                .against()
                .or(() -> trial.counting().stored().baseline().map(any -> Against.STORED));
        Optional<Advice> adviser = Optional.of(
                        new Advice(scenario.name(), scenario.project(), scenario.settings(), against))
                .filter(any -> !trial.stoppedAtReach());
        List<String> advice = adviser.map(it -> it.on(
                        decision,
                        trial.evidence(worst),
                        written,
                        scenario.settings().output().resolve("report.html")))
                .orElse(List.of());
        Result result = result(acceptance, adviser.flatMap(it -> it.remedy(decision, trial.evidence(worst))), took);
        return new Conclusion(
                result,
                scenario.verdicts().outcome(decision),
                ConsoleText.of(result, advice),
                baseline,
                workBaseline,
                acceptance);
    }

    private Optional<Acceptance> acceptance() {
        return decision.accepted().stream()
                .findFirst()
                .map(worst -> new Acceptance(
                        scenario.name().key(),
                        worst.ratio(),
                        scenario.settings().reason().orElseThrow(),
                        comparison.target().orElseThrow().commit(),
                        decision.accepted()));
    }

    private Baseline baseline() {
        return new Baseline(
                scenario.name().key(),
                LocalDate.now(ZoneOffset.UTC),
                Commits.head(scenario.project().module()),
                scenario.machine(),
                workload,
                trial.timing().iterations(),
                Optional.of(scenario.testCode().fingerprint()),
                Optional.of(!scenario.plan().counts().inTestJvm()),
                trial.timing().calls(),
                Optional.of(Baseline.HARNESS),
                trial.timing().warmCalls(),
                trial.variants().stream()
                        .map(variant -> new Baseline.Recorded(
                                variant.name(),
                                Comparability.recordable(variant.plan().jvmArgs()),
                                Optional.of(variant.now().jvm().collector()),
                                variant.now().values(workload),
                                Optional.ofNullable(explanation.profiles().get(variant.name())),
                                Optional.of(variant.now().countedValues())
                                        .filter(counts -> !counts.isEmpty()
                                                && trial.counting().uncounted().isEmpty())
                                        .map(counts -> new Baseline.Work(WorkKind.VERSION, counts))))
                        .toList());
    }

    private Result result(Optional<Acceptance> acceptance, Optional<String> remedy, Duration took) {
        List<Result.VariantResult> variants = trial.variants().stream()
                .map(variant -> new Result.VariantResult(variant.name(), trial.metrics(variant.name())))
                .toList();
        boolean forked = trial.isMeasured() && !scenario.plan().counts().inTestJvm();
        return new Result(
                scenario.name().key(),
                scenario.name().title(),
                decision.verdict(),
                judgedBy,
                trial.stoppedAtReach()
                        ? ReachText.headline(
                                scenario.name().title(),
                                trial.reached().orElseThrow(),
                                comparison.description().orElseThrow())
                        : Headlines.of(
                                scenario.name().title(),
                                decision,
                                workload,
                                Phrases.reference(comparison.usesBaselines())),
                trial.rounds(),
                comparison.description(),
                comparison.referenceCopy(),
                trial.reached(),
                workload,
                variants.isEmpty() ? Map.of() : variants.get(0).metrics(),
                scenario.plan().hasVariants() ? variants : List.of(),
                decision.checks(),
                trial.variants().stream().flatMap(this::sides).toList(),
                explanation.cause(),
                explanation.countedCause(),
                scenario.machine(),
                forked ? JvmArguments.ofThisJvm().dropped() : List.of(),
                explanation.notes(),
                remedy,
                Stream.of(
                                acceptance.map(GateText::accepted).stream(),
                                gate.loosened().stream(),
                                gate.loosenedBy(comparison).stream())
                        .flatMap(sentences -> sentences)
                        .toList(),
                Commits.head(scenario.project().module()),
                scenario.settings().shard().filter(shard -> shard.count() > 1).map(Shard::toString),
                Instant.now().truncatedTo(ChronoUnit.SECONDS),
                took.toMillis() / 1000.0);
    }

    private Stream<SideResult> sides(TrialVariant variant) {
        Optional<Reference.Base> base = comparison.reference().flatMap(Reference::base);
        return Stream.of(
                        Optional.of(live(variant, variant.now(), SideResult.Role.NOW, Optional.empty())),
                        variant.reference().map(side -> live(variant, side, SideResult.Role.REFERENCE, base)),
                        variant.recorded()
                                .map(recorded -> stored(comparison.baseline().orElseThrow(), recorded)),
                        trial.counting()
                                .recorded(variant)
                                .filter(any -> trial.counting().rounds() > 0)
                                .map(this::stored))
                .flatMap(Optional::stream);
    }

    private SideResult live(TrialVariant variant, TrialSide side, SideResult.Role role, Optional<Reference.Base> base) {
        Jvm jvm = side.jvm();
        return new SideResult(
                variant.name(),
                role,
                side.description(),
                jvm.name(),
                jvm.collector(),
                LoadedClasses.labels(side, scenario, base),
                side.values(workload),
                side.forks().stream().map(TimedFork::sample).toList(),
                Optional.of(new Conditions(
                                gate.limits().get(trial.variants().indexOf(variant)),
                                Comparability.recordable(variant.plan().jvmArgs()),
                                Optional.of(scenario.testCode().fingerprint())))
                        .filter(any -> role == SideResult.Role.NOW),
                Optional.of(side.countedValues()).filter(counts -> !counts.isEmpty()));
    }

    private static SideResult stored(Baseline baseline, Baseline.Recorded recorded) {
        return new SideResult(
                recorded.name(),
                SideResult.Role.BASELINE,
                Phrases.recorded(baseline.date(), baseline.commit()),
                baseline.machine().jvm() + " " + baseline.machine().java(),
                "",
                List.of(),
                recorded.forks(),
                List.of(),
                Optional.empty(),
                Optional.empty());
    }

    private SideResult stored(WorkBaseline.Recorded recorded) {
        WorkBaseline baseline = trial.counting().stored().baseline().orElseThrow();
        return new SideResult(
                recorded.name(),
                SideResult.Role.WORK_BASELINE,
                Phrases.recorded(baseline.date(), baseline.commit()),
                baseline.jdk(),
                "",
                List.of(),
                List.of(),
                List.of(),
                Optional.empty(),
                Optional.of(recorded.forks()));
    }
}
