package io.perfscenario.internal.flow;

import io.perfscenario.internal.compare.Scenario;
import io.perfscenario.internal.fork.worker.LocalWorker;
import io.perfscenario.internal.measure.ForkLauncher;
import io.perfscenario.internal.measure.JvmArguments;
import io.perfscenario.internal.measure.Schedule;
import io.perfscenario.internal.platform.ModuleRun;
import io.perfscenario.internal.result.Decision;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The flow of one scenario. */
public final class ScenarioRun {
    private ScenarioRun() {}

    /**
     * Measures, judges and explains. The front end then runs the user's clean-up, and passes the conclusion to
     * {@link ModuleRun#save} only if that succeeds.
     */
    public static Conclusion run(Scenario scenario) {
        long start = System.nanoTime();
        Comparison comparison = Comparison.choose(scenario);
        Gate gate = Gate.of(scenario, comparison);

        // A growth test needs another commit only to see whether its limit was loosened.
        try (Trial trial =
                Trial.open(scenario, scenario.plan().growth().isPresent() ? Comparison.None.NEEDED : comparison)) {
            Judging judging = Judging.of(trial, gate);
            Checks checks = Checks.ofLimits(trial, judging, gate);
            Explanation explanation = Explanation.of(trial, checks.decide(), judging.counted());
            checks.runResultHooks();
            Decision decision = RecordingPrecision.assess(trial, judging.judge(), checks.decide());
            new EarlierForks(trial).keepIfUndecided(decision);
            return new ConclusionBuilder(
                            trial, gate, decision, checks.judgedBy(decision), explanation.with(checks.notes()))
                    .build(Duration.ofNanos(System.nanoTime() - start));
        }
    }

    /** Calls the scenario once in the test's JVM. */
    public static void callOnce(Scenario scenario) {
        try (LocalWorker worker = scenario.code().worker(Schedule.ONE_CALL.workload())) {
            ForkLauncher.inThisJvm(worker, Schedule.ONE_CALL);
        }
    }

    /** Calls the scenario once for each variant, each in a fork, on this build. */
    public static void callEachVariantOnce(Scenario scenario) {
        try (Environments environments = new Environments(scenario);
                ForkLauncher forks = new ForkLauncher(
                        scenario.code().assignment(),
                        JvmArguments.ofThisJvm().and(scenario.code().jvmFlags()),
                        scenario.settings().timeout(),
                        false)) {
            for (TrialVariant variant :
                    TrialVariant.of(scenario, Comparison.None.NEEDED, environments, Optional.empty())) {
                forks.round(List.of(variant.now().side()), Schedule.ONE_CALL, false);
            }
        }
    }
}
