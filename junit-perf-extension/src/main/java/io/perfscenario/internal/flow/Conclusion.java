package io.perfscenario.internal.flow;

import io.perfscenario.Verdict;
import io.perfscenario.internal.compare.Experiment;
import io.perfscenario.internal.compare.Gate;
import io.perfscenario.internal.compare.Scenario;
import io.perfscenario.internal.evidence.Evidence;
import io.perfscenario.internal.evidence.Reach;
import io.perfscenario.internal.explain.Advice;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.report.text.ConsoleText;
import io.perfscenario.internal.result.Baselines;
import io.perfscenario.internal.result.Coverage;
import io.perfscenario.internal.result.Decision;
import io.perfscenario.internal.result.Result;
import io.perfscenario.internal.stats.Samples;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How a scenario ends, and what is to be saved.
 *
 * @param message for the console, or for the test's failure
 * @param files the baselines or the acceptance to write
 * @param coverage what the scenario ran of the change, if there is one
 */
public record Conclusion(
        Result result, Outcome outcome, String message, Map<Path, Record> files, Optional<Coverage> coverage) {
    static Conclusion of(Scenario scenario, Experiment experiment, Gate gate, Evidence evidence, Duration took) {
        Results results = new Results(scenario, experiment, gate, evidence, took);
        Reach reach = new Reach(experiment, evidence);
        Verdicts verdicts = Verdicts.under(experiment);
        Optional<Coverage> coverage = reach.coverage(scenario.name().title());
        if (reach.isFinal()) {
            Decision decision = Decision.unmeasured(reach.isUnchanged() ? Verdict.PASSED : Verdict.NOT_COMPARED);
            Result result = results.unmeasured(decision, reach);
            return new Conclusion(
                    result, verdicts.outcome(decision), ConsoleText.of(result, List.of()), Map.of(), coverage);
        }
        Judgement judgement = new Judgement(experiment, evidence);
        Recording recording = new Recording(scenario, experiment, evidence);
        Decision decision = recording.withPrecision(judgement.decision(), judgement.timedLimits());
        Map<Path, Record> files = recording.files(decision);
        Samples worst = judgement.samples(
                decision.checks().isEmpty()
                        ? Metric.THROUGHPUT
                        : decision.checks().get(0).limit().metric());
        Advice advice = new Advice(
                scenario.name(),
                scenario.project(),
                scenario.settings(),
                experiment.comparison().against());
        Result result = results.of(decision, judgement, advice.remedy(decision, worst), recording.acceptance(decision));
        String message = ConsoleText.of(result, advice.on(decision, worst, files.keySet()));
        return new Conclusion(result, verdicts.outcome(decision), message, files, coverage);
    }

    /** Whether it stands even if an assumption fails afterwards, in a hook or in clean-up. */
    public boolean outranksAssumption() {
        return outcome == Outcome.FAILURE || result.verdict() == Verdict.REGRESSED || result.looksRegressed();
    }

    public void saveBaselines(Settings settings) {
        files.forEach(new Baselines(settings.baselines())::write);
    }
}
