package io.perfscenario.internal.report.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.perfscenario.Verdict;
import io.perfscenario.internal.os.Io;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.plan.Shard;
import io.perfscenario.internal.report.PlainText;
import io.perfscenario.internal.report.Row;
import io.perfscenario.internal.report.html.ScenarioSection;
import io.perfscenario.internal.result.BuildId;
import io.perfscenario.internal.result.Coverage;
import io.perfscenario.internal.result.History;
import io.perfscenario.internal.result.Json;
import io.perfscenario.internal.result.ModuleIndex;
import io.perfscenario.internal.result.NotRun;
import io.perfscenario.internal.result.OutputFolder;
import io.perfscenario.internal.result.Result;
import io.perfscenario.internal.result.StepSummary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** The result files, {@code summary.md} and {@code report.html} of one module in one build. Safe across JVMs. */
public final class Reports {
    private static final Comparator<Result> WORST_LAST = Comparator.comparing(Reports::isRegressed)
            .thenComparing(Result::looksRegressed)
            .thenComparing(result -> result.verdict() != Verdict.PASSED);

    private final OutputFolder folder;
    private final String module;
    private final Map<String, String> environment;
    private final AtomicReference<Optional<Coverage>> coverage = new AtomicReference<>(Optional.empty());
    private volatile Optional<History> history = Optional.empty();

    public Reports(Path output, String module, Map<String, String> environment, Supplier<BuildId> build) {
        this.folder = new OutputFolder(output, build);
        this.module = module;
        this.environment = environment;
    }

    /** What became of a scenario when JUnit came to it. */
    public enum Turn {
        ENDED,
        FAILED,
        IN_OTHER_SHARD
    }

    /** Opens {@code perf.output} for the build that this JVM belongs to, without touching it yet. */
    public static Reports open(Path output, String module, Map<String, String> environment) {
        return new Reports(output, module, environment, BuildId::current);
    }

    /** Opens the folder of a build that has ended, to add to what it left. */
    public static Reports resume(Path output, String module) {
        Reports reports = open(output, module, Map.of());
        reports.folder.resume();
        return reports;
    }

    /** From now on, each result also goes to the folder of {@code perf.history}. */
    public void keepHistory(Path historyFolder, String path) {
        history = Optional.of(new History(historyFolder, path));
    }

    /** Writes the result file and adds the scenario to the reports, unless this build has a worse result for it. */
    public void add(Result result) {
        String row = Json.text(Row.of(result));
        String section = ScenarioSection.render(result);
        edit(draft -> {
            Optional<Result> earlier = earlierResult(result.scenario());
            if (earlier.isPresent() && WORST_LAST.compare(earlier.get(), result) > 0) {
                return;
            }
            Json.write(folder.resultFile(result.scenario()), result);
            Files.write(folder.renderedFile(result.scenario(), ".json"), row.getBytes(UTF_8));
            Files.write(folder.renderedFile(result.scenario(), ".html"), section.getBytes(UTF_8));
            draft.addResult(result.scenario());
        });
        history.ifPresent(kept -> kept.add(result));
    }

    /** It is written when the reports are, since a change may have thousands of methods. */
    public void add(Coverage ofScenario) {
        coverage.updateAndGet(known -> Optional.of(known.map(ofScenario::plus).orElse(ofScenario)));
    }

    /** What the scenarios of all JVMs that have finished ran of the change. After an error, that is not known. */
    public Optional<Coverage> coverage() {
        return storedCoverage()
                .filter(all -> Json.tryRead(folder.indexFile(), ModuleIndex.class)
                        .filter(index -> index.errors().isEmpty())
                        .isPresent());
    }

    private Optional<Coverage> storedCoverage() {
        return Json.tryRead(folder.coverageFile(), Coverage.class);
    }

    /**
     * Adds a scenario that ended with no verdict, in place of any result for it but a regression.
     *
     * @param kind the exception's type; its message may hold anything, and stays out of the reports
     */
    public void addError(ScenarioName name, String kind) {
        edit(draft -> {
            if (earlierResult(name.key()).filter(Reports::isRegressed).isEmpty()) {
                Files.deleteIfExists(folder.resultFile(name.key()));
                draft.removeResult(name.key());
            }
            draft.add(new ModuleIndex.Failure(name.key(), name.title(), kind));
        });
    }

