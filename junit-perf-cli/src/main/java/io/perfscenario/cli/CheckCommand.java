package io.perfscenario.cli;

import io.perfscenario.cli.check.Annotations;
import io.perfscenario.cli.check.CheckOutput;
import io.perfscenario.cli.check.CheckRun;
import io.perfscenario.cli.check.CheckedBuild;
import io.perfscenario.cli.check.Fetch;
import io.perfscenario.cli.check.TagRefusals;
import io.perfscenario.cli.results.Merged;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.build.git.Change;
import io.perfscenario.internal.build.git.PullRequests;
import io.perfscenario.internal.build.git.Repository;
import io.perfscenario.internal.os.Shutdown;
import io.perfscenario.internal.plan.Against;
import io.perfscenario.internal.plan.Shard;
import io.perfscenario.internal.report.output.Reports;
import io.perfscenario.internal.result.CheckFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description =
                "Runs every scenario of a Maven or Gradle build against the change's base, and gives one verdict.",
        footer = {
            "  junit-perf-cli check --against origin/main",
            "  junit-perf-cli check --fetch --shard 2/4 -- -Pci -Dperf.measure=work"
        })
final class CheckCommand extends Subcommand {
    private static final Duration GIT_TIMEOUT = Duration.ofMinutes(10);

    @Option(
            names = "--against",
            paramLabel = "<ref>",
            description = "A git ref, or a value of perf.against. Default: the pull request's target.")
    private Optional<String> against = Optional.empty();

    @Option(names = "--fetch", description = "Fetch the ref, and the history that a shallow clone lacks, from origin.")
    private boolean fetch;

    @Option(names = "--shard", paramLabel = "<i/n>", description = "Run one of n parts of the suite.")
    private String shard = "1/1";

    @Option(
            names = "--project",
            paramLabel = "<folder>",
            description = "The root of the build, or one of its modules. Default: the current folder.")
    private Path project = Path.of("");

    @Option(
            names = "--task",
            paramLabel = "<name>",
            description = "The Maven phase or Gradle task to run, such as verify for scenarios under Failsafe.")
    private Optional<String> task = Optional.empty();

    @Option(names = "--output", paramLabel = "<folder>", description = "Where to write. Default: ${DEFAULT-VALUE}.")
    private Path output = Path.of("perf-report");

    @Parameters(paramLabel = "<option>", description = "After --, options for Maven or Gradle.")
    private List<String> options = List.of();

    @Override
    Duration grace() {
        return Duration.ofSeconds(20);
    }

    @Override
    Answer answer() {
        Path folder = Disk.real(output);
        try (CheckOutput claimed = CheckOutput.claim(folder)) {
            return check(folder, claimed.modules());
        }
    }

    private Answer check(Path folder, CheckFolder modules) {
        Shard part = Shard.parse(shard)
                .orElseThrow(() ->
                        new PerfException("--shard is \"" + shard + "\". Write i/n with i from 1 to n, such as 2/4."));
        CheckedBuild build = CheckedBuild.at(project);
        Against reference = reference();
        Path root = build.project().root();
        boolean isCommit = reference.kind() == Against.Kind.GIT;
        Optional<Repository> repository = isCommit || Disk.isInWorkTree(root)
                ? Optional.of(Repository.around(root, GIT_TIMEOUT))
                : Optional.empty();
        Optional<Change> change =
                isCommit ? repository.map(clone -> change(clone, reference.value())) : Optional.empty();
        CheckRun run = new CheckRun(build, modules, part, repository, change);
        TagRefusals refusals = new TagRefusals();
        Consumer<String> log = this::passOn;
        run.run(reference, task, options, log.andThen(refusals::read), this::progress);

        Merged merged = new Merged(run.results());
        String name = Disk.name(build.project().module(), 0) + (part.count() == 1 ? "" : ", shard " + part);
        String summary = merged.write(folder, name);
        Reports.putInStepSummary(System.getenv(), UUID.randomUUID().toString(), summary, folder.resolve("summary.md"));
        if (Shutdown.hasBegun()) {
            String line = "The check was interrupted. " + folder.resolve("summary.md") + " has what finished.";
            return new Answer(Exit.CANNOT_TELL, List.of(line), merged.data());
        }
        if ("true".equals(System.getenv("GITHUB_ACTIONS"))) {
            Annotations annotations =
                    new Annotations(repository.map(Repository::top).orElse(folder), change);
            merged.results().forEach(result -> annotations.of(result).ifPresent(this::passOn));
            merged.notRun().forEach(absent -> annotations.of(absent).ifPresent(this::passOn));
            merged.coverage().ifPresent(coverage -> annotations.of(coverage).forEach(this::passOn));
        }
        Ending ending = Ending.of(merged);
        List<String> lines = new ArrayList<>(merged.lines(folder));
        lines.addAll(refusals.remedies());
        lines.add(ending.sentence());
        return new Answer(ending.exit(), lines, merged.data());
    }

    private Against reference() {
        if (against.isEmpty()) {
            return PullRequests.target(System.getenv())
                    .orElseThrow(
                            () -> new PerfException("This is not the build of a pull request, so there is no target to"
                                    + " compare with. Name one, such as --against origin/main."));
        }
        return Against.parse(against.get())
                .or(() -> Against.parse("git:" + against.get()))
                .orElseThrow(() -> new PerfException(
                        "--against is \"" + against.get() + "\". Allowed: a git ref, " + Against.FORMS + "."));
    }

    private Change change(Repository repository, String ref) {
        if (fetch) {
            new Fetch(repository, ref, this::progress).run();
        }
        try {
            return new Change(repository, ref);
        } catch (PerfException e) {
            throw fetch ? e : new PerfException(e.getMessage() + "\nOr add --fetch, which fetches what is needed.", e);
        }
    }
}
