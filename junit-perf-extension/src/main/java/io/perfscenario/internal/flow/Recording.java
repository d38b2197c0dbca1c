package io.perfscenario.internal.flow;

import io.perfscenario.Verdict;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.git.Commits;
import io.perfscenario.internal.compare.Comparisons;
import io.perfscenario.internal.compare.Experiment;
import io.perfscenario.internal.compare.Scenario;
import io.perfscenario.internal.compare.VariantSides;
import io.perfscenario.internal.evidence.Counts;
import io.perfscenario.internal.evidence.Evidence;
import io.perfscenario.internal.evidence.Timings;
import io.perfscenario.internal.explain.CountNotes;
import io.perfscenario.internal.measure.Side;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.plan.WorkKind;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.protocol.WorkSample;
import io.perfscenario.internal.result.Acceptance;
import io.perfscenario.internal.result.Baseline;
import io.perfscenario.internal.result.Baselines;
import io.perfscenario.internal.result.Comparability;
import io.perfscenario.internal.result.Decision;
import io.perfscenario.internal.result.WorkBaseline;
import io.perfscenario.internal.stats.Precision;
import io.perfscenario.internal.stats.Samples;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns evidence into the files that a decision calls for: baselines, or an accepted slowdown. */
final class Recording {
    private final Scenario scenario;
    private final Experiment experiment;
    private final Evidence evidence;
    private final Timings timings;
    private final Counts counts;

    Recording(Scenario scenario, Experiment experiment, Evidence evidence) {
        this.scenario = scenario;
        this.experiment = experiment;
        this.evidence = evidence;
        timings = new Timings(experiment, evidence);
        counts = new Counts(experiment, evidence);
    }

    /** Adds how precise a timed recording is, and whether it may replace the baseline that there is. */
    Decision withPrecision(Decision decision, List<List<Limit>> limits) {
        Optional<Precision> precision =
                recordsTimings(decision) ? Precision.worst(timings.samples(), limits) : Optional.empty();
        if (precision.isEmpty()) {
            return decision;
        }
        Optional<Precision> better = new Comparisons(scenario)
                .fittingBaseline()
                .filter(baseline ->
                        Fit.otherCollectors(baseline, experiment, evidence).isEmpty())
                .flatMap(baseline -> Precision.worst(samplesOf(baseline), limits))
                .filter(precision.get()::yieldsTo);
        return decision.with(new Decision.Recording(precision.get(), better));
    }

    private Samples samplesOf(Baseline baseline) {
        List<Samples.Variant> variants = experiment.variants().stream()
                .map(variant -> baseline.variant(variant.name()).orElseThrow())
                .map(recorded -> new Samples.Variant(recorded.name(), recorded.forks(), List.of()))
                .toList();
        return new Samples(baseline.workload(), variants, false);
    }

    private boolean recordsTimings(Decision decision) {
        return decision.verdict() == Verdict.RECORDED && experiment.needsTiming() && experiment.records();
    }

    Map<Path, Record> files(Decision decision) {
        Baselines baselines = scenario.baselines();
        String key = scenario.name().key();
        boolean local = !scenario.isIn(Settings.Mode.RECORD);
        Map<Path, Record> files = new LinkedHashMap<>();
        acceptance(decision).ifPresent(accepted -> files.put(baselines.acceptanceFile(key), accepted));
        if (recordsTimings(decision)) {
            files.put(baselines.file(Baseline.class, key, experiment.machine(), local), baseline());
        }
        if (decision.verdict() == Verdict.RECORDED && experiment.recordsWork() && counts.rounds() > 0) {
            if (counts.gaps().isEmpty()) {
                files.put(baselines.file(WorkBaseline.class, key, experiment.machine(), local), workBaseline());
            } else if (experiment.plan().needsCountedReference() || files.isEmpty()) {
                throw new PerfException("No work baseline was recorded. " + CountNotes.incomplete(counts.gaps())
                        + " Judge this scenario by time, or against another build.");
            }
        }
        return files;
    }

    Optional<Acceptance> acceptance(Decision decision) {
        return decision.accepted().stream()
                .findFirst()
                .map(worst -> new Acceptance(
                        scenario.name().key(),
                        worst.ratio(),
                        scenario.settings().reason().orElseThrow(),
                        experiment.comparison().target().orElseThrow().commit(),
                        decision.accepted()));
    }

    private Baseline baseline() {
        Schedules schedules = new Schedules(experiment, timings);
        return new Baseline(
                scenario.name().key(),
                LocalDate.now(ZoneOffset.UTC),
                Commits.head(scenario.project().module()),
                experiment.machine(),
                experiment.plan().workload(),
                schedules.iterations(),
                Optional.of(scenario.testCode().fingerprint()),
                Optional.of(!experiment.plan().sizes().inTestJvm()),
                schedules.calls(),
                Optional.of(Baseline.HARNESS),
                schedules.warmCalls(),
                experiment.variants().stream().map(this::timed).toList());
    }

    private Baseline.Recorded timed(VariantSides variant) {
        Side side = variant.now();
        boolean isCounted = counts.rounds() > 0 && counts.gaps(Metric.WORK).isEmpty();
        return new Baseline.Recorded(
                variant.name(),
                Comparability.recordable(variant.plan().jvmArgs()),
                Optional.of(timings.of(side).get(0).jvm().collector()),
                timings.values(side),
                evidence.profile(side),
                isCounted ? Optional.of(new Baseline.Work(WorkKind.VERSION, counts.values(side))) : Optional.empty());
    }

    private WorkBaseline workBaseline() {
        Workload workload = experiment.plan().workload();
        return new WorkBaseline(
                scenario.name().key(),
                LocalDate.now(ZoneOffset.UTC),
                Commits.head(scenario.project().module()),
                counts.jdk(),
                WorkKind.VERSION,
                workload.threads(),
                workload.opsPerCall(),
                scenario.testCode().fingerprint(),
                experiment.variants().stream().map(this::counted).toList());
    }

    private WorkBaseline.Recorded counted(VariantSides variant) {
        WorkSample first = counts.first(variant.now()).orElseThrow();
        return new WorkBaseline.Recorded(
                variant.name(),
                first.calls(),
                counts.values(variant.now()),
                first.graph().forBaseline(),
                Optional.of(counts.greatestFall(variant.now())).filter(share -> share < 1));
    }
}
