package io.perfscenario.cli;

import io.perfscenario.cli.files.FileTree;
import io.perfscenario.cli.history.ChangePoint;
import io.perfscenario.cli.history.ChangePoints;
import io.perfscenario.cli.history.HistoryFiles;
import io.perfscenario.cli.history.Series;
import io.perfscenario.cli.history.Trend;
import io.perfscenario.cli.history.TrendPage;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.os.AtomicFiles;
import io.perfscenario.internal.os.Machine;
import io.perfscenario.internal.plan.Metric;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "history",
        description = "Finds steps and slow drift in the results that builds added to perf.history.",
        footer = {
            "  junit-perf-cli history perf-history",
            "  junit-perf-cli history perf-history --days 14 --metric throughput --html trends.html"
        })
final class HistoryCommand extends Subcommand {
    @Parameters(paramLabel = "<folder>", arity = "1..*", description = "Folders that perf.history named.")
    private List<Path> folders = List.of();

    @Option(
            names = "--html",
            paramLabel = "<file>",
            description = "Where to write the trend charts. Default: ${DEFAULT-VALUE}.")
    private Path html = Path.of("perf-trends.html");

    @Option(
            names = "--days",
            paramLabel = "<n>",
            description = "Report only the changes of the history's last n days. All of it is still analysed.")
    private Optional<Integer> days = Optional.empty();

    @Option(
            names = "--metric",
            paramLabel = "<name>",
            split = ",",
            description = "Only these metrics, such as throughput or allocation.")
    private List<String> metrics = new ArrayList<>();

    @Option(
            names = "--min-change",
            paramLabel = "<percent>",
            description = "The smallest change to report. Default: ${DEFAULT-VALUE}.")
    private double minChange = 3;

    record Data(String headline, List<SeriesData> series) {}

    record SeriesData(
            String module,
            String scenario,
            String variant,
            Metric metric,
            Machine machine,
            int points,
            boolean regressed,
            List<ChangePoint> changes) {}

    @Override
    Answer answer() {
        if (!(minChange > 0 && minChange < 1000) || days.orElse(1) < 1) {
            throw new PerfException("--min-change takes a percentage above 0, such as 5, and --days a number from 1.");
        }
        List<Series> series = read();
        Instant cutOff =
                days.map(count -> newest(series).minus(Duration.ofDays(count))).orElse(Instant.MIN);
        List<Trend> trends = series.parallelStream()
                .map(one -> ChangePoints.in(one, minChange / 100).withChangesAfter(cutOff))
                .toList();
        AtomicFiles.write(html, out -> TrendPage.write(trends, out));
        Exit exit = switch (TrendPage.status(trends)) {
            case REGRESSED -> Exit.REGRESSED;
            case PASSED -> Exit.FINE;
            default -> Exit.CANNOT_TELL;
        };
        return new Answer(
                exit,
                lines(trends),
                new Data(
                        TrendPage.headline(trends),
                        trends.stream().map(HistoryCommand::data).toList()));
    }

    private List<Series> read() {
        List<Series> all = HistoryFiles.read(
                FileTree.under(folders, file -> file.toString().endsWith(".json")));
        if (all.isEmpty()) {
            throw new PerfException(
                    "There is no history in " + folders + ". Run the scenarios with -Dperf.history=<folder>.");
        }
        Set<String> present =
                all.stream().map(one -> one.metric().key()).collect(Collectors.toCollection(TreeSet::new));
        if (!present.containsAll(metrics)) {
            throw new PerfException("--metric is " + String.join(",", metrics) + ", and the history has "
                    + String.join(", ", present) + ".");
        }
        return all.stream()
                .filter(one ->
                        metrics.isEmpty() || metrics.contains(one.metric().key()))
                .toList();
    }

    private static Instant newest(List<Series> series) {
        return series.stream()
                .map(one -> one.points().get(one.points().size() - 1).date())
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    private List<String> lines(List<Trend> trends) {
        List<String> lines = new ArrayList<>(List.of(TrendPage.headline(trends) + "."));
        for (List<Trend> subject : TrendPage.bySubject(trends)) {
            List<String> changes = subject.stream()
                    .flatMap(one -> one.changes().stream()
                            .map(change -> (change.worse() ? "  worse    " : "  better   ")
                                    + TrendPage.describe(one.series(), change)))
                    .toList();
            if (!changes.isEmpty()) {
                Series.Subject about = subject.get(0).series().subject();
                lines.addAll(List.of("", about.name() + " on " + TrendPage.describe(about.machine())));
                lines.addAll(changes);
            }
        }
        lines.add("");
        long unjudged = trends.stream().filter(one -> !one.isJudged()).count();
        if (unjudged > 0) {
            lines.add(unjudged + " of " + trends.size() + " series have under " + Trend.FEWEST_POINTS
                    + " builds, and were not judged.");
        }
        lines.add("Charts: " + html.toAbsolutePath().toUri());
        return lines;
    }

    private static SeriesData data(Trend trend) {
        Series series = trend.series();
        Series.Subject about = series.subject();
        return new SeriesData(
                about.module(),
                about.scenario(),
                about.variant(),
                series.metric(),
                about.machine(),
                series.points().size(),
                trend.isRegressed(),
                trend.changes());
    }
}
