package io.perfscenario.internal.report.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.plan.Shard;
import io.perfscenario.internal.report.PlainText;
import io.perfscenario.internal.report.Row;
import io.perfscenario.internal.report.html.ScenarioSection;
import io.perfscenario.internal.result.BuildId;
import io.perfscenario.internal.result.History;
import io.perfscenario.internal.result.Journal;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** The result files, {@code summary.md} and {@code report.html} of one module in one build. Safe across JVMs. */
public final class Reports {
    private final OutputFolder<Entry> folder;
    private final String module;
    private final Map<String, String> environment;
    private volatile Optional<History> history = Optional.empty();

    public Reports(Path output, String module, Map<String, String> environment, Supplier<BuildId> build) {
        this.folder = new OutputFolder<>(output, build, Entry.class);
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
            journal.add(Entry.of(new Entry.Judged(row, journal.addText(section))));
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
            journal.add(Entry.of(new ModuleIndex.Failure(name.key(), name.title(), kind)));
        });
    }

    /** One that has {@link NotRun.Reason#NEVER_RUN} is shown only until {@link #addTurn} names it, in any JVM. */
    public void addNotRun(List<NotRun> scenarios) {
        folder.update(journal -> {
            for (NotRun absent : scenarios) {
                journal.add(Entry.of(absent));
            }
        });
    }

    /** The name is the one that all invocations of a method share. */
    public void addTurn(String scenario, Turn turn) {
        folder.update(journal -> journal.add(Entry.of(new Entry.Seen(scenario, turn))));
    }

    /** Adds sentences on how the whole module's gate is loosened. Repeats are merged. */
    public void addLoosened(List<String> sentences) {
        if (!sentences.isEmpty()) {
            folder.update(journal -> journal.add(Entry.of(sentences)));
        }
    }

    /** Brings both reports and the step summary up to date. */
    public void finish() {
        folder.publish(journal -> {
            ReportContent content = read(journal);
            String summary = content.markdown();
            folder.replace(folder.summaryFile(), out -> out.write(summary.getBytes(UTF_8)));
            folder.replace(folder.reportFile(), content::writeHtml);
            putInStepSummary(environment, folder.token(), summary, folder.summaryFile());
        });
    }

    /** Writes what a merged report needs besides the result files, also for a shard that owns no scenario. */
    public void index(String path, Optional<Shard> shard, boolean finished) {
        folder.update(journal -> {
            List<Entry> entries = finished ? current(journal) : List.of();
            Json.write(
                    folder.indexFile(),
                    new ModuleIndex(
                            path,
                            shard.map(Shard::toString),
                            finished,
                            all(entries, entry -> entry.judged().flatMap(any -> entry.scenario())),
                            all(entries, Entry::error),
                            loosened(entries),
                            Optional.of(all(entries, Entry::notRun)),
                            Optional.of(seen(entries, Turn.FAILED)),
                            Optional.of(seen(entries, Turn.IN_OTHER_SHARD).size())));
        });
    }

    private ReportContent read(Journal<Entry> journal) throws IOException {
        List<Entry> entries = current(journal);
        ReportContent content = new ReportContent(module);
        content.addLoosened(loosened(entries));
        all(entries, Entry::judged).forEach(it -> content.add(it.row(), out -> journal.copy(it.section(), out)));
        all(entries, Entry::error).forEach(content::add);
        all(entries, Entry::notRun).forEach(content::add);
        return content;
    }

    /** A later row for a scenario replaces an earlier one. It has never run only if no JVM has come to it. */
    private static List<Entry> current(Journal<Entry> journal) throws IOException {
        List<Entry> entries = journal.rows();
        Set<String> seen = Set.copyOf(all(entries, entry -> entry.seen().map(Entry.Seen::scenario)));
        List<Entry> current = new ArrayList<>();
        Map<String, Entry> latest = new TreeMap<>();
        for (Entry entry : entries) {
            Optional<String> scenario = entry.scenario();
            if (scenario.isEmpty()) {
                current.add(entry);
            } else if (!entry.isNeverRun()) {
                latest.put(scenario.get(), entry);
            } else if (!seen.contains(scenario.get())) {
                latest.putIfAbsent(scenario.get(), entry);
            }
        }
        current.addAll(latest.values());
        return current;
    }

    private static <T> List<T> all(List<Entry> entries, Function<Entry, Optional<T>> part) {
        return entries.stream().map(part).flatMap(Optional::stream).distinct().toList();
    }

    private static List<String> seen(List<Entry> entries, Turn turn) {
        return all(
                entries,
                entry -> entry.seen().filter(seen -> seen.turn() == turn).map(Entry.Seen::scenario));
    }

    private static List<String> loosened(List<Entry> entries) {
        return entries.stream()
                .flatMap(entry -> entry.loosened().stream())
                .distinct()
                .toList();
    }

    public Path reportFile() {
        return folder.reportFile();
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
