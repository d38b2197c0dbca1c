package io.perfscenario.benchmarks;

import io.perfscenario.Verdict;
import io.perfscenario.internal.model.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Real verdicts on unchanged and on slowed code. Every tool's stored figure is taken on a quiet machine. */
final class Live {
    private static final int JMH_FORKS = 3;

    private final Tools unchanged;
    private final Path reference;
    private final int tries;

    Live(Path scratch, String body, int tries) throws IOException {
        this.tries = tries;
        unchanged = new Tools(scratch, Map.of("body", body));
        reference = Files.createDirectory(scratch.resolve("reference"));
        Files.createFile(reference.resolve(Body.UNCHANGED));
    }

    /** The peers get the time that a stored check of unchanged code took in the same state of the machine. */
    @SuppressWarnings("try")
    void run(boolean busy) throws Exception {
        double recordingSeconds =
                unchanged.with("perf.mode", "record").perfScenario("usual").seconds();
        Tools.Score jmhThen = unchanged.jmh("usual", 2 * JMH_FORKS, recordingSeconds / (2 * JMH_FORKS));
        double junitPerfThen = unchanged.junitPerf("usual", recordingSeconds);
        heading();
        try (BusyLoad load = new BusyLoad(busy)) {
            double seconds = 0;
            for (Tools code : List.of(unchanged, unchanged.with("redoEvery", 4))) {
                String truth = code.equals(unchanged) ? "unchanged" : "80%";
                double stored = verdicts("PerfScenario, stored", truth, code, "usual");
                seconds = seconds == 0 ? stored : seconds;
                verdicts("PerfScenario, side by side", truth, code.with("perf.against", "path:" + reference), "usual");
                int[] failures = new int[3];
                for (int i = 0; i < tries; i++) {
                    Tools.Score now = code.jmh("usual", JMH_FORKS, seconds / JMH_FORKS);
                    failures[0] += now.rate() < 0.9 * jmhThen.rate() ? 1 : 0;
                    failures[1] += now.rate() + now.error() < jmhThen.rate() - jmhThen.error() ? 1 : 0;
                    failures[2] += code.junitPerf("usual", seconds) < 0.9 * junitPerfThen ? 1 : 0;
                }
                List<String> peers = List.of("JMH, 90% rule", "JMH, intervals apart", "JUnitPerf, 90% floor");
                for (int peer = 0; peer < peers.size(); peer++) {
                    Benchmarks.row(peers.get(peer), truth, failures[peer], tries - failures[peer], 0, seconds);
                }
            }
        }
    }

    void smallEffects() throws Exception {
        heading();
        Tools sideBySide = unchanged.with("perf.against", "path:" + reference);
        for (String method : List.of("floorOf98", "cpuCeilingOf102")) {
            verdicts(method, "unchanged", sideBySide, method);
            verdicts(method, "95%", sideBySide.with("redoEvery", 19), method);
        }
    }

    private static void heading() {
        Benchmarks.heading("Gate", "Truth", "Fails", "Passes", "Inconclusive", "Median seconds");
    }

    /** Prints a row, and returns the median time to a verdict. */
    private double verdicts(String gate, String truth, Tools code, String method) throws Exception {
        List<Result> results = new ArrayList<>();
        for (int i = 0; i < tries; i++) {
            results.add(code.perfScenario(method));
        }
        Function<Verdict, Long> count = verdict ->
                results.stream().filter(result -> result.verdict() == verdict).count();
        double seconds = Benchmarks.median(results.stream().mapToDouble(Result::seconds));
        Benchmarks.row(
                gate,
                truth,
                count.apply(Verdict.REGRESSED),
                count.apply(Verdict.PASSED),
                count.apply(Verdict.INCONCLUSIVE),
                seconds);
        return seconds;
    }
}
