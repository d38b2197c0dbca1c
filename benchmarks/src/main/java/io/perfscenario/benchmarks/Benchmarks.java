package io.perfscenario.benchmarks;

import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.report.Figures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** Runs one benchmark, and prints its figures as Markdown. */
@Command(name = "benchmarks/run", description = "Measures PerfScenario. Run nothing else meanwhile.")
public final class Benchmarks {
    private static final String BODIES = "cpu, which hashes and sorts, or derby, which scans an index.";

    @Option(names = "--help", usageHelp = true, scope = ScopeType.INHERIT, description = "Show this help.")
    boolean help;

    private final Path scratch;

    private Benchmarks(Path scratch) {
        this.scratch = scratch;
    }

    public static void main(String[] args) throws IOException {
        Path scratch = Files.createTempDirectory("perfscenario-benchmarks");
        int status = new CommandLine(new Benchmarks(scratch))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args);
        Folders.delete(scratch);
        System.exit(status);
    }

    @Command(
            name = "replay",
            description = "The verdict rule on recorded and simulated noise.",
            showDefaultValues = true)
    void replay(@Option(names = "--trials", paramLabel = "<n>", defaultValue = "1000") int trials) {
        Replays.noise(trials);
    }

    @Command(
            name = "real-forks",
            description = "The verdict rule on the forks of public JMH benchmarks.",
            showDefaultValues = true)
    void realForks(
            @Parameters(
                            paramLabel = "<folder>",
                            description = "data/timeseries/all of SEALABQualityGroup/steady-state.")
                    Path folder,
            @Option(names = "--trials", paramLabel = "<n>", defaultValue = "1000") int trials,
            @Option(
                            names = "--setups",
                            paramLabel = "<pattern>",
                            defaultValue = ".*",
                            description = "Such as 'stored quiet'.")
                    String setups)
            throws IOException {
        Replays.realForks(folder, trials, setups);
    }

    @Command(
            name = "live",
            description = "Real verdicts beside JMH's and JUnitPerf's, in eight tries a round.",
            showDefaultValues = true)
    void live(
            @Parameters(paramLabel = "<body>", description = BODIES) Body.Kind body,
            @Option(names = "--rounds", paramLabel = "<n>", defaultValue = "5") int rounds)
            throws Exception {
        new Live(scratch, body, rounds).besidePeers();
    }

    @Command(name = "verdict-time", description = "Seconds to record, to pass, and to fail with a cause.")
    void verdictTime(@Parameters(paramLabel = "<body>", description = BODIES) Body.Kind body) throws Exception {
        VerdictTime.run(scratch, body);
    }

    @Command(name = "regressions", description = "Verdicts on public regressions in real libraries.")
    void regressions(
            @Parameters(paramLabel = "<folder>", description = "benchmarks/regressions, or one case in it.")
                    Path folder,
            @Option(names = "--work", description = "Judge by counted work, and not by time.") boolean work)
            throws Exception {
        if (work) {
            Regressions.count(scratch, folder);
        } else {
            Regressions.time(scratch, folder);
        }
    }

    @Command(name = "call-cost", description = "The time of a tiny call, beside JMH and JUnitPerf.")
    void callCost() throws Exception {
        HarnessCost.run(scratch);
    }

    @Command(name = "weights", description = "What each kind of work costs, in bytecodes.")
    void weights() throws Exception {
        Weights.run(scratch);
    }

    static void row(Object... cells) {
        System.out.println(Arrays.stream(cells)
                .map(cell -> cell instanceof Double number ? Figures.number(number) : cell.toString())
                .collect(Collectors.joining(" | ", "| ", " |")));
    }

    static void heading(String... names) {
        row((Object[]) names);
        System.out.println("|---".repeat(names.length) + "|");
    }

    static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