    private Optional<Result> earlierResult(String scenario) {
        return Json.tryRead(folder.resultFile(scenario), Result.class);
    }

    private static boolean isRegressed(Result result) {
        return result.verdict() == Verdict.REGRESSED;
    }

    /** Notes the titles, by full name, of all scenarios that JUnit can find, whichever the build selects. */
    public void addListed(Map<String, String> titles) {
        edit(draft -> draft.addListed(titles));
    }

    /** A {@link NotRun.Reason#NEVER_RUN} row is shown only until {@link #addTurn} names its scenario, in any JVM. */
    public void addNotRun(List<NotRun> scenarios) {
        if (!scenarios.isEmpty()) {
            edit(draft -> scenarios.forEach(draft::add));
        }
    }

    /** The name is the one that all invocations of a method share. */
    public void addTurn(String scenario, Turn turn) {
        edit(draft -> draft.addTurn(scenario, turn));
    }

    /** Says whose folder this is, which a merged report needs also of a shard that owns no scenario. */
    public void index(String path, Optional<Shard> shard, boolean finished) {
        folder.update(index -> write(draftOf(index).toIndex(path, shard.map(Shard::toString), finished)));
    }

    /** Brings both reports and the step summary up to date, unless no JVM has added to them since. */
    public void finish() {
        folder.update(found -> {
            Optional<Coverage> added = coverage.getAndSet(Optional.empty());
            added.ifPresent(own -> Json.write(
                    folder.coverageFile(), storedCoverage().map(own::plus).orElse(own)));
            if (found.isEmpty() || (found.get().finished() && added.isEmpty())) {
                return;
            }
            ModuleIndex index = found.get();
            ReportContent content = new ReportContent(module);
            for (String scenario : index.results()) {
                content.add(
                        Json.read(folder.renderedFile(scenario, ".json"), Row.class),
                        out -> Files.copy(folder.renderedFile(scenario, ".html"), out));
            }
            coverage().ifPresent(content::add);
            index.errors().forEach(content::add);
            index.notRun().ifPresent(all -> all.forEach(content::add));

            String summary = content.markdown();
            folder.replace(folder.summaryFile(), out -> out.write(summary.getBytes(UTF_8)));
            folder.replace(folder.reportFile(), content::writeHtml);
            putInStepSummary(environment, folder.token(), summary, folder.summaryFile());
            write(draftOf(found).toIndex(index.module(), index.shard(), true));
        });
    }

    private void edit(Io.Consumer<IndexDraft> change) {
        folder.update(index -> {
            IndexDraft draft = draftOf(index);
            change.accept(draft);
            write(draft.toIndex(index.map(ModuleIndex::module).orElse(""), index.flatMap(ModuleIndex::shard), false));
        });
    }

    private static IndexDraft draftOf(Optional<ModuleIndex> index) {
        IndexDraft draft = new IndexDraft();
        index.ifPresent(draft::addAll);
        return draft;
    }

    private void write(ModuleIndex index) throws IOException {
        folder.replace(folder.indexFile(), out -> out.write(Json.text(index).getBytes(UTF_8)));
    }

    /** Where GitHub has one, in place of what was put there under the same token. The file has the summary too. */
    public static void putInStepSummary(Map<String, String> environment, String token, String summary, Path file) {
        String stepSummary = environment.getOrDefault("GITHUB_STEP_SUMMARY", "");
        if (stepSummary.isBlank()) {
            return;
        }
        try {
            StepSummary.put(Path.of(stepSummary), token, summary);
        } catch (IOException | InvalidPathException e) {
            // A container often inherits the variable without the file. That is no reason to fail its tests.
            System.err.println(
                    PlainText.logLine("Cannot write GITHUB_STEP_SUMMARY (" + e + "). The summary is in " + file + "."));
        }
    }
}
