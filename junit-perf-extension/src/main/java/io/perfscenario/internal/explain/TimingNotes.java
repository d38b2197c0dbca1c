package io.perfscenario.internal.explain;

import io.perfscenario.internal.compare.Comparison;
import io.perfscenario.internal.compare.Experiment;
import io.perfscenario.internal.evidence.Evidence;
import io.perfscenario.internal.evidence.Reach;
import io.perfscenario.internal.evidence.Timings;
import io.perfscenario.internal.measure.Arrangement;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.RunSizes;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.report.Phrases;
import io.perfscenario.internal.stats.Budget;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.Estimate;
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
import java.util.Set;
import java.util.stream.Stream;

/** What qualifies a scenario's timing. */
final class TimingNotes {
    private static final double CALIBRATION_CAP_NANOS = 1.5;
    private static final double NOTABLE_WAITING = 0.1;
    private static final double NOTABLE_CORRECTION = 0.05;
    private static final double NOTABLE_THROTTLING = 0.2;

    private final Experiment experiment;
    private final Timings timings;
    private final Samples samples;
    private final Set<String> notes = new LinkedHashSet<>();

    private TimingNotes(Experiment experiment, Timings timings) {
        this.experiment = experiment;
        this.timings = timings;
        samples = timings.samples();
    }

    static Set<String> on(Experiment experiment, Evidence evidence, List<Check> checks) {
        TimingNotes found = new TimingNotes(experiment, new Timings(experiment, evidence));
        Comparison comparison = experiment.comparison();
        found.noteRuns();
        checks.forEach(found::note);
        if (comparison.isHealthCheck()) {
            found.noteNoise();
        }
        if (comparison.comparesCode() && new Reach(experiment, evidence).met().isEmpty()) {
            List<String> differing = LoadedClasses.differing(experiment, evidence);
            if (!differing.isEmpty()) {
                found.notes.add("Loaded classes that differ between the sides: " + Phrases.some(differing) + ".");
            }
        }
        found.noteMachine();
        return found.notes;
    }

    private void noteRuns() {
        RunSizes given = experiment.plan().sizes();
        List<ForkSample> forks = experiment.sides().stream()
                .flatMap(side -> timings.forks(side).stream())
                .toList();
        long unsettled = forks.stream().filter(fork -> !fork.settled()).count();
        if (unsettled > 0) {
            String some = unsettled + " of " + Figures.count(forks.size(), "fork");
            notes.add(
                    given.warmups().isPresent()
                            ? "The given counts left " + some + " still warming up. Raise warmups, or leave it unset."
                            : "Warm-up hit its cap before " + some
                                    + " had settled: speed kept changing, or the JIT compiler stayed busy.");
        }
        Stream<Run> all = forks.stream().flatMap(fork -> fork.runs().stream());
        if (given.iterations().isEmpty() && all.anyMatch(run -> run.nanosPerCall() < CALIBRATION_CAP_NANOS)) {
            notes.add("Calibration hit its cap: a call takes about a nanosecond or less, so the method is empty or the"
                    + " JIT compiler deleted its work. Pass results to a Sink.");
        }
        List<Run> runs = timings.runs(experiment.variants().get(0).now());
        double awaited =
                runs.stream().mapToDouble(run -> run.awaitedNanos().orElse(0L)).sum()
                        / runs.stream().mapToDouble(Run::nanos).sum();
        if (awaited > NOTABLE_WAITING) {
            notes.add(Figures.percent(awaited) + " of this build's time went to waiting for consumed futures, or for"
                    + " work that calls left to other threads.");
        }
    }

