package io.perfscenario.internal.report.text;

import io.perfscenario.internal.report.PlainText;
import io.perfscenario.internal.report.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Lines of cells, padded into columns. */
public final class ConsoleTable {
    private final List<List<String>> rows = new ArrayList<>();

    static List<String> lines(Table table) {
        ConsoleTable console = new ConsoleTable();
        Stream.concat(Stream.of(table.head()), table.rows().stream())
                .filter(row -> !row.isEmpty())
                .forEach(row -> console.add(row.toArray(String[]::new)));
        return console.lines();
    }

    /** The last cell of a row may be long: it does not widen its column. */
    public void add(String... cells) {
        rows.add(Arrays.stream(cells).map(PlainText::visible).toList());
    }

    public List<String> lines() {
        Map<Integer, Integer> widths = new HashMap<>();
        for (List<String> row : rows) {
            for (int i = 0; i < row.size() - 1; i++) {
                widths.merge(i, row.get(i).length(), Math::max);
            }
        }
        List<String> lines = new ArrayList<>();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder("  ");
            for (int i = 0; i < row.size(); i++) {
                line.append(String.format("%-" + (widths.getOrDefault(i, 0) + 3) + "s", row.get(i)));
            }
            lines.add(line.toString().stripTrailing());
        }
        return lines;
    }
}
