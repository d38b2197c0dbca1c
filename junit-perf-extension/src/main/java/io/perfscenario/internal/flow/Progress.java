package io.perfscenario.internal.flow;

import io.perfscenario.internal.compare.Experiment;
import io.perfscenario.internal.compare.Scenario;
import io.perfscenario.internal.evidence.Counts;
import io.perfscenario.internal.evidence.Evidence;
import io.perfscenario.internal.evidence.Observation;
import io.perfscenario.internal.evidence.Reach;
import io.perfscenario.internal.evidence.Timings;
import io.perfscenario.internal.measure.SideFailure;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.report.ReachText;
import io.perfscenario.internal.stats.ForkValues;
import io.perfscenario.internal.stats.Samples;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints a line for each step of an experiment. */
record Progress(Scenario scenario, Experiment experiment) {
    private static final int USUAL_ROUNDS = 3;

    void before(Step step, Evidence evidence) {
        scenario.module().heartbeat().step(nameOf(step, evidence), likelyTime(evidence));
        if (step instanceof Step.StopSharing) {
            print(title() + " is measured again in JVMs of its own, because shared ones did not pass it");
        } else if (step instanceof Step.Profile profile) {
            print(title() + ": profiling " + profile.side().label() + " in an extra fork");
        }
    }

    private String nameOf(Step step, Evidence evidence) {
        if (step instanceof Step.Time) {
            return "timing, round " + (new Timings(experiment, evidence).rounds() + 1);
        }
        if (step instanceof Step.Count) {
            return "counting, round " + (new Counts(experiment, evidence).rounds() + 1);
        }
        return step instanceof Step.Profile ? "profiling" : "looking for changes that it meets";
    }

    /** As long as the latest round took, for each that is left of the three that most verdicts need, or for one more. */
    private static Optional<Duration> likelyTime(Evidence evidence) {
        List<Duration> rounds = Stream.concat(
                        evidence.all(Observation.Counted.class).stream().map(Observation.Counted::took),
                        evidence.all(Observation.Timed.class).stream().map(Observation.Timed::took))
                .toList();
        return rounds.stream()
                .reduce((earlier, later) -> later)
                .map(latest -> latest.multipliedBy(Math.max(1, USUAL_ROUNDS - rounds.size())));
    }

    void after(Evidence evidence) {
        Observation latest = evidence.observations().get(evidence.observations().size() - 1);
        Reach reach = new Reach(experiment, evidence);
        Counts counts = new Counts(experiment, evidence);
        if (latest instanceof Observation.Timed timed) {
            if (experiment.needsTiming() && timed.round().needed() == timed.arrangement()) {
                printRound(
                        " fork ",
                        new Timings(experiment, evidence).samples(),
                        Metric.THROUGHPUT,
                        experiment.comparison().live().isPresent());
            }
        } else if (latest instanceof Observation.Counted) {
            if (counts.nextVariant().equals(experiment.variants().get(0))) {
                Metric shown = counts.patterns().stream()
                        .findFirst()
                        .map(Metric::calls)
                        .orElse(Metric.WORK);
                printRound(" count ", counts.samples(), shown, experiment.hasCountedReference());
            }
        } else if (latest instanceof Observation.Failed failed && failed.purpose() != Observation.Purpose.REACH) {
            printFailure(failed);
        } else if ((latest instanceof Observation.Watched
                        || latest instanceof Observation.Failed
                        || latest instanceof Observation.Diffed)
                && reach.applies()
                && reach.unwatched().isEmpty()
                && !reach.isFinal()) {
            reach.met().ifPresent(met -> print(ReachText.measuring(scenario.name(), met)));
        }
    }

    /** The value of the latest fork of each side. */
    private void printRound(String kind, Samples samples, Metric metric, boolean withReference) {
        Function<List<ForkValues>, String> latest = forks -> {
            double value = forks.get(forks.size() - 1).get(metric);
            return metric.pattern().isPresent()
                    ? Figures.calls(metric, value)
                    : Figures.value(metric, value, samples.workload().unit());
        };
        print(samples.variants().stream()
                .map(variant -> (variant.name().isEmpty() ? "" : variant.name() + " ")
                        + latest.apply(variant.now())
                        + (withReference && ForkValues.hold(variant.reference(), metric)
                                ? " against " + latest.apply(variant.reference())
                                : ""))
                .collect(Collectors.joining(", ", title() + kind + samples.forks() + ": ", "")));
    }

    /** A failure of this build that the verdict needs becomes the test's own, and is not printed twice. */
    private void printFailure(Observation.Failed failed) {
        String cause = failed.cause().toString().lines().findFirst().orElse("");
        if (failed.purpose() != Observation.Purpose.VERDICT) {
            print((failed.purpose() == Observation.Purpose.PROFILE ? "Profiling" : "Counting") + " failed: " + cause);
        } else if (failed.failure() instanceof SideFailure failure
                && failure.side().isReference()) {
            print(title() + " failed on " + failure.side().label() + ": " + cause);
        }
    }

    private String title() {
        return scenario.name().title();
    }

    private void print(String line) {
        scenario.module().print(line);
    }
}
