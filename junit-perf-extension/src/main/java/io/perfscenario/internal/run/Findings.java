package io.perfscenario.internal.run;

import io.perfscenario.PerfResult;
import io.perfscenario.Verdict;
import io.perfscenario.internal.model.Check;
import io.perfscenario.internal.model.Result;
import io.perfscenario.internal.model.Settings;
import io.perfscenario.internal.model.Shard;
import io.perfscenario.internal.reference.Commits;
import io.perfscenario.internal.report.ConsoleText;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A scenario that has been measured and judged, but of which nothing is written yet: the user's hooks come first. */
public final class Findings {
    private final Scenario scenario;
    private final Yardstick yardstick;
    private final Gate gate;
    private final Optional<Measurement> measurement;
    private final long start;
    private final Asserted asserted = new Asserted();

    /** What the test ends with, and what it says. */
    public record Conclusion(Result result, Outcome outcome, String message) {}

    Findings(Scenario scenario, Yardstick yardstick, Gate gate, Optional<Measurement> measurement, long start) {
        this.scenario = scenario;
        this.yardstick = yardstick;
        this.gate = gate;
        this.measurement = measurement;
        this.start = start;
    }

    /** For the user's hooks; empty if nothing was measured. */
    public Optional<PerfResult> result() {
        return measurement.map(measured -> new JudgedResult(scenario, measured, gate, asserted, 0));
    }

    /** Counts an assertion that ended a hook towards the verdict. */
    public void add(Check check) {
        asserted.add(check);
    }

    /** Writes the baseline or the acceptance, if one is due. */
    public Conclusion conclude(Path report) {
        List<Check> checks = Stream.concat(
                        measurement.stream().flatMap(it -> it.checks().stream()), asserted.checks().stream())
                .sorted(Check.WORST_FIRST)
                .toList();
        Ending ending =
                new Endings(scenario, asserted.view(yardstick, scenario.settings()), measurement, checks).conclude();
        Result result = result(ending, checks);
        List<String> advice = new ArrayList<>(ending.advice());
        if (ending.verdict() == Verdict.REGRESSED || ending.verdict() == Verdict.INCONCLUSIVE) {
            advice.add("Report: " + report.toUri());
        }
        Outcome outcome = scenario.isIn(Settings.Mode.REPORT) ? Outcome.SUCCESS : ending.outcome();
        return new Conclusion(result, outcome, ConsoleText.of(result, advice));
    }

    private Result result(Ending ending, List<Check> checks) {
        List<Result.VariantResult> variants = measurement.stream()
                .map(measured -> measured.trial().evidence())
                .flatMap(evidence -> evidence.arms().stream()
                        .map(arm -> new Result.VariantResult(arm.variant(), evidence.metrics(arm))))
                .toList();
        return new Result(
                scenario.name().key(),
                scenario.name().title(),
                ending.verdict(),
                ending.headline(),
                measurement.map(measured -> measured.trial().forks()).orElse(0),
                against(),
                scenario.plan().workload(),
                variants.isEmpty() ? Map.of() : variants.get(0).metrics(),
                scenario.plan().hasVariants() ? variants : List.of(),
                checks,
                measurement.map(measured -> measured.sides(scenario)).orElse(List.of()),
                measurement.flatMap(Measurement::cause),
                scenario.machine(),
                measurement.map(Measurement::droppedJvmArgs).orElse(List.of()),
                measurement.map(Measurement::notes).orElse(List.of()),
                Stream.concat(ending.loosened().stream(), gate.loosened().stream())
                        .toList(),
                Commits.head(scenario.project().module()),
                scenario.settings().shard().map(Shard::toString),
                Instant.now().truncatedTo(ChronoUnit.SECONDS),
                TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) / 1000.0);
    }

    private Optional<String> against() {
        if (yardstick instanceof Yardstick.Stored stored) {
            return Optional.of("the baseline " + Measurement.recordedWhen(stored.baseline()));
        }
        return yardstick instanceof Yardstick.Live live
                ? Optional.of(live.reference().description())
                : Optional.empty();
    }
}