    private void note(Check check) {
        Limit limit = check.limit();
        Metric metric = limit.metric();
        if (check.status() == Check.Status.OPEN && !samples.hasCallsFor(check)) {
            notes.add("The " + metric.label() + " needs " + Figures.count(metric.callsNeeded(), "call")
                    + " in each fork, and has too few. Raise iterations or repeats, and record any baseline again.");
        }
        if (experiment.comparison().baseline().isPresent() && limit.needsReference() && metric.isTimed()) {
            noteCorrection();
        }
        boolean crossesLimit = Math.max(
                        limit.excess(check.observed().low()),
                        limit.excess(check.observed().high()))
                > 1;
        boolean hasSameWork = timings.workChange(experiment.variant(check.variant()))
                .filter(WorkChange::isSame)
                .isPresent();
        if (check.status() == Check.Status.HOLDS && WorkRule.appliesTo(limit) && crossesLimit && hasSameWork) {
            notes.add("The counted work is the same as before, so timing only had to rule out a " + metric.label()
                    + " of " + Figures.percent(WorkRule.lossToRuleOut(limit).bound()) + ".");
        }
    }

    private void noteCorrection() {
        Metric compared = Metric.THROUGHPUT.comparedAs(samples.workload());
        MetricSummary summary = Objects.requireNonNull(
                samples.metrics(samples.variants().get(0)).get(compared.key()));
        if (summary.ratio().isEmpty()) {
            return;
        }
        double power = compared.higherIsBetter() ? 1 : -1;
        double raw = Math.pow(summary.value() / summary.reference().orElseThrow(), power);
        double correction = Math.pow(summary.ratio().get(), power) / raw;
        if (Math.abs(Math.log(correction)) >= NOTABLE_CORRECTION) {
            notes.add("The machine is " + (correction > 1 ? "slower or busier" : "faster or quieter")
                    + " than when the baseline was recorded, and the ratio allows for that. Uncorrected, throughput is "
                    + Figures.percent(raw) + ".");
        }
    }

    private void noteNoise() {
        if (samples.forks() < 3) {
            notes.add("This build ran against itself, in too few forks to tell the noise.");
            return;
        }
        Estimate ratio = samples.estimate(samples.variants().get(0), Metric.THROUGHPUT, Limit.Basis.REFERENCE)
                .orElseThrow();
        double spread = Math.sqrt(samples.forks()) * ratio.standardError();
        Budget budget = timings.budget();
        long affordable = 1 + budget.time().dividedBy(budget.spent().dividedBy(samples.forks()));
        int pairs = budget.forks().orElse((int) Math.min(Judge.MAX_FORKS, Math.max(3, affordable)));
        notes.add("This build ran against itself. Noise is " + Figures.percent(spread)
                + " between pairs of forks (standard deviation). The smallest slowdown that this machine can catch"
                + " within the budget (" + pairs + " pairs) is about "
                + Figures.percent(Rule.smallestCaught(spread, pairs)) + ".");
    }

    private void noteMachine() {
        double throttled = timings.periods().throttledShare();
        if (throttled > NOTABLE_THROTTLING) {
            double cores = experiment.quota().orElseThrow().cores();
            notes.add("A CPU quota of " + Figures.number(cores) + (cores == 1 ? " core" : " cores")
                    + " throttled the forks in " + Figures.percent(throttled)
                    + " of its periods, and the figures include those stalls."
                    + " Raise the container's CPU limit, or count work instead: -Dperf.measure=work");
        }
        if (timings.wasShortOfMemory()) {
            notes.add(
                    "The container's memory limit has no room for every fork's whole heap, so forks ran one after the"
                            + " other, on heaps that were not touched in advance. That is noisier: raise the limit if you can.");
        }
        if (timings.arrangement() == Arrangement.ONE_AT_A_TIME) {
            notes.add("A side works in the background and this system cannot suspend it, so the sides ran one after the"
                    + " other instead of taking turns.");
        } else if (timings.arrangement() == Arrangement.WITHOUT_PAUSES) {
            notes.add("The code is faster after a pause, as behind a rate limiter, so each fork ran without one instead"
                    + " of taking turns.");
        }
    }
}
