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
import java.util.stream.Stream;

/** A module's index while one JVM changes it. A scenario has one row: a result, an error, or why it did not run. */
final class IndexDraft {
    private final Set<String> results = new TreeSet<>();
    private final Map<String, ModuleIndex.Failure> errors = new TreeMap<>();
    private final Map<String, NotRun> notRun = new TreeMap<>();
    private final Set<String> failed = new LinkedHashSet<>();
    private final Set<String> reached = new LinkedHashSet<>();
    private int inOtherShards;

    void addAll(ModuleIndex index) {
        results.addAll(index.results());
        index.errors().forEach(error -> errors.put(error.scenario(), error));
        index.notRun().ifPresent(all -> all.forEach(absent -> notRun.put(absent.scenario(), absent)));
        index.failed().ifPresent(failed::addAll);
        index.reached().ifPresent(reached::addAll);
        inOtherShards = index.inOtherShards().orElse(0);
    }

    void addResult(String scenario) {
        removeRow(scenario);
        results.add(scenario);
    }

    void add(ModuleIndex.Failure error) {
        removeRow(error.scenario());
        errors.put(error.scenario(), error);
    }

    /** A scenario has never run only if no JVM has come to it. */
    void add(NotRun absent) {
        String scenario = absent.scenario();
        boolean isKnown = Stream.of(reached, results, errors.keySet(), notRun.keySet())
                .anyMatch(scenarios -> scenarios.contains(scenario));
        if (!isKnown || absent.reason() != NotRun.Reason.NEVER_RUN) {
            removeRow(scenario);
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

    private void removeRow(String scenario) {
        results.remove(scenario);
        errors.remove(scenario);
        notRun.remove(scenario);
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
                Optional.of(List.copyOf(reached)));
    }
}
