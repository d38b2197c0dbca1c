package io.perfscenario.internal.report.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.perfscenario.internal.os.Io;
import io.perfscenario.internal.report.Overview;
import io.perfscenario.internal.report.Row;
import io.perfscenario.internal.report.html.Page;
import io.perfscenario.internal.report.html.ScenarioSection;
import io.perfscenario.internal.report.text.Summary;
import io.perfscenario.internal.result.Coverage;
import io.perfscenario.internal.result.ModuleIndex;
import io.perfscenario.internal.result.NotRun;
import io.perfscenario.internal.result.Result;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The scenarios of a report, from which {@code summary.md} and {@code report.html} are written. */
public final class ReportContent {
    private final String name;
    private final List<Row> rows = new ArrayList<>();
    private final IdentityHashMap<Row, Io.Consumer<OutputStream>> sections = new IdentityHashMap<>();
    private final Set<String> loosened = new LinkedHashSet<>();

    private Optional<Coverage> coverage = Optional.empty();

    /** The name says what the results are of, for the heading. */
    public ReportContent(String name) {
        this.name = name;
    }

    /** Results may share a name, as those of different modules do. */
    public void add(Result result) {
        add(Row.of(result), out -> out.write(ScenarioSection.render(result).getBytes(UTF_8)));
    }

    public void add(ModuleIndex.Failure error) {
        add(Row.of(error), out -> {});
    }

    public void add(NotRun absent) {
        add(Row.of(absent), out -> {});
    }

    public void add(Coverage ofAll) {
        coverage = Optional.of(ofAll);
    }

    void add(Row row, Io.Consumer<OutputStream> section) {
        rows.add(row);
        sections.put(row, section);
    }

    /** Adds sentences on the gate beyond the results' own. */
    public void addLoosened(List<String> sentences) {
        loosened.addAll(sentences);
    }

    public String markdown() {
        return Summary.render(suite());
    }

    public String html() {
        ByteArrayOutputStream html = new ByteArrayOutputStream();
        return Io.get(() -> {
            writeHtml(html);
            return html.toString(UTF_8);
        });
    }

    void writeHtml(OutputStream out) throws IOException {
        Page.write(
                suite(), out, row -> Objects.requireNonNull(sections.get(row)).accept(out));
    }

    private Overview suite() {
        return Overview.of(name, rows, List.copyOf(loosened), coverage);
    }
}
