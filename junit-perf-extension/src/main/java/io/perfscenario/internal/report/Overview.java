package io.perfscenario.internal.report;

import io.perfscenario.internal.result.Coverage;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What one report covers.
 *
 * @param rows worst first
 * @param loosened every sentence on a weakened gate, once
 * @param sharedTitles titles that more than one scenario has
 */
public record Overview(
        String name, List<Row> rows, List<String> loosened, Set<String> sharedTitles, Optional<CoverageText> coverage) {
    record Count(RowStatus status, int count) {
        String label() {
            return status.label.toLowerCase(Locale.ROOT) + (status == RowStatus.ERROR && count != 1 ? "s" : "");
        }
    }

    public static Overview of(String name, Collection<Row> rows, List<String> ofModule, Optional<Coverage> coverage) {
        List<Row> sorted = rows.stream().sorted(Row.WORST_FIRST).toList();
        Set<String> loosened = new LinkedHashSet<>(ofModule);
        Set<String> titles = new HashSet<>();
        Set<String> shared = new HashSet<>();
        for (Row row : sorted) {
            row.loosened().forEach(text -> loosened.add(text.contains(row.title()) ? text : row.title() + ": " + text));
            if (!titles.add(row.title())) {
                shared.add(row.title());
            }
        }
        return new Overview(name, sorted, List.copyOf(loosened), shared, coverage.map(CoverageText::new));
    }

    /** The row's short name, or its full one where that is needed to tell it from another. */
    public String titleOf(Row row) {
        return sharedTitles.contains(row.title()) ? row.scenario() : row.title();
    }

    /** How many rows come before the unchanged ones. */
    public int changed() {
        return (int)
                rows.stream().filter(row -> row.status() != RowStatus.UNCHANGED).count();
    }

    public RowStatus worst() {
        if (ranNone()) {
            return RowStatus.NOT_RUN;
        }
        RowStatus first = rows.get(0).status();
        return first.isPass() ? RowStatus.PASSED : first;
    }

    private boolean ranNone() {
        return rows.stream().noneMatch(row -> row.status().ran());
    }

    /** How many ended each way, without zeros. A recorded baseline was compared with nothing. */
    List<Count> counts() {
        return counts(rows);
    }

    private static List<Count> counts(List<Row> rows) {
        Map<RowStatus, Integer> counts = new EnumMap<>(RowStatus.class);
        for (Row row : rows) {
            counts.merge(row.status() == RowStatus.RECORDED ? RowStatus.NOT_COMPARED : row.status(), 1, Integer::sum);
        }
        return counts.entrySet().stream()
                .map(count -> new Count(count.getKey(), count.getValue()))
                .toList();
    }

    public static String countsText(List<Row> rows) {
        return counts(rows).stream()
                .map(count -> count.count() + " " + count.label())
                .collect(Collectors.joining(", "));
    }

    /** The worst outcome, in a few words. */
    public String headline() {
        if (ranNone()) {
            return "No scenario ran";
        }
        List<Count> found = counts();
        Count worst = found.get(0);
        String subject = (found.size() == 1 || worst.status().isPass() ? "" : Figures.number(worst.count()) + " of ")
                + Figures.count(rows.size(), "scenario");
        return switch (worst.status()) {
            case ERROR ->
                subject + " ended in an error"
                        + found.stream()
                                .filter(count -> count.status() == RowStatus.REGRESSED)
                                .map(count -> ", and " + Figures.number(count.count()) + " regressed")
                                .collect(Collectors.joining());
            case IMPROVED, PASSED, UNCHANGED ->
                subject + " passed" + (loosened.isEmpty() ? "" : ", with a loosened gate")
                        + (coverage.filter(CoverageText::hasGaps).isPresent()
                                ? ", but some changed code was not run"
                                : "");
            default -> subject + " " + worst.label();
        };
    }

    /** What every scenario that was compared was compared with, if that is one thing. */
    public Optional<String> against() {
        List<String> all = rows.stream()
                .flatMap(row -> row.against().stream())
                .distinct()
                .limit(2)
                .toList();
        return all.size() == 1 ? Optional.of(all.get(0)) : Optional.empty();
    }
}
