package io.perfscenario.cli.results;

import io.perfscenario.Verdict;
import io.perfscenario.internal.flow.Verdicts;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.report.Headlines;
import io.perfscenario.internal.result.Comparability;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.Judge;
import io.perfscenario.internal.stats.Look;
import io.perfscenario.internal.stats.MetricSummary;
import io.perfscenario.internal.stats.Samples;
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
        Map<String, MetricSummary> metrics,
        List<Check> checks,
        List<String> notes) {

    /** One fork a side passes only by a margin that the JIT compiler's choices cannot explain. */
    private static final double SINGLE_FORK_MARGIN = 2;

    static Judgement of(String name, Sample old, Sample now, Optional<Limit> floor) {
        if (now.origin().runsTheSameAs(old.origin()) || old.origin().runsTheSameAs(now.origin())) {
            return withoutFigures(
                    name,
                    Verdict.PASSED,
                    now.title() + " passed as unchanged: it runs the same code on both sides.",
                    old,
                    now);
        }
        List<Limit> limits = limits(now, floor);
        Optional<String> obstacle = obstacle(old, now, limits);
        if (obstacle.isPresent()) {
            return withoutFigures(
                    name, Verdict.NOT_COMPARED, Headlines.notCompared(now.title(), obstacle.get()), old, now);
        }
        Samples.Variant variant = new Samples.Variant("", now.forks(), old.forks());
        Samples evidence = new Samples(now.workload(), List.of(variant), false);
        boolean eitherIsSingle =
                !now.isCounted() && (old.forks().size() == 1 || now.forks().size() == 1);
        boolean otherJdk = now.isCounted() && !old.jvm().equals(now.jvm());
        boolean bothAreSingle = old.forks().size() == 1 && now.forks().size() == 1;
        List<Check> checks = new Judge(List.of(limits), 1, false)
                .checks(evidence, eitherIsSingle ? Look.LAST : Look.ONLY).stream()
                        .map(check -> bothAreSingle ? openUnlessFarWithin(check) : check)
                        // The JDK's own code is part of the work, and results do not say how much.
                        .map(check -> otherJdk && check.status() == Check.Status.BROKEN ? check.undecided() : check)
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

        return new Judgement(
                name,
                Verdicts.of(checks),
                Headlines.of(now.title(), checks.get(0), now.workload(), "the old"),
                old.forks().size(),
                now.forks().size(),
                now.workload().unit(),
                evidence.metrics(variant),
                checks,
                notes);
    }

    private static Judgement withoutFigures(String name, Verdict verdict, String headline, Sample old, Sample now) {
        return new Judgement(
                name,
                verdict,
                headline,
                old.forks().size(),
                now.forks().size(),
                now.workload().unit(),
                Map.of(),
                List.of(),
                List.of());
    }

    private static List<Limit> limits(Sample now, Optional<Limit> floor) {
        if (floor.isEmpty() && now.limits().stream().anyMatch(Limit::needsReference)) {
            return now.limits();
        }
        Limit given = floor.orElse(Limit.throughputFloor(Limit.Basis.REFERENCE, Settings.DEFAULT_FLOOR));
        Limit main = now.isCounted() ? given.whenCounting().orElseThrow() : given;
        return Stream.concat(
                        Stream.of(main),
                        now.limits().stream()
                                .filter(limit -> !(limit.needsReference()
                                        && limit.metric().equals(main.metric()))))
                .toList();
    }

    private static Optional<String> obstacle(Sample old, Sample now, List<Limit> limits) {
        if (now.origin().unchanged() || old.origin().unchanged()) {
            return Optional.of("the " + (now.origin().unchanged() ? "new" : "old")
                    + " side passed as unchanged from a build that is not the other side, and has no figures."
                    + " Run it with -Dperf.unchanged=measure");
        }
        if (now.forks().isEmpty() || old.forks().isEmpty()) {
            return Optional.of(
                    "the " + (now.forks().isEmpty() ? "new" : "old") + " side ended in an error or measured nothing");
        }
        List<String> machine = old.machine()
                .flatMap(then -> now.machine().map(then::differencesFrom))
                .orElse(List.of());
        if (!machine.isEmpty() && !now.isCounted()) {
            return Optional.of("the sides ran on different kinds of machine: " + String.join("; ", machine));
        }
        List<String> differences =
                new ArrayList<>(Comparability.differences(old.workload(), now.workload(), old.forks()));

        old.conditions()
                .ifPresent(then -> now.conditions()
                        .ifPresent(current -> differences.addAll(Comparability.differences(then, current))));

        Stream.of(old, now)
                .flatMap(side -> Comparability.unmeasured(limits, now.workload(), side.forks()).stream())
                .distinct()
                .forEach(differences::add);

        return Optional.of(String.join("; ", differences)).filter(text -> !text.isEmpty());
    }

    private static Check openUnlessFarWithin(Check check) {
        boolean unproven = check.status() == Check.Status.HOLDS
                && check.limit().metric().isTimed()
                && check.limit().excess(check.observed().value()) > 1 / SINGLE_FORK_MARGIN;
        return unproven ? check.undecided() : check;
    }
}
