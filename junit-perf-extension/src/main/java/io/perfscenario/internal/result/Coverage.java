package io.perfscenario.internal.result;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How much of a change to main code the scenarios ran. It decides nothing. Files are relative to the work tree's top.
 *
 * @param missed the changed methods that no scenario was seen to run
 * @param unseenFiles changed main sources of modules that are on no scenario's class path
 * @param unwatched the titles of scenarios that were measured without a look at what they run
 * @param withoutMainCode the titles of those that run no main code at all
 */
public record Coverage(
        List<Method> ran,
        List<Method> missed,
        List<String> unseenFiles,
        List<String> unwatched,
        List<String> withoutMainCode) {
    public static final String FILE = "coverage.json";

    /** {@code line} is the first that the change touched, or 0 if the class file has no lines. */
    public record Method(String name, String file, int line) {}

    /** What the scenarios of both ran together, whether they are of one module, or of several modules or shards. */
    public Coverage plus(Coverage other) {
        List<Method> all = union(ran, other.ran);
        Set<Method> known = Set.copyOf(all);
        return new Coverage(
                all,
                union(missed, other.missed).stream()
                        .filter(method -> !known.contains(method))
                        .toList(),
                unseenFiles.stream()
                        .filter(Set.copyOf(other.unseenFiles)::contains)
                        .toList(),
                union(unwatched, other.unwatched),
                union(withoutMainCode, other.withoutMainCode));
    }

    private static <T> List<T> union(List<T> some, List<T> others) {
        return Stream.concat(some.stream(), others.stream()).distinct().toList();
    }
}
