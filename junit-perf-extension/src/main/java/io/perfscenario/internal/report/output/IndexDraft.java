package io.perfscenario.internal.report.output;

import io.perfscenario.internal.result.ModuleIndex;
import io.perfscenario.internal.result.NotRun;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** A module's index while one JVM changes it. A build may run a scenario twice, so no later row removes an error. */
final class IndexDraft {
    private final Set<String> results = new TreeSet<>();
    private final Map<String, ModuleIndex.Failure> errors = new TreeMap<>();
    private final Map<String, NotRun> notRun = new TreeMap<>();
    private final Set<String> failed = new LinkedHashSet<>();
    private final Set<String> reached = new LinkedHashSet<>();
    private final Map<String, String> listed = new TreeMap<>();
    private int inOtherShards;

    void addAll(ModuleIndex index) {
        results.addAll(index.results());
        index.errors().forEach(error -> errors.put(error.scenario(), error));
        index.notRun().ifPresent(all -> all.forEach(absent -> notRun.put(absent.scenario(), absent)));
        index.failed().ifPresent(failed::addAll);
        index.reached().ifPresent(reached::addAll);
        index.listed().ifPresent(listed::putAll);
        inOtherShards = index.inOtherShards().orElse(0);
    }

    void addListed(Map<String, String> titles) {
        listed.putAll(titles);
    }

    void addResult(String scenario) {
        notRun.remove(scenario);
        results.add(scenario);
    }

    void removeResult(String scenario) {
        results.remove(scenario);
    }

    void add(ModuleIndex.Failure error) {
        notRun.remove(error.scenario());
        errors.put(error.scenario(), error);
    }

    /** A scenario that any JVM has run keeps that row, and one has never run only if no JVM has come to it. */
    void add(NotRun absent) {
        String scenario = absent.scenario();
        boolean hasRun = results.contains(scenario) || errors.containsKey(scenario);
        boolean isKnown = reached.contains(scenario) || notRun.containsKey(scenario);
        if (!hasRun && !(isKnown && absent.reason() == NotRun.Reason.NEVER_RUN)) {
            notRun.put(scenario, absent);
        }
    }

    void addTurn(String scenario, Reports.Turn turn) {
        notRun.computeIfPresent(scenario, (key, row) -> row.reason() == NotRun.Reason.NEVER_RUN ? null : row);
        if (reached.add(scenario) && turn == Reports.Turn.IN_OTHER_SHARD) {
            inOtherShards++;
        }
        if (turn == Reports.Turn.FAILED) {
            failed.add(scenario);
        }
    }

    ModuleIndex toIndex(String module, Optional<String> shard, boolean finished) {
        return new ModuleIndex(
                module,
                shard,
                finished,
                List.copyOf(results),
                List.copyOf(errors.values()),
                List.of(),
                Optional.of(List.copyOf(notRun.values())),
                Optional.of(List.copyOf(failed)),
                Optional.of(inOtherShards),
                Optional.of(List.copyOf(reached)),
                Optional.of(listed));
    }
}
