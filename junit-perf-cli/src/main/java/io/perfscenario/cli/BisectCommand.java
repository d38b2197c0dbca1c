package io.perfscenario.cli;

import io.perfscenario.cli.bisect.Bench;
import io.perfscenario.cli.bisect.BuildBench;
import io.perfscenario.cli.bisect.Commit;
import io.perfscenario.cli.bisect.Finding;
import io.perfscenario.cli.bisect.Gaps;
import io.perfscenario.cli.bisect.ScenarioSource;
import io.perfscenario.cli.bisect.Search;
import io.perfscenario.cli.bisect.Workspace;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.build.git.Git;
import io.perfscenario.internal.build.git.Repository;
import io.perfscenario.internal.build.reference.References;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.report.text.ConsoleTable;
import io.perfscenario.internal.stats.Judge;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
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
        if (!Files.isDirectory(project) || !Disk.isInWorkTree(project.toAbsolutePath())) {
            throw new PerfException(project + " is not in a git work tree. Run this in a clone of the project.");
        }
        // A program that is silent for so long is killed.
        Git git = Repository.around(project, Duration.ofMinutes(30)).git();
        List<Commit> commits = Commit.between(git, good, bad);
        ScenarioSource source = ScenarioSource.find(git, project, test, commits.get(commits.size() - 1));
        Finding finding;
        try (Workspace workspace = new Workspace(cache, List.of(git.folder(), commits, source, metric, options))) {
            if (restart) {
                workspace.clear();
            }
            List<String> buildOptions = new ArrayList<>(options);
            if (followed.isCounted()) {
                buildOptions.add("-Dperf.measure=work");
            }
            Bench bench = new BuildBench(git, source, buildOptions, workspace, this::progress);
            finding = new Search(commits, new Gaps(bench, followed, this::progress), maxForks, this::progress).run();
            workspace.clear();
        }
        return new Answer(
                switch (finding.outcome()) {
                    case CULPRIT -> Exit.REGRESSED;
                    case NO_LOSS -> Exit.FINE;
                    case RANGE, UNSURE -> Exit.CANNOT_TELL;
                },
                lines(finding),
                finding);
    }

    private List<String> lines(Finding finding) {
        List<String> lines = new ArrayList<>();
        lines.add(
                switch (finding.outcome()) {
                    case CULPRIT ->
                        "The first bad commit is "
                                + finding.culprit().orElseThrow().shown();
                    case RANGE -> "Cannot name one commit. The loss is in " + finding.range() + ":";
                    case NO_LOSS -> "There is no loss to find: " + bad + " is no worse than " + good + ".";
                    case UNSURE ->
                        "Cannot tell whether " + bad + " is worse than " + good
                                + ". More forks (--max-forks) or a quieter machine would settle it.";
                });
        if (finding.outcome() == Finding.Outcome.RANGE) {
            finding.suspects()
                    .forEach(commit -> lines.add(
                            "  " + commit.shown() + (finding.skipped().contains(commit) ? " (skipped)" : "")));
        }
        String ofMetric = " of the " + Metric.withKey(metric).label();
        ConsoleTable table = new ConsoleTable();
        table.add("scenario", finding.scenario());
        finding.ofParent()
                .ifPresent(ratio -> table.add("parent to it", Figures.estimate(ratio, Figures::percent) + ofMetric));
        table.add("good to bad", Figures.estimate(finding.whole(), Figures::percent) + ofMetric);
        lines.addAll(table.lines());
        finding.notes().forEach(note -> lines.add("  Note: " + note));
        return lines;
    }
}
