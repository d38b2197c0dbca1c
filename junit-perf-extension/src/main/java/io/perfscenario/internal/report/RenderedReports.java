package io.perfscenario.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.perfscenario.internal.model.Result;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/** The text of {@code summary.md} and {@code report.html} for any results, with no folder involved. */
public record RenderedReports(String markdown, String html) {
    /**
     * Renders every result, also those that share a name, as results of different modules may.
     *
     * @param name what the results are of, for the heading
     * @param loosened sentences on the gate beyond the results' own
     */
    public static RenderedReports of(String name, List<Result> results, List<String> loosened) {
        IdentityHashMap<Row, Result> sources = new IdentityHashMap<>();
        List<Row> rows = new ArrayList<>();
        for (Result result : results) {
            Row row = Row.of(result);
            rows.add(row);
            sources.put(row, result);
        }
        Suite suite = Suite.of(name, rows, loosened);
        ByteArrayOutputStream html = new ByteArrayOutputStream();
        try {
            Page.write(
                    suite,
                    html,
                    row -> html.writeBytes(ScenarioSection.render(Objects.requireNonNull(sources.get(row)))
                            .getBytes(UTF_8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new RenderedReports(Summary.render(suite), html.toString(UTF_8));
    }
}
