package io.perfscenario.cli;

import io.perfscenario.cli.check.PullRequestComment;
import io.perfscenario.cli.results.Merged;
import io.perfscenario.cli.results.ResultFolder;
import io.perfscenario.cli.results.Shards;
import io.perfscenario.internal.PerfException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description = "Merges the results of modules and shards into one summary.md and one report.html.",
        footer = {"  junit-perf-cli report .", "  junit-perf-cli report shard-1 shard-2 shard-3 --output merged"})
final class ReportCommand extends Subcommand {
    @Parameters(
            paramLabel = "<folder>",
            arity = "1..*",
            description = "Folders that perf.output named, or folders above them.")
    private List<Path> folders = List.of();

    @Option(names = "--output", paramLabel = "<folder>", description = "Where to write. Default: ${DEFAULT-VALUE}.")
    private Path output = Path.of("perf-report");

    @Option(
            names = "--name",
            paramLabel = "<text>",
            description = "What the heading calls the results. Default: ${DEFAULT-VALUE}.")
    private String name = "all modules";

    @Option(names = "--comment", description = "On GitHub, keep the summary in one comment of the pull request.")
    private boolean comment;

    @Override
    Answer answer() {
        Merged merged = read();
        String summary = merged.write(output, name);
        Ending ending = Ending.of(merged);
        List<String> lines = new ArrayList<>(merged.lines(output));
        if (comment) {
            progress(new PullRequestComment(System.getenv(), name)
                    .put(summary, ending.exit() != Exit.FINE || merged.needsALook()));
        }
        lines.add(ending.sentence());
        return new Answer(ending.exit(), lines, merged.data());
    }

    /** An earlier push's comment must not go on saying that all is well. */
    private Merged read() {
        try {
            List<ResultFolder> found = ResultFolder.under(folders);
            Shards.requireWhole(found);
            return new Merged(found);
        } catch (PerfException e) {
            if (comment) {
                progress(new PullRequestComment(System.getenv(), name)
                        .put("The performance check of the latest push has no verdict. Its log says why.", false));
            }
            throw e;
        }
    }
}
