package io.perfscenario.cli;

import io.perfscenario.Verdict;
import io.perfscenario.cli.files.FileTree;
import io.perfscenario.cli.results.JmhFile;
import io.perfscenario.cli.results.Judgements;
import io.perfscenario.cli.results.ResultFolder;
import io.perfscenario.cli.results.Sample;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Limits;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.report.text.ConsoleText;
import io.perfscenario.internal.result.Result;
import io.perfscenario.internal.result.SideResult;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.MetricSummary;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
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

    record Data(List<ResultData> results, List<String> onlyInOld, List<String> onlyInNew) {}

    record ResultData(
            String scenario,
            Verdict verdict,
            String headline,
            int oldForks,
            int newForks,
            String unit,
            Map<String, MetricSummary> metrics,
            List<Check> checks,
            List<String> notes) {}

    @Override
    Answer answer() {
        Optional<Limit> limit =
                floor.map(percent -> Limits.minPercent(Metric.THROUGHPUT, Limit.Basis.REFERENCE, percent));
        FileTree.requireExisting(old);
        FileTree.requireExisting(now);
        if (Files.isDirectory(old) != Files.isDirectory(now)) {
            throw new PerfException("Give two result folders or two JMH files, and not one of each.");
        }
        if (Files.isDirectory(old)) {
            List<ResultFolder> before = ResultFolder.under(List.of(old));
            List<ResultFolder> after = ResultFolder.under(List.of(now));
            // A result folder lists its errors, unless its module did not run.
            return answer(
                    Judgements.of(Sample.in(before), Sample.in(after), limit),
                    !modules(after).containsAll(modules(before)));
        }
        Judgements comparison = Judgements.of(JmhFile.read(old), JmhFile.read(now), limit);
        // JMH leaves out a benchmark that fails.
        return answer(comparison, !comparison.onlyInOld().isEmpty());
    }

    private static Answer answer(Judgements comparison, boolean mayHaveCrashed) {
        List<String> lines = new ArrayList<>();
        comparison
                .results()
                .forEach(result -> ConsoleText.of(result, List.of()).lines().forEach(lines::add));
        comparison.onlyInOld().forEach(name -> lines.add("Only in the old: " + name));
        comparison.onlyInNew().forEach(name -> lines.add("Only in the new: " + name));
        List<Verdict> verdicts =
                comparison.results().stream().map(Result::verdict).toList();
        lines.addAll(List.of("", counts(verdicts) + "."));
        Exit exit = Exit.of(verdicts);
        if (exit == Exit.FINE && mayHaveCrashed) {
            lines.add("What only the old side has may have failed in the new, so this is no pass.");
            exit = Exit.CANNOT_TELL;
        }
        List<ResultData> results =
                comparison.results().stream().map(CompareCommand::data).toList();
        return new Answer(exit, lines, new Data(results, comparison.onlyInOld(), comparison.onlyInNew()));
    }

    private static Set<String> modules(List<ResultFolder> folders) {
        return folders.stream().map(ResultFolder::module).collect(Collectors.toSet());
    }

    private static ResultData data(Result result) {
        int oldForks = result.side("", SideResult.Role.REFERENCE)
                .orElseThrow()
                .values()
                .size();
        return new ResultData(
                result.scenario(),
                result.verdict(),
                result.headline(),
                oldForks,
                result.forks(),
                result.workload().unit(),
                result.metrics(),
                result.checks(),
                result.notes());
    }

    private static String counts(List<Verdict> verdicts) {
        return verdicts.stream()
                .distinct()
                .map(verdict -> Collections.frequency(verdicts, verdict) + " "
                        + verdict.name().toLowerCase(Locale.ROOT).replace('_', ' '))
                .collect(Collectors.joining(", "));
    }
}
