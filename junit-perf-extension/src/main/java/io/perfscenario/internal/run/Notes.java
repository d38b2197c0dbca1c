package io.perfscenario.internal.run;

import io.perfscenario.internal.model.Against;
import io.perfscenario.internal.model.Check;
import io.perfscenario.internal.model.Limit;
import io.perfscenario.internal.model.Measure;
import io.perfscenario.internal.model.MetricResult;
import io.perfscenario.internal.model.Reference;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.stats.Evidence;
import io.perfscenario.internal.stats.Judge;
import io.perfscenario.internal.stats.Rule;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Sentences that qualify a verdict. */
final class Notes {
    private static final double CALIBRATION_CAP_NANOS = 1.5;
    private static final double CLEAR_GAIN = 1.1;
    private static final double NOTABLE_CORRECTION = 0.05;

    private Notes() {}

    static List<String> on(Scenario scenario, Trial trial, List<Check> checks, Duration roundTime) {
        Evidence evidence = trial.evidence();
        Set<String> notes = new LinkedHashSet<>();
        warmup(scenario, trial).ifPresent(notes::add);
        if (scenario.plan().counts().iterations().isEmpty()
                && trial.all()
                        .flatMap(fork -> fork.sample().runs().stream())
                        .anyMatch(run -> run.nanosPerCall() < CALIBRATION_CAP_NANOS)) {
            notes.add("Calibration hit its cap: a call takes about a nanosecond or less, so the method is empty or the"
                    + " JIT compiler deleted its work. Pass results to a Sink.");
        }
        checks.stream()
                .filter(check -> !evidence.hasCallsFor(check))
                .map(check -> check.limit().measure())
                .forEach(measure -> notes.add("The " + measure.label() + " needs "
                        + Figures.count(measure.callsNeeded(), "call") + " in each fork, and has too few."
                        + " Raise iterations or repeats, and record any baseline again."));
        if (trial.yardstick() instanceof Yardstick.Stored
                && checks.stream()
                        .map(Check::limit)
                        .anyMatch(limit -> limit.basis() == Limit.Basis.REFERENCE
                                && limit.measure().isTimed())) {
            machine(evidence).ifPresent(notes::add);
        }
        if (trial.yardstick() instanceof Yardstick.Live live) {
            notes.addAll(live(scenario, trial, live, roundTime));
        }
        return List.copyOf(notes);
    }

    /** Whether the baseline is so far behind that it would hide a later loss. */
    static boolean isClearGain(List<Check> checks) {
        return checks.stream()
                .filter(check -> check.limit().basis() == Limit.Basis.REFERENCE)
                .anyMatch(check -> check.limit().kind() == Limit.Kind.FLOOR
                        ? check.observed().low() > CLEAR_GAIN
                        : check.observed().high() < 1 / CLEAR_GAIN);
    }

    private static Optional<String> warmup(Scenario scenario, Trial trial) {
        long unsettled = trial.all().filter(fork -> !fork.sample().settled()).count();
        String forks = unsettled + " of " + Figures.count(trial.all().count(), "fork");
        if (unsettled == 0) {
            return Optional.empty();
        }
        return Optional.of(
                scenario.plan().counts().warmups().isPresent()
                        ? "The given counts left " + forks + " still warming up. Raise warmups, or leave it unset."
                        : "Warm-up hit its cap before " + forks
                                + " had settled: speed kept changing, or the JIT compiler" + " stayed busy.");
    }

    private static Optional<String> machine(Evidence evidence) {
        MetricResult throughput =
                Objects.requireNonNull(evidence.metrics(evidence.arms().get(0)).get(Measure.THROUGHPUT.key()));
        double raw = throughput.value() / throughput.reference().orElseThrow();
        double correction = throughput.ratio().orElseThrow() / raw;
        return Math.abs(Math.log(correction)) < NOTABLE_CORRECTION
                ? Optional.empty()
                : Optional.of("The machine is " + (correction > 1 ? "slower or busier" : "faster or quieter")
                        + " than when the baseline was recorded, and the ratio allows for that. Uncorrected, throughput is "
                        + Figures.percent(raw) + ".");
    }

    private static List<String> live(Scenario scenario, Trial trial, Yardstick.Live live, Duration roundTime) {
        List<String> notes = new ArrayList<>();
        if (live.ownCopy()) {
            notes.add(Reference.OWN_COPY);
        }
        if (live.against() instanceof Against.Self) {
            notes.add(health(scenario, trial.evidence(), roundTime));
        } else if (!(live.against() instanceof Against.Jdk)
                && !trial.now(0).get(0).loaded().isEmpty()) {
            notes.add(Loading.difference(trial));
        }
        return notes;
    }

    private static String health(Scenario scenario, Evidence evidence, Duration roundTime) {
        if (evidence.forks() < 3) {
            return "This build ran against itself, in too few forks to tell the noise.";
        }
        double spread = Math.sqrt(evidence.forks())
                * evidence.estimate(evidence.arms().get(0), Measure.THROUGHPUT, Limit.Basis.REFERENCE)
                        .orElseThrow()
                        .standardError();
        long affordable = 1 + scenario.plan().budget().dividedBy(roundTime);
        int pairs = scenario.plan().counts().forks().orElse((int) Math.min(Judge.MAX_FORKS, Math.max(3, affordable)));
        return "This build ran against itself. Noise is " + Figures.percent(spread)
                + " between pairs of forks (standard deviation). The smallest slowdown that this machine can catch within"
                + " the budget (" + pairs + " pairs) is about " + Figures.percent(Rule.smallestCaught(spread, pairs))
                + ".";
    }
}
