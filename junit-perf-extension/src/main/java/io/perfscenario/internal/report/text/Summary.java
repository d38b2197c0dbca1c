package io.perfscenario.internal.report.text;

import static io.perfscenario.internal.report.text.Markdown.code;
import static io.perfscenario.internal.report.text.Markdown.prose;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.report.Overview;
import io.perfscenario.internal.report.Reading;
import io.perfscenario.internal.report.Row;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes {@code summary.md}. */
public final class Summary {
    /** A pull-request comment holds 65,536 characters. Counting bytes keeps within that in any script. */
    private static final int MAX_BYTES = 64_000;

    private static final int MAX_LOOSENED_BYTES = 16_000;
    private static final int NAME = 120;
    private static final int SENTENCE = 500;

    private final StringBuilder text = new StringBuilder();
    private int bytes;

    private Summary() {}

    public static String render(Overview suite) {
        Summary summary = new Summary();
        summary.heading(suite);
        summary.loosened(suite.loosened());
        summary.table(suite);
        summary.unchanged(suite);
        return summary.text.toString();
    }

    private void heading(Overview suite) {
        boolean warns = suite.worst().isPass() && !suite.loosened().isEmpty();
        line("### " + (warns ? "⚠️" : suite.worst().emoji) + " Performance of " + code(suite.name(), NAME) + ": "
                + suite.headline() + "\n");
        if (!suite.rows().isEmpty()) {
            line(Overview.countsText(suite.rows()) + "."
                    + suite.against()
                            .map(other -> " Compared with " + code(other, NAME) + ".")
                            .orElse("") + "\n");
        }
    }

    private void loosened(List<String> sentences) {
        if (sentences.isEmpty()) {
            return;
        }
        line("**⚠️ This change loosens its own gate:**\n");
        int shown = fill(sentences, sentence -> "- " + code(sentence, SENTENCE), MAX_LOOSENED_BYTES);
        if (shown < sentences.size()) {
            line("- and " + (sentences.size() - shown) + " more, listed in `report.html`");
        }
        line("");
    }

    private void table(Overview suite) {
        List<Row> rows = suite.rows().subList(0, suite.changed());
        if (rows.isEmpty()) {
            return;
        }
        line("| Verdict | Scenario | Before | After | Change (99% interval) | Limit | Why |");
        line("|---|---|--:|--:|---|---|---|");
        int shown = fill(rows, row -> row(suite, row), MAX_BYTES);
        if (shown < rows.size()) {
            line("\nThe other " + (rows.size() - shown) + " are in `report.html`: "
                    + Overview.countsText(rows.subList(shown, rows.size())) + ".");
        }
    }

    private void unchanged(Overview suite) {
        List<Row> rows = suite.rows().subList(suite.changed(), suite.rows().size());
        if (rows.isEmpty()) {
            return;
        }
        line("\n<details><summary>" + Figures.count(rows.size(), "scenario")
                + " met no change, and passed without timing</summary>\n");
        int shown = fill(rows, row -> "- " + code(suite.titleOf(row), NAME), MAX_BYTES);
        if (shown < rows.size()) {
            line("- and " + (rows.size() - shown) + " more, listed in `report.html`");
        }
        line("\n</details>");
    }

    private static String row(Overview suite, Row row) {
        Optional<Reading> reading = row.reading();
        String variant = reading.map(Reading::variant).orElse("");
        String why = Stream.concat(
                        row.loosened().stream().limit(1).map(any -> "⚠️ Its gate is loosened."),
                        row.why().stream().map(sentence -> prose(sentence, SENTENCE)))
                .collect(Collectors.joining(" "));
        return Stream.of(
                        row.status().emoji + unbroken(" " + row.status().label),
                        code(suite.titleOf(row), NAME) + (variant.isEmpty() ? "" : " variant " + code(variant, 40)),
                        unbroken(prose(row.before(), NAME)),
                        unbroken(prose(row.after(), NAME)),
                        reading.map(Summary::change).orElse(""),
                        reading.map(shown -> prose(shown.figureBound(), NAME)).orElse(""),
                        why)
                .map(cell -> cell.strip().replace("|", "\\|"))
                .collect(Collectors.joining(" | ", "| ", " |"));
    }

    private static String change(Reading reading) {
        String label = reading.metric().isCounter() ? code(reading.label(), 50) : prose(reading.label(), NAME);
        String interval = reading.figureInterval();
        return "**" + prose(reading.figure(), NAME) + "** " + label
                + (interval.isEmpty() ? "" : " " + unbroken("(" + prose(interval, NAME) + ")"));
    }

    /** Keeps a narrow column on one line. A code span's padding must stay a space. */
    private static String unbroken(String text) {
        return text.contains("`") ? text : text.replace(' ', '\u00a0');
    }

    /** Adds a line for each item while the text stays within the limit, and says how many fitted. */
    private <T> int fill(List<T> items, Function<T, String> render, int limit) {
        int shown = 0;
        for (T item : items) {
            String line = render.apply(item);
            if (bytes + line.getBytes(UTF_8).length > limit) {
                break;
            }
            line(line);
            shown++;
        }
        return shown;
    }

    private void line(String line) {
        text.append(line).append('\n');
        bytes += line.getBytes(UTF_8).length + 1;
    }
}
