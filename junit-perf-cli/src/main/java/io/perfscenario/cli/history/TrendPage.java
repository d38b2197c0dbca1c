package io.perfscenario.cli.history;

import io.perfscenario.internal.os.Machine;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.report.Phrases;
import io.perfscenario.internal.report.RowStatus;
import io.perfscenario.internal.report.html.Plot;
import io.perfscenario.internal.report.html.Templates;
import java.io.IOException;
import java.io.Writer;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The page of trend charts, with a section for each scenario and kind of machine. */
public final class TrendPage {
    private static final int UNFOLDED = 10;

    private TrendPage() {}

    record View(String headline, RowStatus status, Iterator<Section> sections) {}

    record Section(
            String title,
            String machine,
            RowStatus status,
            String label,
            boolean unfolded,
            List<Note> notes,
            List<Plot> plots) {}

    record Note(String tone, String text) {}

    /** Draws each section only when it is written, since all of them together can take gigabytes. */
    public static void write(List<Trend> all, Writer out) throws IOException {
        List<List<Trend>> subjects = bySubject(all);
        Iterator<Section> sections = IntStream.range(0, subjects.size())
                .mapToObj(i -> section(subjects.get(i), i < UNFOLDED))
                .iterator();
        Templates.render("trends", new View(headline(all), status(all), sections), out);
    }

    /** The series of each scenario and kind of machine, those that regressed first, then those that changed. */
    public static List<List<Trend>> bySubject(List<Trend> all) {
        return all.stream()
                .collect(Collectors.groupingBy(one -> one.series().subject(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .sorted(Comparator.comparing((List<Trend> subject) -> status(subject) != RowStatus.REGRESSED)
                        .thenComparing(subject -> !hasChanges(subject)))
                .toList();
    }

    public static String headline(List<Trend> all) {
        return switch (status(all)) {
            case REGRESSED ->
                scenarios(all.stream().filter(Trend::isRegressed)) + " of "
                        + Figures.count(scenarios(all.stream()), "scenario") + " got worse";
            case PASSED ->
                "No lasting loss in " + Figures.count(scenarios(all.stream().filter(Trend::isJudged)), "scenario");
            default -> "Too short to judge: a scenario needs " + Trend.FEWEST_POINTS + " builds on one kind of machine";
        };
    }

    /** A change as a sentence. */
    public static String describe(Series series, ChangePoint change) {
        String unit = series.subject().workload().unit();
        boolean isStep = change.shape() == ChangePoint.Shape.STEP;
        String verb = isStep
                ? (change.ratio() < 1 ? " fell" : " rose")
                : (change.ratio() < 1 ? " drifted down" : " drifted up");
        String when = isStep
                ? " on " + change.at().day()
                : " from " + change.since().day() + " to " + change.until().day();
        Optional<String> since = change.since().commit();
        Optional<String> until = change.until().commit();
        String commits = since.isEmpty() || until.isEmpty()
                ? ""
                : since.equals(until) ? ", at " + since.get() : ", in " + since.get() + ".." + until.get();
        String suspect = switch (change.suspect()) {
            case CODE -> "";
            case JVM ->
                " The JVM changed from " + change.since().jvm() + " to "
                        + change.until().jvm() + ".";
            case MACHINE -> " The commit is the same, so this is no change of code.";
        };
        return series.metric().label() + verb + " to " + Figures.percent(change.ratio()) + " ("
                + Figures.value(series.metric(), change.before(), unit) + " to "
                + Figures.value(series.metric(), change.after(), unit) + ")" + when + commits + "." + suspect
                + (change.undone() ? " It was undone later." : "");
    }

    public static String describe(Machine machine) {
        return machine.isAny()
                ? machine.name() + " with Java " + machine.java()
                : Phrases.hardware(machine) + ", " + machine.jvm() + " " + machine.java();
    }

    static String tone(ChangePoint change) {
        boolean isGain = !change.worse() && !change.undone() && change.suspect() != ChangePoint.Suspect.MACHINE;
        return change.isRegression() ? "bad" : isGain ? "good" : "none";
    }

    private static Section section(List<Trend> subject, boolean unfolded) {
        Series.Subject about = subject.get(0).series().subject();
        RowStatus status = status(subject);
        String label = switch (status) {
            case REGRESSED -> "Got worse";
            case PASSED -> hasChanges(subject) ? "Changed" : "Steady";
            default -> "Too few builds";
        };
        return new Section(
                about.name(),
                describe(about.machine()),
                status,
                label,
                unfolded,
                subject.stream()
                        .flatMap(one -> one.changes().stream()
                                .map(change -> new Note(tone(change), describe(one.series(), change))))
                        .toList(),
                subject.stream().map(one -> new TrendPlot(one).plot()).toList());
    }

    public static RowStatus status(List<Trend> series) {
        if (series.stream().anyMatch(Trend::isRegressed)) {
            return RowStatus.REGRESSED;
        }
        return series.stream().anyMatch(Trend::isJudged) ? RowStatus.PASSED : RowStatus.INCONCLUSIVE;
    }

    private static boolean hasChanges(List<Trend> series) {
        return series.stream().anyMatch(one -> !one.changes().isEmpty());
    }

    private static long scenarios(Stream<Trend> series) {
        return series.map(one -> one.series().subject())
                .map(subject -> List.of(subject.module(), subject.scenario()))
                .distinct()
                .count();
    }
}
