package io.perfscenario.internal.report.text;

import static io.perfscenario.internal.report.text.Markdown.code;
import static io.perfscenario.internal.report.text.Markdown.prose;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.perfscenario.internal.report.CoverageText;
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
    private static final int MAX_COVERAGE_BYTES = 4_000;
    private static final int NAME = 120;
    private static final int SENTENCE = 500;

    private final StringBuilder text = new StringBuilder();
    private int bytes;

    private Summary() {}

    public static String render(Overview overview) {
        Summary summary = new Summary();
        summary.heading(overview);
        summary.loosened(overview.loosened());
        summary.table(overview);
        overview.coverage().ifPresent(summary::coverage);
        summary.unchanged(overview);
        return summary.text.toString();
    }

    private void heading(Overview overview) {
        boolean warns = overview.worst().isPass() && !overview.loosened().isEmpty();
        line("### " + (warns ? "⚠️" : overview.worst().emoji) + " Performance of " + code(overview.name(), NAME) + ": "
                + overview.headline() + "\n");
        if (!overview.rows().isEmpty()) {
            line(Overview.countsText(overview.rows()) + "."
                    + overview.against()
                            .map(other -> " Compared with " + code(other, NAME) + ".")
                            .orElse("") + "\n");
        }
    }

    private void loosened(List<String> sentences) {
        if (sentences.isEmpty()) {
            return;
        }
        line("**⚠️ This change loosens its own gate:**\n");
        list(sentences, SENTENCE, MAX_LOOSENED_BYTES);
        line("");
    }

    private void table(Overview overview) {
        List<Row> rows = overview.rows().subList(0, overview.changed());
        if (rows.isEmpty()) {
            return;
        }
        line("| Verdict | Scenario | Before | After | After ÷ before | Limit | Why |");
        line("|---|---|--:|--:|---|---|---|");
        int shown = fill(
                rows,
                row -> row(overview, row),
                MAX_BYTES - (overview.coverage().isPresent() ? MAX_COVERAGE_BYTES : 0));
        if (shown < rows.size()) {
            line("\nThe other " + (rows.size() - shown) + " are in `report.html`: "
                    + Overview.countsText(rows.subList(shown, rows.size())) + ".");
        }
    }

    private void coverage(CoverageText coverage) {
        String mark = coverage.hasGaps() ? "**" : "";
        line(("\n" + mark + coverage.sentence() + mark + " " + coverage.remedy()).stripTrailing() + "\n");
        list(coverage.gaps(), SENTENCE, MAX_BYTES);
        fill(coverage.notes(), note -> "\n" + prose(note, SENTENCE), MAX_BYTES);
    }

    private void unchanged(Overview overview) {
        List<Row> rows =
                overview.rows().subList(overview.changed(), overview.rows().size());
        if (rows.isEmpty()) {
            return;
        }
        line("\n<details><summary>" + Figures.count(rows.size(), "scenario")
                + " passed without timing, since nothing that they use has changed</summary>\n");
        list(rows.stream().map(overview::titleOf).toList(), NAME, MAX_BYTES);
        line("\n</details>");
    }

    private void list(List<String> items, int maxLength, int limit) {
        int shown = fill(items, item -> "- " + code(item, maxLength), limit);
        if (shown < items.size()) {
            line("- and " + (items.size() - shown) + " more, listed in `report.html`");
        }
    }

    private static String row(Overview overview, Row row) {
        Optional<Reading> reading = row.reading();
        String variant = reading.map(Reading::variant).orElse("");
        String why =
                row.why().stream().map(sentence -> prose(sentence, SENTENCE)).collect(Collectors.joining(" "));
        return Stream.of(
                        row.status().emoji + unbroken(" " + row.status().label),
                        code(overview.titleOf(row), NAME) + (variant.isEmpty() ? "" : " variant " + code(variant, 40)),
                        unbroken(prose(row.before(), NAME)),
                        unbroken(prose(row.after(), NAME)),
                        reading.map(Summary::change).orElse(""),
                        reading.map(shown -> prose(shown.bound(), NAME)).orElse(""),
                        (row.loosened().isEmpty() ? "" : "⚠️ Its gate is loosened. ") + why)
                .map(cell -> cell.strip().replace("|", "\\|"))
                .collect(Collectors.joining(" | ", "| ", " |"));
    }

    private static String change(Reading reading) {
        String label = reading.metric().isCounter() ? code(reading.label(), 50) : prose(reading.label(), NAME);
        return "**" + prose(reading.estimate(), NAME) + "** " + label
                + (reading.certainty().isEmpty() ? "" : " " + unbroken("(" + prose(reading.certainty(), NAME) + ")"));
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
