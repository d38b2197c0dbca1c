package io.perfscenario.cli;

import io.perfscenario.cli.bisect.Bench;
import io.perfscenario.cli.bisect.BuildBench;
import io.perfscenario.cli.bisect.Clones;
import io.perfscenario.cli.bisect.Commit;
import io.perfscenario.cli.bisect.Finding;
import io.perfscenario.cli.bisect.Gaps;
import io.perfscenario.cli.bisect.ScenarioSource;
import io.perfscenario.cli.bisect.Search;
import io.perfscenario.cli.bisect.Workspace;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.reference.References;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.report.text.ConsoleTable;
import io.perfscenario.internal.stats.Judge;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "bisect",
        description = {
            "Finds the commit that made a scenario worse, by comparing commits side by side in a clone of its own.",
            "If it is interrupted, the same command carries on."
        },
        footer = {
            "  junit-perf-cli bisect --good v1.2 --bad main --test 'ScanTest#scan'",
            "  junit-perf-cli bisect --good 3fa9c1e --test 'ScanTest#scan' --metric allocation -- -Pnative"
        })
final class BisectCommand extends Subcommand {
    @Option(names = "--good", required = true, paramLabel = "<ref>", description = "A commit before the loss.")
    private String good = "";

    @Option(names = "--bad", paramLabel = "<ref>", description = "A commit after it. Default: ${DEFAULT-VALUE}.")
    private String bad = "HEAD";

    @Option(names = "--test", required = true, paramLabel = "<Class#method>", description = "The scenario.")
    private String test = "";

    @Option(
            names = "--metric",
            paramLabel = "<name>",
            description = "What got worse, as result files name it. Default: ${DEFAULT-VALUE}.")
    private String metric = Metric.THROUGHPUT.key();

    @Option(
            names = "--project",
            paramLabel = "<folder>",
            description = "Where in a work tree to look for the scenario. Default: this folder.")
    private Path project = Path.of(".");

    @Option(
            names = "--max-forks",
            paramLabel = "<n>",
            description = "Forks a side after which a comparison ends undecided. Default: ${DEFAULT-VALUE}.")
    private int maxForks = Judge.MAX_FORKS;

    @Option(
            names = "--cache",
            paramLabel = "<folder>",
            description = "Where to keep clones and progress. Default: that of perf.cache.")
    private Path cache = References.defaultCache();

    @Option(names = "--restart", description = "Forget what an interrupted search has measured.")
    private boolean restart;

    @Parameters(paramLabel = "<build option>", description = "After --, options for Maven or Gradle.")
    private List<String> options = List.of();

    @Override
    Answer answer() {
        if (maxForks < 2) {
            throw new PerfException("--max-forks must be 2 or more.");
        }
        Metric followed = Metric.withKey(metric);
        Clones clones = new Clones(project, Duration.ofMinutes(30));
        List<Commit> commits = Commit.between(clones, good, bad);
        ScenarioSource source = ScenarioSource.find(clones, project, test, commits.get(commits.size() - 1));
        Finding conclusion;
        try (Workspace workspace = new Workspace(cache, List.of(clones.top(), commits, source, metric, options))) {
            if (restart) {
                workspace.clear();
            }
            Bench bench = new BuildBench(
                    clones,
                    source,
                    followed.isCounted()
                            ? Stream.concat(options.stream(), Stream.of("-Dperf.measure=work"))
                                    .toList()
                            : options,
                    workspace,
                    this::progress);
            conclusion = new Search(commits, new Gaps(bench, followed, this::progress), maxForks, this::progress).run();
            workspace.clear();
        }
        return new Answer(
                switch (conclusion.outcome()) {
                    case CULPRIT -> Exit.REGRESSED;
                    case NO_LOSS -> Exit.FINE;
                    case RANGE, UNSURE -> Exit.CANNOT_TELL;
                },
                lines(conclusion),
                conclusion);
    }

    private List<String> lines(Finding conclusion) {
        List<String> lines = new ArrayList<>();
        lines.add(
                switch (conclusion.outcome()) {
                    case CULPRIT ->
                        "The first bad commit is "
                                + conclusion.culprit().orElseThrow().shown();
                    case RANGE -> "Cannot name one commit. The loss is in " + conclusion.range() + ":";
                    case NO_LOSS -> "There is no loss to find: " + bad + " is no worse than " + good + ".";
                    case UNSURE ->
                        "Cannot tell whether " + bad + " is worse than " + good
                                + ". More forks (--max-forks) or a quieter machine would settle it.";
                });
        if (conclusion.outcome() == Finding.Outcome.RANGE) {
            conclusion
                    .suspects()
                    .forEach(commit -> lines.add(
                            "  " + commit.shown() + (conclusion.skipped().contains(commit) ? " (skipped)" : "")));
        }
        String ofMetric = " of the " + Metric.withKey(metric).label();
        ConsoleTable table = new ConsoleTable();
        table.add("scenario", conclusion.scenario());
        conclusion
                .ofParent()
                .ifPresent(ratio -> table.add("parent to it", Figures.estimate(ratio, Figures::percent) + ofMetric));
        table.add("good to bad", Figures.estimate(conclusion.whole(), Figures::percent) + ofMetric);
        lines.addAll(table.lines());
        conclusion.notes().forEach(note -> lines.add("  Note: " + note));
        return lines;
    }
}
