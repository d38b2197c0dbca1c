package io.perfscenario.cli.results;

import io.perfscenario.Verdict;
import io.perfscenario.internal.os.AtomicFiles;
import io.perfscenario.internal.report.CoverageText;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.report.Reasons;
import io.perfscenario.internal.report.output.ReportContent;
import io.perfscenario.internal.result.Coverage;
import io.perfscenario.internal.result.JudgedBy;
import io.perfscenario.internal.result.ModuleIndex;
import io.perfscenario.internal.result.NotRun;
import io.perfscenario.internal.result.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** What several modules and shards say together. */
public record Merged(List<ResultFolder> folders) {
    /** The name of the error that stands for a build which did not succeed. */
    public static final String BUILD = "The build";

    /** The answer for programs. */
    public record Data(
            List<Line> results,
            List<ModuleIndex.Failure> errors,
            List<NotRun> notRun,
            List<String> loosened,
            Optional<Coverage> coverage) {}

    public record Line(
            String scenario, Verdict verdict, Optional<JudgedBy> judgedBy, String headline, List<String> loosened) {}

    public List<Result> results() {
        return folders.stream().flatMap(folder -> folder.results().stream()).toList();
    }

    public List<ModuleIndex.Failure> errors() {
        return once(ModuleIndex::errors);
    }

    public List<NotRun> notRun() {
        return once(index -> index.notRun().orElse(List.of()));
    }

    /** Nobody knows what a scenario that ended in an error would have run. */
    public Optional<Coverage> coverage() {
        return folders.stream()
                .flatMap(folder -> folder.coverage().stream())
                .reduce(Coverage::plus)
                .filter(all -> errors().isEmpty());
    }

    /** True if a reviewer has something to weigh even where the check passes: doubt, a scenario that is gone, or a loosened gate. */
    public boolean needsALook() {
        return !loosened().isEmpty()
                || notRun().stream().anyMatch(NotRun::flagged)
                || results().stream()
                        .anyMatch(result -> result.verdict() == Verdict.INCONCLUSIVE
                                || !result.loosened().isEmpty());
    }

    /** The scenarios whose test failed, whatever their verdict. */
    public List<String> failed() {
        return once(index -> index.failed().orElse(List.of()));
    }

    public boolean buildFailed() {
        return errors().stream().anyMatch(error -> error.scenario().equals(BUILD));
    }

    /** How many scenarios exist and are not disabled, that the build never came to. */
    public long leftOut() {
        return notRun().stream().filter(NotRun::isLeftOut).count();
    }

    /** True if these are the folders of one shard, and others have scenarios. */
    public boolean leavesAnyToOtherShards() {
        if (folders.stream().flatMap(it -> it.shard().stream()).distinct().count() > 1) {
            return false;
        }
        return folders.stream()
                .flatMap(folder -> folder.index().flatMap(ModuleIndex::inOtherShards).stream())
                .anyMatch(count -> count > 0);
    }

    private List<String> loosened() {
        return once(ModuleIndex::loosened).stream().distinct().toList();
    }

    /** Each shard of a module reports what happens to a whole class, or to the base's scenarios. */
    private <T> List<T> once(Function<ModuleIndex, List<T>> part) {
        return folders.stream()
                .flatMap(folder -> folder.index().stream())
                .flatMap(index -> part.apply(index).stream().map(item -> Map.entry(index.module(), item)))
                .distinct()
                .map(Map.Entry::getValue)
                .toList();
    }

    /** Writes {@code summary.md} and {@code report.html}, and returns the former. */
    public String write(Path output, String name) {
        ReportContent reports = new ReportContent(name);
        results().forEach(reports::add);
        errors().forEach(reports::add);
        notRun().forEach(reports::add);
        reports.addLoosened(loosened());
        coverage().ifPresent(reports::add);
        String summary = reports.markdown();
        AtomicFiles.write(output.resolve("summary.md"), summary);
        AtomicFiles.write(output.resolve("report.html"), reports.html());
        return summary;
    }

    /** All but the passes, for the console. */
    public List<String> lines(Path output) {
        List<Result> results = results();
        List<String> lines = new ArrayList<>();
        errors().forEach(error -> lines.add(error.title() + " ended in an error: " + error.kind() + "."));
        results.stream()
                .filter(result -> result.verdict() != Verdict.PASSED)
                .forEach(result -> lines.add(result.headline()));
        notRun().forEach(absent -> lines.add(absent.title() + " did not run. " + String.join(" ", Reasons.of(absent))));
        loosened().forEach(sentence -> lines.add("Loosened: " + sentence));
        results.forEach(result ->
                result.loosened().forEach(sentence -> lines.add("Loosened: " + result.title() + ": " + sentence)));
        coverage().ifPresent(all -> lines.addAll(new CoverageText(all).lines()));
        long passed = results.stream()
                .filter(result -> result.verdict() == Verdict.PASSED)
                .count();
        long unchanged = results.stream().filter(Result::isUnchanged).count();
        lines.add(passed + " of " + Figures.count(leftOut() + results.size() + errors().size(), "scenario") + " passed"
                + (unchanged == 0 ? "" : " (" + unchanged + " as unchanged)") + ", in "
                + Figures.count(folders.size(), "folder") + ".");
        lines.add("Report: " + output.resolve("report.html").toAbsolutePath().toUri());
        return lines;
    }

    public Data data() {
        return new Data(
                results().stream()
                        .map(result -> new Line(
                                result.scenario(),
                                result.verdict(),
                                result.judgedBy(),
                                result.headline(),
                                result.loosened()))
                        .toList(),
                errors(),
                notRun(),
                loosened(),
                coverage());
    }
}
