package io.perfscenario.internal.report;

import io.perfscenario.internal.result.Coverage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Says how much of a change the scenarios ran, in a few lines however large the change is. */
public record CoverageText(Coverage coverage) {
    private static final int MAX_CLASSES = 15;
    private static final int MAX_METHODS = 6;

    public String sentence() {
        int changed = coverage.ran().size() + coverage.missed().size();
        if (changed == 0) {
            return coverage.unseenFiles().isEmpty()
                    ? "The change edits no method of the project's main code."
                    : "The change edits no method that the scenarios could run.";
        }
        return "The scenarios ran "
                + (coverage.missed().isEmpty() || coverage.unwatched().isEmpty() ? "" : "at least ")
                + Figures.number(coverage.ran().size()) + " of " + Figures.count(changed, "changed method") + ".";
    }

    /** A scenario that was not watched may have run any of them. */
    public List<Coverage.Method> unrun() {
        return coverage.unwatched().isEmpty() ? coverage.missed() : List.of();
    }

    public boolean hasGaps() {
        return !unrun().isEmpty() || !coverage.unseenFiles().isEmpty();
    }

    public String remedy() {
        return hasGaps()
                ? "This check says nothing of the code below. If its speed matters, add a scenario that runs it."
                : "";
    }

    /** A line for each class with methods that none ran, and for each file that none could run. */
    public List<String> gaps() {
        Map<String, List<String>> byClass = new TreeMap<>();
        for (Coverage.Method method : unrun()) {
            int dot = method.name().lastIndexOf('.');
            byClass.computeIfAbsent(method.name().substring(0, dot), type -> new ArrayList<>())
                    .add(method.name().substring(dot + 1)
                            + (method.line() == 0 ? "" : " (line " + method.line() + ")"));
        }
        List<String> lines = new ArrayList<>();
        byClass.forEach((type, methods) -> lines.add(type + ": " + String.join(", ", first(methods, MAX_METHODS))));
        coverage.unseenFiles().forEach(file -> lines.add(file + ": on no scenario's class path"));
        return first(lines, MAX_CLASSES);
    }

    private static List<String> first(List<String> all, int most) {
        return all.size() <= most
                ? all
                : Stream.concat(
                                all.stream().limit(most),
                                Stream.of("and " + Figures.number(all.size() - most) + " more"))
                        .toList();
    }

    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (!coverage.missed().isEmpty() && !coverage.unwatched().isEmpty()) {
            notes.add("These were not watched, and may have run the rest: " + Phrases.some(coverage.unwatched()) + ".");
        }
        if (!coverage.withoutMainCode().isEmpty()) {
            notes.add("Scenarios that run none of the project's main code: " + Phrases.some(coverage.withoutMainCode())
                    + ".");
        }
        return notes;
    }

    /** All of it, for a console. */
    public List<String> lines() {
        return Stream.of(
                        Stream.of((sentence() + " " + remedy()).strip()),
                        gaps().stream().map("  "::concat),
                        notes().stream())
                .flatMap(part -> part)
                .toList();
    }
}
