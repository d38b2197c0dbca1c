package io.perfscenario.cli.results;

import io.perfscenario.Verdict;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.report.Phrases;
import io.perfscenario.internal.result.Result;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The verdicts on all that two sides have in common.
 *
 * @param results worst first
 */
public record Judgements(List<Result> results, List<String> onlyInOld, List<String> onlyInNew) {
    private static final List<Verdict> WORST_FIRST =
            List.of(Verdict.REGRESSED, Verdict.INCONCLUSIVE, Verdict.NOT_COMPARED, Verdict.PASSED);

    /** A floor, if one is given, takes the place of each scenario's own. */
    public static Judgements of(Map<String, Sample> oldSide, Map<String, Sample> newSide, Optional<Limit> floor) {
        Map<String, Sample> old = completed(oldSide, newSide);
        Map<String, Sample> now = completed(newSide, oldSide);
        List<Result> results = new ArrayList<>();
        List<String> onlyInNew = new ArrayList<>();
        now.forEach((name, sample) -> {
            Sample before = old.get(name);
            if (before != null) {
                results.add(new Judgement(name, sample.isCounted() ? before.counts() : before, sample).result(floor));
                sample.counted()
                        .filter(counts -> !counts.limits().isEmpty())
                        .ifPresent(counts ->
                                results.add(new Judgement(name, before.counts(), counts).result(Optional.empty())));
            } else if (sample.forks().isEmpty() && !sample.origin().unchanged()) {
                // A scenario that failed has no variants to match by, and must not pass as merely new.
                results.add(new Judgement(name, sample, sample).result(floor));
            } else {
                onlyInNew.add(name);
            }
        });
        if (results.isEmpty()) {
            throw new PerfException("The two sides have nothing in common. The old has " + some(old)
                    + ", and the new has " + some(now) + ".");
        }
        results.sort(Comparator.comparing(result -> WORST_FIRST.indexOf(result.verdict())));
        return new Judgements(
                results,
                old.keySet().stream().filter(name -> !now.containsKey(name)).toList(),
                onlyInNew);
    }

    /** An unchanged scenario has no variants or figures. It takes its reference's from the other side, if it can. */
    private static Map<String, Sample> completed(Map<String, Sample> side, Map<String, Sample> other) {
        Map<String, Sample> completed = new TreeMap<>(side);
        NavigableMap<String, Sample> sorted = new TreeMap<>(other);
        side.forEach((name, sample) -> {
            if (sample.origin().unchanged()) {
                Map<String, Sample> alike = other.containsKey(name)
                        ? sorted.subMap(name, true, name, true)
                        : sorted.subMap(name + " (", name + " )");
                alike.forEach((variant, there) -> {
                    completed.remove(name, sample);
                    completed.put(
                            variant, sample.origin().figuresIn(there.origin()).orElse(sample));
                });
            }
        });
        return completed;
    }

    private static String some(Map<String, Sample> samples) {
        return samples.isEmpty() ? "no scenario" : Phrases.some(List.copyOf(samples.keySet()), 1);
    }
}
