package io.perfscenario.internal.flow;

import io.perfscenario.internal.compare.Comparison;
import io.perfscenario.internal.compare.Comparisons;
import io.perfscenario.internal.compare.Environments;
import io.perfscenario.internal.compare.Experiment;
import io.perfscenario.internal.compare.Gate;
import io.perfscenario.internal.compare.Misfit;
import io.perfscenario.internal.compare.Scenario;
import io.perfscenario.internal.evidence.Evidence;
import io.perfscenario.internal.evidence.Observation;
import io.perfscenario.internal.evidence.Reach;
import io.perfscenario.internal.fork.worker.LocalWorker;
import io.perfscenario.internal.measure.Schedule;
import io.perfscenario.internal.measure.TimingForks;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The flow of one scenario. */
public final class ScenarioRun {
    private ScenarioRun() {}

    /** Measures, judges and explains. The front end then runs the user's clean-up, and saves only if that succeeds. */
    public static Conclusion run(Scenario scenario) {
        scenario.module().heartbeat().step("building or finding its reference", Optional.empty());
        return run(scenario, new Comparisons(scenario).choose(), experiment -> new JvmForks(scenario, experiment));
    }

    static Conclusion run(Scenario scenario, Comparison chosen, Function<Experiment, Forks> opener) {
        long start = System.nanoTime();
        Gate gate = Gate.of(scenario, chosen);
        // A growth test needs another commit only to see whether its limit was loosened.
        Comparison comparison = scenario.plan().growth().isPresent() ? Comparison.NONE : chosen;
        Evidence evidence = Evidence.none();
        while (true) {
            try (Environments environments = new Environments(scenario)) {
                Experiment first = Experiment.prepare(scenario, comparison, gate, environments);
                try (Forks forks = opener.apply(first)) {
                    evidence = gather(scenario, first, evidence, forks);
                    Experiment experiment = new TimingInstead(first, evidence, gate).experiment();
                    UnaryOperator<Evidence> gather = known -> gather(scenario, experiment, known, forks);
                    evidence = gather.apply(evidence);
                    Optional<Misfit> misfit = Fit.misfit(experiment, evidence);
                    if (misfit.isEmpty()) {
                        ResultHooks hooks = new ResultHooks(scenario, experiment, gate, gather);
                        evidence = hooks.run(evidence);
                        Conclusion conclusion = Conclusion.of(
                                scenario, experiment, gate, evidence, Duration.ofNanos(System.nanoTime() - start));
                        hooks.throwFailure(conclusion);
                        return conclusion;
                    }
                    comparison = new Comparisons(scenario).instead(experiment.comparison(), misfit.get());
                    evidence = new Evidence(List.of(), new Reach(experiment, evidence).met());
                }
            }
        }
    }

    /** Takes steps until the planner has none left. Throws if one failed that the verdict needs. */
    private static Evidence gather(Scenario scenario, Experiment experiment, Evidence known, Forks forks) {
        Progress progress = new Progress(scenario, experiment);
        Evidence evidence = known;
        Optional<Step> step = Planner.next(experiment, evidence);
        while (step.isPresent()) {
            progress.before(step.get(), evidence);
            evidence = evidence.plus(attempt(step.get(), forks));
            progress.after(evidence);
            step = Planner.next(experiment, evidence);
        }
        Optional<Observation.Failed> failed = evidence.failure(Observation.Purpose.VERDICT);
        if (failed.isPresent() && Fit.misfit(experiment, evidence).isEmpty()) {
            throw failed.get().failure();
        }
        return evidence;
    }

    private static Observation attempt(Step step, Forks forks) {
        try {
            return step instanceof Step.StopSharing ? new Observation.Isolated() : forks.run(step);
        } catch (RuntimeException failure) {
            if (Thread.currentThread().isInterrupted() || failure.getCause() instanceof InterruptedException) {
                throw failure;
            }
            return new Observation.Failed(step.purpose(), failure);
        }
    }

    /** Calls the scenario once in the test's JVM. */
    public static void callOnce(Scenario scenario) {
        try (LocalWorker worker = scenario.code().worker(Schedule.ONE_CALL.workload())) {
            TimingForks.inThisJvm(worker, Schedule.ONE_CALL);
        }
    }

    /** Calls the scenario once for each variant, each in a fork, on this build. */
    public static void callEachVariantOnce(Scenario scenario) {
        try (Environments environments = new Environments(scenario)) {
            Experiment experiment = Experiment.prepare(scenario, Comparison.NONE, Gate.UNCHANGED, environments);
            try (Forks forks = new JvmForks(scenario, experiment)) {
                experiment.sides().forEach(side -> forks.run(Planner.oneCall(side)));
            }
        }
    }
}
