package io.perfscenario.internal.report.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.perfscenario.internal.os.Io;
import io.perfscenario.internal.report.Overview;
import io.perfscenario.internal.report.Row;
import io.perfscenario.internal.report.html.Page;
import io.perfscenario.internal.report.html.ScenarioSection;
import io.perfscenario.internal.report.text.Summary;
import io.perfscenario.internal.result.Json;
import io.perfscenario.internal.result.ModuleIndex;
import io.perfscenario.internal.result.NotRun;
import io.perfscenario.internal.result.Result;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** The scenarios of a report, from which {@code summary.md} and {@code report.html} are written. */
public final class ReportContent {
    private final String name;
    private final List<Row> rows = new ArrayList<>();
    private final IdentityHashMap<Row, Supplier<Result>> results = new IdentityHashMap<>();
    private final Set<String> loosened = new LinkedHashSet<>();

    /** The name says what the results are of, for the heading. */
    public ReportContent(String name) {
        this.name = name;
    }

    /** Results may share a name, as those of different modules do. */
    public void add(Result result) {
        add(() -> result);
    }

    /** The file is read again for its section, so that a test JVM need not hold every result of a large suite. */
    void addFile(Path result) {
        add(() -> Json.read(result, Result.class));
    }

    private void add(Supplier<Result> result) {
        Row row = Row.of(result.get());
        rows.add(row);
        results.put(row, result);
    }

    public void add(ModuleIndex.Failure error) {
        rows.add(Row.of(error));
    }

    public void add(NotRun absent) {
        rows.add(Row.of(absent));
    }

    /** Adds sentences on the gate beyond the results' own. */
    public void addLoosened(List<String> sentences) {
        loosened.addAll(sentences);
    }

    public String markdown() {
        return Summary.render(overview());
    }

    public String html() {
        ByteArrayOutputStream html = new ByteArrayOutputStream();
        return Io.get(() -> {
            writeHtml(html);
            return html.toString(UTF_8);
        });
    }

    void writeHtml(OutputStream out) throws IOException {
        Page.write(overview(), out, row -> {
            Supplier<Result> result = results.get(row);
            if (result != null) {
                out.write(ScenarioSection.render(result.get()).getBytes(UTF_8));
            }
        });
    }

    private Overview overview() {
        return Overview.of(name, rows, List.copyOf(loosened));
    }
}
