package io.perfscenario.internal.explain;

import io.perfscenario.internal.compare.Experiment;
import io.perfscenario.internal.evidence.Counts;
import io.perfscenario.internal.plan.GrowthPlan;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.report.Phrases;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.CountJudge;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What qualifies a scenario's counts. */
public final class CountNotes {
    private CountNotes() {}

    /** {@code counted} are the checks that rest on counts, and {@code unchecked} the limits that counts cannot judge. */
    static List<String> on(Experiment experiment, Counts counts, List<Check> counted, List<Limit> unchecked) {
        Plan plan = experiment.plan();
        List<String> notes = new ArrayList<>();
        plan.growth()
                .ifPresent(growth -> notes.add("Work may grow as " + growth.atMost() + ", with a margin of "
                        + Figures.times(GrowthPlan.MARGIN) + "."));
        if (plan.allowsTiming()
                && counted.stream().anyMatch(check -> !check.limit().metric().isCounted())) {
            notes.add("Allocation differed from fork to fork, as escape analysis removes objects in some JVMs only."
                    + " So its limit was judged on the exact count, which has every object.");
        }
        if (counts.rounds() > 0 && !CountJudge.repeats(counts.samples())) {
            notes.add("The count differs by " + Figures.percent(CountJudge.spread(counts.samples()))
                    + " between JVMs, so it has an interval. Threads, clocks, random data without a seed, identity hashes and the order"
                    + " in a Set.of or Map.of can cause that.");
        }
        if (counted.stream().anyMatch(counts::mayBeTheJdk)) {
            notes.add("The rise is inside the JDK, in calls that are as many as before, and the work baseline is from"
                    + " another build of it: "
                    + experiment.comparison().workBaseline().orElseThrow().jdk()
                    + ", and now " + counts.jdk() + ". So it may be no change of code. Record again, or compare with"
                    + " -Dperf.against=git:<ref>.");
        }
        if (!counts.coarse().isEmpty()) {
            notes.add("Too large for exact counters, and so counted whole at each call and each round of a loop: "
                    + Phrases.some(counts.coarse().stream().map(Figures::method).toList()) + ".");
        }
        if (!counts.gaps().isEmpty()) {
            notes.add(incomplete(counts.gaps()) + " So it passes nothing, and is not stored.");
        }
        if (!unchecked.isEmpty()) {
            notes.add(unchecked.stream()
                    .map(limit -> limit.metric().label()
                            + (limit.kind() == Limit.Kind.FLOOR ? " at least " : " at most ")
                            + Figures.bound(limit, plan.workload().unit()))
                    .distinct()
                    .collect(Collectors.joining(", ", "Not checked, because nothing was timed: ", ".")));
        }
        return notes;
    }

    public static String incomplete(List<String> gaps) {
        return "The count is incomplete, because " + Phrases.some(gaps) + ".";
    }
}
