package io.perfscenario.benchmarks;

import java.nio.file.Path;
import java.util.Map;

/** The time to a verdict and its cause, with default settings, in one try each. */
final class VerdictTime {
    private VerdictTime() {}

    static void run(Path scratch, Body.Kind body) throws Exception {
        Tools unchanged = new Tools(scratch, Map.of("body", body, "perf.profile", "regressed"));
        String reference = Body.unchangedBuild(scratch);
        Scoreboard scores = new Scoreboard();
        scores.add(
                "unchanged", "recording", unchanged.with("perf.mode", "record").perfScenario("usual"));
        for (Tools code : new Tools[] {unchanged, unchanged.with("redoEvery", 4)}) {
            String truth = code.equals(unchanged) ? "unchanged" : "80%";
            scores.add(truth, "stored", code.perfScenario("usual"));
            scores.add(
                    truth, "side by side", code.with("perf.against", reference).perfScenario("usual"));
        }
        scores.print();
    }
}
