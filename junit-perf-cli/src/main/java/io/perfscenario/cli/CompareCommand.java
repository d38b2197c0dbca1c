package io.perfscenario.cli;

import io.perfscenario.Verdict;
import io.perfscenario.cli.files.FileTree;
import io.perfscenario.cli.results.JmhFile;
import io.perfscenario.cli.results.Judgement;
import io.perfscenario.cli.results.Judgements;
import io.perfscenario.cli.results.ResultFolder;
import io.perfscenario.cli.results.Sample;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Limits;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.report.text.ConsoleTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "compare",
        description = "Gives the verdict on two result folders, or on two JMH result files (-rf json).",
        footer = {
            "  junit-perf-cli compare ../main/target/perf target/perf",
            "  junit-perf-cli compare old-jmh.json new-jmh.json --min-throughput-percent 95"
        })
final class CompareCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "<old>", description = "The reference.")
    private Path old = Path.of("");

    @Parameters(index = "1", paramLabel = "<new>", description = "What is judged.")
    private Path now = Path.of("");

    @Option(
            names = "--min-throughput-percent",
            paramLabel = "<percent>",
            description = "The floor. Default: the scenario's own, or else 90.")
    private Optional<Double> floor = Optional.empty();

    private final Map<Path, List<ResultFolder>> folders = new HashMap<>();

    @Override
    Answer answer() {
        Optional<Limit> limit =
                floor.map(percent -> Limits.minPercent(Metric.THROUGHPUT, Limit.Basis.REFERENCE, percent));
        Map<String, Sample> before = read(old);
        Map<String, Sample> after = read(now);
        if (Files.isDirectory(old) != Files.isDirectory(now)) {
            throw new PerfException("Give two result folders or two JMH files, and not one of each.");
        }
        Judgements comparison = Judgements.of(before, after, limit);
        List<String> lines = new ArrayList<>();
        for (Judgement judgement : comparison.results()) {
            lines.add(judgement.headline());
            lines.addAll(figures(judgement));
            judgement.notes().forEach(note -> lines.add("  Note: " + note));
        }
        comparison.onlyInOld().forEach(name -> lines.add("Only in the old: " + name));
        comparison.onlyInNew().forEach(name -> lines.add("Only in the new: " + name));
        List<Verdict> verdicts =
                comparison.results().stream().map(Judgement::verdict).toList();
        lines.addAll(List.of("", counts(verdicts) + "."));
        Exit exit = Exit.of(verdicts);
        if (exit == Exit.FINE && mayHaveCrashed(comparison)) {
            lines.add("What only the old side has may have failed in the new, so this is no pass.");
            exit = Exit.CANNOT_TELL;
        }
        return new Answer(exit, lines, comparison);
    }

    /** JMH leaves out a benchmark that fails. A result folder lists its errors, unless its module did not run. */
    private boolean mayHaveCrashed(Judgements comparison) {
        return Files.isDirectory(old)
                ? !modules(now).containsAll(modules(old))
                : !comparison.onlyInOld().isEmpty();
    }

    private Set<String> modules(Path root) {
        return folders(root).stream().map(ResultFolder::module).collect(Collectors.toSet());
    }

    private List<ResultFolder> folders(Path root) {
        return folders.computeIfAbsent(root, unread -> ResultFolder.under(List.of(root)));
    }

    private Map<String, Sample> read(Path path) {
        FileTree.requireExisting(path);
        return Files.isDirectory(path) ? Sample.in(folders(path)) : JmhFile.read(path);
    }

    private static List<String> figures(Judgement judgement) {
        ConsoleTable table = new ConsoleTable();
        judgement.checks().stream().findFirst().ifPresent(check -> {
            Metric metric = check.limit().metric();
            Optional.ofNullable(judgement.metrics().get(metric.key()))
                    .filter(summary -> summary.reference().isPresent())
                    .ifPresent(summary -> {
                        table.add(
                                "new",
                                Figures.value(metric, summary.value(), judgement.unit()),
                                Figures.count(judgement.newForks(), "fork"));
                        table.add(
                                "old",
                                Figures.value(metric, summary.reference().orElseThrow(), judgement.unit()),
                                Figures.count(judgement.oldForks(), "fork"));
                    });
            if (check.limit().isRelative()) {
                table.add("ratio", Figures.estimate(check.observed(), Figures::percent));
            }
        });
        return table.lines();
    }

    private static String counts(List<Verdict> verdicts) {
        return verdicts.stream()
                .distinct()
                .map(verdict -> Collections.frequency(verdicts, verdict) + " "
                        + verdict.name().toLowerCase(Locale.ROOT).replace('_', ' '))
                .collect(Collectors.joining(", "));
    }
}
