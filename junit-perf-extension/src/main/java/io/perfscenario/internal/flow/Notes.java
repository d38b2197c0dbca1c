package io.perfscenario.internal.flow;

import io.perfscenario.internal.measure.TimedFork;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.RunSizes;
import io.perfscenario.internal.result.Result;
import io.perfscenario.internal.stats.Budget;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.ForkSample;
import io.perfscenario.internal.stats.Judge;
import io.perfscenario.internal.stats.MetricSummary;
import io.perfscenario.internal.stats.Rule;
import io.perfscenario.internal.stats.Run;
import io.perfscenario.internal.stats.Samples;
import io.perfscenario.internal.stats.WorkChange;
import io.perfscenario.internal.stats.WorkRule;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Finds what qualifies a verdict. */
final class Notes {
    private static final double CALIBRATION_CAP_NANOS = 1.5;
    private static final double NOTABLE_WAITING = 0.1;
    private static final double NOTABLE_CORRECTION = 0.05;

    private Notes() {}

    static List<String> on(Trial trial, List<Check> checks) {
        Samples evidence = trial.timing().evidence();
        Comparison comparison = trial.comparison();
        RunSizes counts = trial.scenario().plan().counts();
        List<ForkSample> forks = trial.sides()
                .flatMap(side -> side.forks().stream())
                .map(TimedFork::sample)
                .toList();
        Set<String> notes = new LinkedHashSet<>();
        long unsettled = forks.stream().filter(fork -> !fork.settled()).count();
        if (unsettled > 0) {
            notes.add(NoteText.stillWarmingUp(
                    unsettled, forks.size(), counts.warmups().isPresent()));
        }
        if (counts.iterations().isEmpty()
                && forks.stream()
                        .flatMap(fork -> fork.runs().stream())
                        .anyMatch(run -> run.nanosPerCall() < CALIBRATION_CAP_NANOS)) {
            notes.add(NoteText.EMPTY_METHOD);
        }
        checks.stream()
                .filter(check -> check.status() == Check.Status.OPEN && !evidence.hasCallsFor(check))
                .forEach(check -> notes.add(NoteText.tooFewCalls(check.limit().metric())));
        if (comparison.baseline().isPresent()
                && checks.stream()
                        .map(Check::limit)
                        .anyMatch(limit ->
                                limit.needsReference() && limit.metric().isTimed())) {
            correction(evidence).ifPresent(notes::add);
        }
        checks.stream()
                .filter(check -> passedWithSameWork(check, evidence))
                .forEach(check -> notes.add(NoteText.sameWork(WorkRule.lossToRuleOut(check.limit()))));
        notes.addAll(onComparison(trial));
        if (comparison.isHealthCheck()) {
            notes.add(noise(evidence, trial.timing().budget()));
        }
        if (comparison.comparesCode() && trial.reached().isEmpty()) {
            List<String> differing = LoadedClasses.differing(trial.variants());
            if (!differing.isEmpty()) {
                notes.add(NoteText.differingClasses(differing));
            }
        }
        trial.timing().machine().throttling().ifPresent(notes::add);
        if (trial.forks().isShortOfMemory()) {
            notes.add(NoteText.SHORT_OF_MEMORY);
        }
        if (trial.forks().runsOneAtATime()) {
            notes.add(NoteText.ONE_AT_A_TIME);
        }
        if (trial.forks().runsWithoutPauses()) {
            notes.add(NoteText.WITHOUT_PAUSES);
        }
        double awaited = awaitedShare(trial.variants().get(0).now());
        if (awaited > NOTABLE_WAITING) {
            notes.add(NoteText.awaited(awaited));
        }
        return List.copyOf(notes);
    }

    /** Whether it holds though its interval crosses the limit, as it may where the work is the same. */
    private static boolean passedWithSameWork(Check check, Samples evidence) {
        Limit limit = check.limit();
        return check.status() == Check.Status.HOLDS
                && WorkRule.appliesTo(limit)
                && Math.max(
                                limit.excess(check.observed().low()),
                                limit.excess(check.observed().high()))
                        > 1
                && evidence.variant(check.variant())
                        .flatMap(Samples.Variant::work)
                        .filter(WorkChange::isSame)
                        .isPresent();
    }

    private static double awaitedShare(TrialSide side) {
        List<Run> runs = side.forks().stream()
                .flatMap(fork -> fork.sample().runs().stream())
                .toList();
        return (double) runs.stream()
                        .mapToLong(run -> run.awaitedNanos().orElse(0L))
                        .sum()
                / runs.stream().mapToLong(Run::nanos).sum();
    }

    /** Those that hold whether or not it was timed. */
    static List<String> onComparison(Trial trial) {
        return trial.comparison().referenceCopy().equals(Optional.of(Result.ScenarioCopy.OWN))
                ? List.of(NoteText.OWN_COPY)
                : List.of();
    }

    private static Optional<String> correction(Samples evidence) {
        Metric compared = Metric.THROUGHPUT.comparedAs(evidence.workload());
        MetricSummary summary = Objects.requireNonNull(
                evidence.metrics(evidence.variants().get(0)).get(compared.key()));
        return summary.ratio().flatMap(ratio -> {
            double power = compared.higherIsBetter() ? 1 : -1;
            double raw = Math.pow(summary.value() / summary.reference().orElseThrow(), power);
            double correction = Math.pow(ratio, power) / raw;
            return Optional.of(NoteText.corrected(correction > 1, raw))
                    .filter(any -> Math.abs(Math.log(correction)) >= NOTABLE_CORRECTION);
        });
    }

    private static String noise(Samples evidence, Budget budget) {
        if (evidence.forks() < 3) {
            return NoteText.NOISE_UNKNOWN;
        }
        double spread = Math.sqrt(evidence.forks())
                * evidence.estimate(evidence.variants().get(0), Metric.THROUGHPUT, Limit.Basis.REFERENCE)
                        .orElseThrow()
                        .standardError();
        long affordable = 1 + budget.time().dividedBy(budget.spent().dividedBy(evidence.forks()));
        int pairs = budget.forks().orElse((int) Math.min(Judge.MAX_FORKS, Math.max(3, affordable)));
        return NoteText.noise(spread, pairs, Rule.smallestCaught(spread, pairs));
    }
}
