package io.perfscenario.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.perfscenario.internal.model.ModuleIndex;
import io.perfscenario.internal.model.Result;
import io.perfscenario.internal.model.ScenarioName;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/** The text of {@code summary.md} and {@code report.html} for any results, with no folder involved. */
public record RenderedReports(String markdown, String html) {
    /**
     * Renders every result, also those that share a name, as results of different modules may.
     *
     * @param name what the results are of, for the heading
     * @param loosened sentences on the gate beyond the results' own
     */
    public static RenderedReports of(String name, List<Result> results, List<String> loosened) {
        return of(name, results, List.of(), loosened);
    }

    /** The same, with scenarios that ended in an error. */
    public static RenderedReports of(
            String name, List<Result> results, List<ModuleIndex.Failure> errors, List<String> loosened) {
        IdentityHashMap<Row, Result> sources = new IdentityHashMap<>();
        List<Row> rows = new ArrayList<>();
        for (Result result : results) {
            Row row = Row.of(result);
            rows.add(row);
            sources.put(row, result);
        }
        errors.forEach(
                error -> rows.add(Row.error(new ScenarioName(error.scenario(), error.title(), "", ""), error.kind())));
        Suite suite = Suite.of(name, rows, loosened);
        ByteArrayOutputStream html = new ByteArrayOutputStream();
        try {
            Page.write(
                    suite,
                    html,
                    row -> Optional.ofNullable(sources.get(row))
                            .ifPresent(result -> html.writeBytes(
                                    ScenarioSection.render(result).getBytes(UTF_8))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new RenderedReports(Summary.render(suite), html.toString(UTF_8));
    }
}
