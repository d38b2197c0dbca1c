package io.perfscenario.cli.results;

import io.perfscenario.Verdict;
import io.perfscenario.internal.flow.Verdicts;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.report.Headlines;
import io.perfscenario.internal.result.Comparability;
import io.perfscenario.internal.result.Result;
import io.perfscenario.internal.result.SideResult;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.Judge;
import io.perfscenario.internal.stats.Look;
import io.perfscenario.internal.stats.MetricSummary;
import io.perfscenario.internal.stats.Samples;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Judges one scenario or benchmark whose sides were measured apart. */
record Judgement(String name, Sample old, Sample now) {
    /** One fork a side passes only by a margin that the JIT compiler's choices cannot explain. */
    private static final double SINGLE_FORK_MARGIN = 2;

    /** A floor, if one is given, takes the place of the scenario's own. */
    Result result(Optional<Limit> floor) {
        if (now.origin().runsTheSameAs(old.origin()) || old.origin().runsTheSameAs(now.origin())) {
            String headline = now.title() + " passed as unchanged: it runs the same code on both sides.";
            return result(Verdict.PASSED, headline, Map.of(), List.of(), List.of());
        }
        List<Limit> limits = limits(floor);
        List<String> obstacles = obstacles(limits);
        if (!obstacles.isEmpty()) {
            String headline = Headlines.notCompared(now.title(), String.join("; ", obstacles));
            return result(Verdict.NOT_COMPARED, headline, Map.of(), List.of(), List.of());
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
        String headline = Headlines.of(now.title(), checks.get(0), now.workload(), "the old", Optional.empty());
        return result(Verdicts.of(checks), headline, evidence.metrics(variant), checks, notes);
    }

    private Result result(
            Verdict verdict,
            String headline,
            Map<String, MetricSummary> metrics,
            List<Check> checks,
            List<String> notes) {
        return new Result(
                name,
                now.title(),
                verdict,
                Optional.empty(),
                headline,
                now.forks().size(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                now.workload(),
                metrics,
                List.of(),
                checks,
                List.of(now.as(SideResult.Role.NOW, "the new"), old.as(SideResult.Role.REFERENCE, "the old")),
                Optional.empty(),
                Optional.empty(),
                now.machine(),
                List.of(),
                notes,
                Optional.empty(),
                List.of(),
                now.origin().commit(),
                Optional.empty(),
                Instant.EPOCH,
                0);
    }

    private List<Limit> limits(Optional<Limit> floor) {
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

    /** Why the sides cannot be compared, if they cannot. */
    private List<String> obstacles(List<Limit> limits) {
        if (now.origin().unchanged() || old.origin().unchanged()) {
            return List.of("the " + (now.origin().unchanged() ? "new" : "old")
                    + " side passed as unchanged from a build that is not the other side, and has no figures."
                    + " Run it with -Dperf.unchanged=measure");
        }
        if (now.forks().isEmpty() || old.forks().isEmpty()) {
            return List.of(
                    "the " + (now.forks().isEmpty() ? "new" : "old") + " side ended in an error or measured nothing");
        }
        List<String> machine = old.machine().differencesFrom(now.machine());
        if (!machine.isEmpty() && !now.isCounted()) {
            return List.of("the sides ran on different kinds of machine: " + String.join("; ", machine));
        }
        Set<String> found = new LinkedHashSet<>(Comparability.differences(old.workload(), now.workload(), old.forks()));
        if (old.conditions().isPresent() && now.conditions().isPresent()) {
            found.addAll(Comparability.differences(
                    old.conditions().get(), now.conditions().get()));
        }
        found.addAll(Comparability.unmeasured(limits, now.workload(), old.forks()));
        found.addAll(Comparability.unmeasured(limits, now.workload(), now.forks()));
        return List.copyOf(found);
    }

    private static Check openUnlessFarWithin(Check check) {
        boolean unproven = check.status() == Check.Status.HOLDS
                && check.limit().metric().isTimed()
                && check.limit().excess(check.observed().value()) > 1 / SINGLE_FORK_MARGIN;
        return unproven ? check.undecided() : check;
    }
}
