package io.perfscenario.internal.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lines of cells, padded into columns. */
public final class ConsoleTable {
    private final List<List<String>> rows = new ArrayList<>();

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
        return rows.stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(i -> row.get(i)
                                + " "
                                        .repeat(Math.max(
                                                0,
                                                widths.getOrDefault(i, 0)
                                                        - row.get(i).length())))
                        .collect(Collectors.joining("   ", "  ", ""))
                        .stripTrailing())
                .toList();
    }
}
