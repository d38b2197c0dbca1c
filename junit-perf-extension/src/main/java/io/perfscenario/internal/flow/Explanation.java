package io.perfscenario.internal.flow;

import io.perfscenario.Verdict;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.profile.Cause;
import io.perfscenario.internal.profile.CountedCause;
import io.perfscenario.internal.profile.Profile;
import io.perfscenario.internal.result.Decision;
import io.perfscenario.internal.stats.Check;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What qualifies a verdict, and where a loss comes from.
 *
 * @param profiles by variant, for a baseline
 */
record Explanation(
        List<String> notes, Optional<Cause> cause, Optional<CountedCause> countedCause, Map<String, Profile> profiles) {
    /** {@code counted} are the checks that rest on counts. A profile is taken only where counts explain nothing. */
    static Explanation of(Trial trial, Decision decision, List<Check> counted) {
        if (!trial.isMeasured()) {
            return new Explanation(List.of(), Optional.empty(), Optional.empty(), Map.of());
        }
        CountedExplanation counts = new CountedExplanation(trial, decision);
        counts.complete();
        Optional<CountedCause> countedCause = counts.cause(counted);
        Explanation ofCounts = new Explanation(counts.notes(counted), Optional.empty(), countedCause, Map.of());
        if (!trial.isTimed()) {
            return ofCounts.with(Notes.onComparison(trial));
        }
        Profiler profiler = new Profiler(trial);
        boolean records = decision.verdict() == Verdict.RECORDED;
        Map<String, Profile> profiles = records && trial.records() ? profiler.forBaseline() : Map.of();
        boolean explained =
                countedCause.isPresent() && trial.scenario().settings().profile() != Settings.Profiling.ALWAYS;
        Optional<Cause> cause = records || explained ? Optional.empty() : profiler.cause(decision.checks());
        return new Explanation(Notes.on(trial, decision.checks()), cause, countedCause, profiles)
                .with(ofCounts.notes)
                .with(profiler.notes());
    }

    Explanation with(List<String> more) {
        return new Explanation(Stream.concat(notes.stream(), more.stream()).toList(), cause, countedCause, profiles);
    }
}
