package io.perfscenario.benchmarks;

import io.perfscenario.Verdict;
import io.perfscenario.internal.result.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Real verdicts on unchanged and on slowed code. Each round tries every gate once, so that all meet the same changes in
 * the machine, and prints the counts so far.
 */
final class Live {
    private static final int JMH_FORKS = 3;

    private final Tools unchanged;
    private final String reference;
    private final int rounds;
    private final Scoreboard scores = new Scoreboard();

    /** What the peers compare with. */
    private record Earlier(Tools.Score jmh, double junitPerf) {}

    Live(Path scratch, Body.Kind body, int rounds) throws IOException {
        this.rounds = rounds;
        unchanged = new Tools(scratch, Map.of("body", body));
        reference = Body.unchangedBuild(scratch);
    }

    /** Every tool's stored figure is taken on the quiet machine, in the time that PerfScenario took to record. */
    @SuppressWarnings("try")
    void besidePeers() throws Exception {
        double seconds =
                unchanged.with("perf.mode", "record").perfScenario("usual").seconds();
        Earlier earlier = new Earlier(
                unchanged.jmh("usual", 2 * JMH_FORKS, seconds / (2 * JMH_FORKS)),
                unchanged.junitPerf("usual", seconds));
        for (int round = 0; round < rounds; round++) {
            for (String machine : List.of("quiet", "busy")) {
                try (BusyLoad load = new BusyLoad(machine.equals("busy"))) {
                    everyGate(machine, earlier);
                }
            }
            scores.print();
        }
    }

    /** The peers cannot know the truth, so both times they get what the stored check of unchanged code took. */
    private void everyGate(String machine, Earlier earlier) throws Exception {
        Tools slowed = unchanged.with("redoEvery", 4);
        double seconds = ours("unchanged, " + machine, unchanged);
        peers("unchanged, " + machine, unchanged, earlier, seconds);
        ours("80%, " + machine, slowed);
        peers("80%, " + machine, slowed, earlier, seconds);
    }

    /** Returns the seconds that the stored check took. */
    private double ours(String truth, Tools code) throws Exception {
        Result stored = code.perfScenario("usual");
        scores.add(truth, "PerfScenario, stored", stored);
        scores.add(
                truth,
                "PerfScenario, side by side",
                code.with("perf.against", reference).perfScenario("usual"));
        return stored.seconds();
    }

    private void peers(String truth, Tools code, Earlier earlier, double seconds) throws Exception {
        Tools.Score then = earlier.jmh();
        Tools.Score now = code.jmh("usual", JMH_FORKS, seconds / JMH_FORKS);
        scores.add(truth, "JMH, 90% rule", failsIf(now.rate() < 0.9 * then.rate()), seconds);
        scores.add(
                truth, "JMH, intervals apart", failsIf(now.rate() + now.error() < then.rate() - then.error()), seconds);
        scores.add(
                truth,
                "JUnitPerf, 90% floor",
                failsIf(code.junitPerf("usual", seconds) < 0.9 * earlier.junitPerf()),
                seconds);
    }

    private static Verdict failsIf(boolean slower) {
        return slower ? Verdict.REGRESSED : Verdict.PASSED;
    }
}
