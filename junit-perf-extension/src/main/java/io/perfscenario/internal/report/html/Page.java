package io.perfscenario.internal.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import io.perfscenario.internal.os.Io;
import io.perfscenario.internal.report.Overview;
import io.perfscenario.internal.report.PlainText;
import io.perfscenario.internal.report.Row;
import io.perfscenario.internal.report.RowStatus;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Writes {@code report.html}: the overview, then each scenario's section, one at a time. */
public record Page(Overview overview, RatioScale scale, List<Entry> entries) {
    /** More unfolded sections than this would make a large report slow to open. */
    private static final int UNFOLDED = 10;
    /** The rest of a long overview is folded, which keeps the worst scenario's section within reach. */
    private static final int OVERVIEW_LINES = 12;

    /** A scenario's line in the overview, and its section. */
    record Entry(
            int number,
            Row row,
            String title,
            boolean unfolded,
            Optional<RatioScale.Mark> mark,
            Mustache.Lambda section) {
        String note() {
            return PlainText.excerpt(row.why().stream().findFirst().orElse(""), 200);
        }
    }

    /** {@code sections} writes a scenario's {@link ScenarioSection} to the same stream. */
    public static void write(Overview overview, OutputStream out, Io.Consumer<Row> sections) throws IOException {
        List<Row> rows = overview.rows();
        RatioScale scale = RatioScale.covering(
                rows.stream().flatMap(row -> row.reading().stream()).toList());
        List<Entry> entries = new ArrayList<>();
        for (Row row : rows) {
            boolean needsALook = row.status().compareTo(RowStatus.INCONCLUSIVE) <= 0;
            entries.add(new Entry(
                    entries.size() + 1,
                    row,
                    PlainText.excerpt(overview.titleOf(row), 200),
                    rows.size() <= 3 || (needsALook && entries.size() < UNFOLDED),
                    row.reading().flatMap(scale::mark),
                    (body, page) -> {
                        page.flush();
                        sections.accept(row);
                    }));
        }
        Writer page = new OutputStreamWriter(out, UTF_8);
        Templates.render("page", new Page(overview, scale, entries), page);
        page.flush();
    }

    List<Entry> shown() {
        return entries.subList(0, overview.changed() > 2 * OVERVIEW_LINES ? OVERVIEW_LINES : overview.changed());
    }

    List<Entry> folded() {
        return entries.subList(shown().size(), entries.size());
    }

    String foldedCounts() {
        return Overview.countsText(folded().stream().map(Entry::row).toList());
    }
}
