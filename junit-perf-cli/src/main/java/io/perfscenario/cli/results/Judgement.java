package io.perfscenario.cli.results;

import io.perfscenario.Verdict;
import io.perfscenario.internal.model.Check;
import io.perfscenario.internal.model.ForkValues;
import io.perfscenario.internal.model.Limit;
import io.perfscenario.internal.model.Measure;
import io.perfscenario.internal.model.MetricResult;
import io.perfscenario.internal.model.Settings;
import io.perfscenario.internal.report.ConsoleHeadlines;
import io.perfscenario.internal.stats.Evidence;
import io.perfscenario.internal.stats.Judge;
import io.perfscenario.internal.stats.Look;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The verdict on one scenario or benchmark.
 *
 * @param checks worst first
 */
public record Judgement(
        String scenario,
        Verdict verdict,
        String headline,
        int oldForks,
        int newForks,
        String unit,
        Map<String, MetricResult> metrics,
        List<Check> checks,
        List<String> notes) {

    /** One fork a side passes only by a margin that no luck with the JIT compiler explains. */
    private static final double GROSS = 2;

    static Judgement of(String name, Sample old, Sample now, Optional<Limit> floor) {
        List<Limit> limits = limits(now, floor);
        Optional<String> obstacle = obstacle(old, now, limits);
        if (obstacle.isPresent()) {
            return new Judgement(
                    name,
                    Verdict.NOT_COMPARED,
                    now.title() + " was not compared: " + obstacle.get() + ".",
                    old.forks().size(),
                    now.forks().size(),
                    now.workload().unit(),
                    Map.of(),
                    List.of(),
                    List.of());
        }
        Evidence.Arm arm = new Evidence.Arm("", now.forks(), old.forks());
        Evidence evidence = new Evidence(now.workload(), List.of(arm), false);
        boolean eitherIsSingle = old.forks().size() == 1 || now.forks().size() == 1;
        boolean bothAreSingle = old.forks().size() == 1 && now.forks().size() == 1;
        List<Check> checks = new Judge(List.of(limits), 1, false)
                .checks(evidence, eitherIsSingle ? Look.LAST : Look.ONLY).stream()
                        .map(check -> bothAreSingle ? doubted(check) : check)
                        .sorted(Check.WORST_FIRST)
                        .toList();
        List<String> notes = new ArrayList<>();
        if (eitherIsSingle) {
            notes.add(
                    bothAreSingle
                            ? "One fork a side is one sample, so the interval rests on an assumed spread. Run 3 forks or more."
                            : "A side has one fork, which is one sample. Run 3 forks or more.");
        }
        if (!old.jvm().equals(now.jvm())) {
            notes.add("The JVM was " + old.jvm() + " and is now " + now.jvm() + ".");
        }
        Verdict verdict = switch (checks.get(0).status()) {
            case BROKEN -> Verdict.REGRESSED;
            case OPEN -> Verdict.INCONCLUSIVE;
            case HOLDS -> Verdict.PASSED;
        };
        return new Judgement(
                name,
                verdict,
                ConsoleHeadlines.of(now.title(), checks.get(0), now.workload(), "the old"),
                old.forks().size(),
                now.forks().size(),
                now.workload().unit(),
                evidence.metrics(arm),
                checks,
                notes);
    }

    private static List<Limit> limits(Sample now, Optional<Limit> floor) {
        if (floor.isPresent()) {
            return Stream.concat(
                            floor.stream(),
                            now.limits().stream()
                                    .filter(limit -> !limit.measure().equals(Measure.THROUGHPUT)))
                    .toList();
        }
        return now.limits().isEmpty()
                ? List.of(Limit.throughputFloor(Limit.Basis.REFERENCE, Settings.DEFAULT_FLOOR))
                : now.limits();
    }

    private static Optional<String> obstacle(Sample old, Sample now, List<Limit> limits) {
        if (now.forks().isEmpty() || old.forks().isEmpty()) {
            return Optional.of(
                    "the " + (now.forks().isEmpty() ? "new" : "old") + " side ended in an error or measured nothing");
        }
        List<String> machine = old.machine()
                .flatMap(then -> now.machine().map(then::differencesFrom))
                .orElse(List.of());
        if (!machine.isEmpty()) {
            return Optional.of("the sides ran on different kinds of machine: " + String.join("; ", machine));
        }
        List<String> differences = new ArrayList<>(old.workload().differencesFrom(now.workload()));
        limits.stream()
                .map(Limit::measure)
                .filter(measure -> !ForkValues.hold(old.forks(), measure) || !ForkValues.hold(now.forks(), measure))
                .forEach(measure -> differences.add(measure.label() + " is limited, and a side lacks it"));
        return Optional.of(String.join("; ", differences)).filter(text -> !text.isEmpty());
    }

    private static Check doubted(Check check) {
        boolean unproven = check.status() == Check.Status.HOLDS
                && check.limit().measure().isTimed()
                && check.limit().excess(check.observed().value()) > 1 / GROSS;
        return unproven ? new Check(check.variant(), check.limit(), check.observed(), Check.Status.OPEN) : check;
    }
}
