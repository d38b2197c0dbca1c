package io.perfscenario.internal.report;

import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.result.Difference;
import java.util.List;
import java.util.function.UnaryOperator;

/** What a scenario meets of the differences between two builds. */
public final class ReachText {
    private ReachText() {}

    /** The headline of a scenario that was not measured: it meets nothing, or only a list was asked for. */
    public static String headline(String title, List<Difference> met, String reference) {
        return met.isEmpty()
                ? title + " passed as unchanged: it meets nothing that differs from " + reference + "."
                : Headlines.notCompared(title, "it would be measured, and perf.unchanged=list measures nothing");
    }

    public static String measuring(ScenarioName name, List<Difference> met) {
        return name.title() + " is measured, because it meets " + some(met, 1);
    }

    /** The first few differences, without their packages. */
    public static String some(List<Difference> met, int most) {
        return Phrases.some(phrases(met, Figures::method), most);
    }

    public static List<String> all(List<Difference> met) {
        return phrases(met, name -> name);
    }

    /** All that differs in a dependency is one change. */
    private static List<String> phrases(List<Difference> met, UnaryOperator<String> method) {
        return met.stream()
                .map(difference -> difference
                        .library()
                        .map(library -> "a changed library (" + library + ")")
                        .orElseGet(() -> phrase(difference, method) + keys(difference)))
                .distinct()
                .toList();
    }

    private static String keys(Difference difference) {
        List<String> keys = difference.keys().orElse(List.of());
        return keys.isEmpty() ? "" : ", in " + Phrases.some(keys);
    }

    private static String phrase(Difference difference, UnaryOperator<String> method) {
        String name = difference.name();
        String place = difference
                .file()
                .map(file ->
                        " (" + file + difference.line().map(line -> ":" + line).orElse("") + ")")
                .orElse("");
        return switch (difference.kind()) {
            case METHOD -> "changed code in " + method.apply(name) + place;
            case CLASS -> "the changed class " + name + place;
            case MEMBERS -> "changed members of " + name + place + " by reflection or scanning";
            case RESOURCE -> "the changed resource " + name;
            case FOLDER -> "a change in what the class path has under " + name;
            case PACKAGE -> "the changed version of the package " + name;
            case FILE -> "a change in the work tree at " + name;
            case ADDED ->
                name.endsWith("/")
                        ? "added classes under " + name
                        : "added code in " + name + place + " by reflection or scanning";
            case CHILD_PROCESS -> "a child process that cannot be watched, started by " + method.apply(name) + place;
            case NATIVE_CODE -> "native code that cannot be watched, loaded by " + method.apply(name) + place;
            case CLASS_LOADER -> "the changed class " + name + " in another class loader or an agent";
            case OTHER_JDK -> "a JDK that cannot be watched, in the variant " + name;
            case UNWATCHED -> "an error in the search for changes (" + name + ")";
        };
    }
}
