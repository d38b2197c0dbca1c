package io.perfscenario.internal.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.perfscenario.internal.os.Io;
import io.perfscenario.internal.report.Excerpt;
import io.perfscenario.internal.report.Overview;
import io.perfscenario.internal.report.Reading;
import io.perfscenario.internal.report.Row;
import io.perfscenario.internal.report.RowStatus;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Writes {@code report.html}: the overview, then each scenario's section, one at a time. */
public record Page(Overview suite, RatioScale scale, OutputStream out) {
    /** More unfolded sections than this would make a large report slow to open. */
    private static final int UNFOLDED = 10;
    /** The rest of a long overview is folded, which keeps the worst scenario's section within reach. */
    private static final int OVERVIEW_LINES = 12;

    record Fold(String rest, boolean follows) {}

    record Top(Overview suite, String against, List<Overview.Count> counts, List<Plot.Tick> ticks) {}

    record Line(
            int number,
            String title,
            RowStatus status,
            String note,
            boolean isLoosened,
            String lead,
            boolean unfolded,
            List<Reading> reading,
            List<RatioScale.Mark> mark) {}

    /** {@code sections} writes a scenario's {@link ScenarioSection} to the same stream. */
    public static void write(Overview suite, OutputStream out, Io.Consumer<Row> sections) throws IOException {
        RatioScale scale = RatioScale.covering(
                suite.rows().stream().flatMap(row -> row.reading().stream()).toList());
        Page page = new Page(suite, scale, out);
        page.printOverview();
        for (int i = 0; i < suite.rows().size(); i++) {
            page.print(Templates.render("scenario-top", page.line(i)));
            sections.accept(suite.rows().get(i));
            page.print("</div></details>\n");
        }
        page.print("</main></body></html>\n");
    }

    private void printOverview() throws IOException {
        List<Row> rows = suite.rows();
        Top top = new Top(suite, suite.against().orElse(""), Overview.counts(rows), scale.ticks());
        print(Templates.render("page-top", top));
        int foldAt = suite.changed() > 2 * OVERVIEW_LINES ? OVERVIEW_LINES : suite.changed();
        for (int i = 0; i < rows.size(); i++) {
            if (i == foldAt) {
                print(Templates.render(
                        "overview-fold", new Fold(Overview.countsText(rows.subList(i, rows.size())), i > 0)));
            }
            print(Templates.render("overview-line", line(i)));
        }
        print((foldAt < rows.size() ? "</details>\n" : "") + Templates.render("overview-end", top));
    }

    private void print(String html) throws IOException {
        out.write(html.getBytes(UTF_8));
    }

    private Line line(int index) {
        Row row = suite.rows().get(index);
        boolean needsALook = row.status().compareTo(RowStatus.INCONCLUSIVE) <= 0;
        return new Line(
                index + 1,
                Excerpt.of(suite.titleOf(row), 200),
                row.status(),
                Excerpt.of(row.why().stream().findFirst().orElse(""), 200),
                !row.loosened().isEmpty(),
                row.status().hasResult() ? "" : String.join(" ", row.why()),
                suite.rows().size() <= 3 || (needsALook && index < UNFOLDED),
                row.reading().stream().toList(),
                row.reading().map(scale::mark).orElse(List.of()));
    }
}
