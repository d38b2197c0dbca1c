package io.perfscenario.cli.check;

import io.perfscenario.internal.report.text.Heartbeat;
import io.perfscenario.internal.result.CheckFolder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Says which scenario of how many is running. */
final class Progress {
    private final CheckFolder folder;
    private final Map<String, Integer> totals;
    private final Consumer<String> out;
    private final Heartbeat heartbeat;
    private int shown;

    /** {@code expected} is each module's count from its sources, which holds until JUnit has counted. */
    Progress(CheckFolder folder, Map<String, Integer> expected, Heartbeat heartbeat, Consumer<String> out) {
        this.heartbeat = heartbeat;
        this.folder = folder;
        this.totals = new HashMap<>(expected);
        this.out = out;
    }

    synchronized void update() {
        List<CheckFolder.Started> started = folder.started();
        for (CheckFolder.Started next : started.subList(Math.min(shown, started.size()), started.size())) {
            shown++;
            totals.put(next.module(), next.total());
            int total = totals.values().stream().mapToInt(Integer::intValue).sum();
            heartbeat.scenario(next.title(), shown, total);
            out.accept("[perf] " + heartbeat.where() + heartbeat.left());
        }
    }
}
