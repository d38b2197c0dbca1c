package io.perfscenario.internal.report;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Cells of plain text, which the console and the page both print.
 *
 * @param head empty if each row is a label and what it says
 */
public record Table(List<String> head, List<List<String>> rows) {
    /** A table without the columns in which no row has anything. */
    static Table of(List<String> head, List<List<String>> rows) {
        List<Integer> filled = IntStream.range(0, head.size())
                .filter(column -> rows.stream().anyMatch(row -> !row.get(column).isEmpty()))
                .boxed()
                .toList();
        return new Table(
                filled.stream().map(head::get).toList(),
                rows.stream().map(row -> filled.stream().map(row::get).toList()).toList());
    }
}
