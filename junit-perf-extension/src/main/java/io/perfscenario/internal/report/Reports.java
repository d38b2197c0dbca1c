package io.perfscenario.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.perfscenario.internal.model.ModuleIndex;
import io.perfscenario.internal.model.Result;
import io.perfscenario.internal.model.ScenarioName;
import io.perfscenario.internal.model.Shard;
import io.perfscenario.internal.store.BuildId;
import io.perfscenario.internal.store.History;
import io.perfscenario.internal.store.Journal;
import io.perfscenario.internal.store.Json;
import io.perfscenario.internal.store.OutputFolder;
import io.perfscenario.internal.store.StepSummary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/** The result files, {@code summary.md} and {@code report.html} of one module in one build. Safe across JVMs. */
public final class Reports {
    private final OutputFolder<Entry> folder;
    private final String module;
    private final String stepSummary;
    private volatile Optional<History> history = Optional.empty();

    Reports(Path output, String module, Map<String, String> environment, Supplier<BuildId> build) {
        this.folder = new OutputFolder<>(output, build, Entry.class);
        this.module = module;
        this.stepSummary = environment.getOrDefault("GITHUB_STEP_SUMMARY", "");
    }

    /** A line of the journal: a scenario with its rendered section, or sentences about the whole module. */
    record Entry(Optional<Row> row, Optional<Journal.Span> section, List<String> loosened) {}

    /** Opens {@code perf.output} for the build that this JVM belongs to, without touching it yet. */
    public static Reports open(Path output, String module, Map<String, String> environment) {
        return new Reports(output, module, environment, BuildId::current);
    }

    /** The first call of a build, from whichever JVM, removes what an earlier build left. */
    public void begin() {
        folder.claim();
    }

    /** From now on, each result also goes to the folder of {@code perf.history}. */
    public void keepHistory(Path historyFolder, String path) {
        history = Optional.of(new History(historyFolder, path));
    }

    /** Writes the result file and adds the scenario to the reports, in place of an earlier entry for it. */
    public void add(Result result) {
        String section = ScenarioSection.render(result);
        Row row = Row.of(result);
        folder.update(journal -> {
            Json.write(folder.resultFile(result.scenario()), result);
            journal.add(new Entry(Optional.of(row), Optional.of(journal.addText(section)), List.of()));
        });
        history.ifPresent(kept -> kept.add(result));
    }

    /**
     * Adds a scenario that ended with no verdict.
     *
     * @param kind the exception's type; its message may hold anything, and stays out of the reports
     */
    public void addError(ScenarioName name, String kind) {
        folder.update(journal -> {
            Files.deleteIfExists(folder.resultFile(name.key()));
            journal.add(new Entry(Optional.of(Row.error(name, kind)), Optional.empty(), List.of()));
        });
    }

    /** Adds sentences on how the whole module's gate is loosened. Repeats are merged. */
    public void addLoosened(List<String> sentences) {
        if (!sentences.isEmpty()) {
            folder.update(journal -> journal.add(new Entry(Optional.empty(), Optional.empty(), sentences)));
        }
    }

    /** Brings both reports and the step summary up to date. */
    public void finish() {
        folder.publish(journal -> {
            Map<String, Row> rows = new HashMap<>();
            Map<String, Optional<Journal.Span>> sections = new HashMap<>();
            List<String> loosened = new ArrayList<>();
            for (Entry entry : journal.rows()) {
                loosened.addAll(entry.loosened());
                entry.row().ifPresent(row -> {
                    rows.put(row.scenario(), row);
                    sections.put(row.scenario(), entry.section());
                });
            }
            Suite suite = Suite.of(module, rows.values(), loosened);
            String summary = Summary.render(suite);
            folder.replace(folder.summaryFile(), out -> out.write(summary.getBytes(UTF_8)));
            folder.replace(
                    folder.reportFile(),
                    out -> Page.write(suite, out, row -> {
                        Optional<Journal.Span> section = sections.getOrDefault(row.scenario(), Optional.empty());
                        if (section.isPresent()) {
                            journal.copy(section.get(), out);
                        }
                    }));
            putInStepSummary(summary);
        });
    }

    /** Writes what a merged report needs besides the result files, also for a shard that owns no scenario. */
    public void index(String path, Optional<Shard> shard, boolean finished) {
        folder.update(journal -> {
            Map<String, Row> rows = new TreeMap<>();
            Set<String> loosened = new LinkedHashSet<>();
            for (Entry entry : finished ? journal.rows() : List.<Entry>of()) {
                loosened.addAll(entry.loosened());
                entry.row().ifPresent(row -> rows.put(row.scenario(), row));
            }
            List<ModuleIndex.Failure> errors = rows.values().stream()
                    .filter(row -> row.standing() == Standing.ERROR)
                    .map(row -> new ModuleIndex.Failure(row.scenario(), row.title(), row.note()))
                    .toList();
            errors.forEach(error -> rows.remove(error.scenario()));
            Json.write(
                    folder.indexFile(),
                    new ModuleIndex(
                            path,
                            shard.map(Shard::toString),
                            finished,
                            List.copyOf(rows.keySet()),
                            errors,
                            List.copyOf(loosened)));
        });
    }

    public Path reportFile() {
        return folder.reportFile();
    }

    private void putInStepSummary(String summary) {
        if (stepSummary.isBlank()) {
            return;
        }
        try {
            StepSummary.put(Path.of(stepSummary), folder.token(), summary);
        } catch (IOException | InvalidPathException e) {
            // A container often inherits the variable without the file. That is no reason to fail its tests.
            System.err.println(PlainText.logLine(
                    "Cannot write GITHUB_STEP_SUMMARY (" + e + "). The summary is in " + folder.summaryFile() + "."));
        }
    }
}
