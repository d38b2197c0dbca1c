package io.perfscenario.internal.profile;

import io.perfscenario.internal.model.Cause;
import io.perfscenario.internal.model.Measure;
import io.perfscenario.internal.model.Profile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Sets two profiles against each other. */
public final class Causes {
    private static final int MAX_GAINS = 3;
    private static final int MAX_PATH = 4;

    /** A method is named if it has this share of the whole rise. */
    private static final double NOTABLE = 0.05;

    /** The path goes on down as long as one callee has this share of the rise. */
    private static final double MOST = 0.6;

    private Causes() {}

    /**
     * Finds what gained.
     *
     * @param costRatio today's cost divided by the reference's, as the verdict found it. One profiled fork is too noisy
     *     to tell that, so the reference's profile is scaled to agree.
     */
    public static Cause between(
            Measure.Dimension dimension,
            Profile.Costs now,
            Optional<Profile.Costs> reference,
            Optional<Double> costRatio) {
        Optional<Profile.Costs> before = reference.map(costs -> costRatio
                .filter(ratio -> costs.total() > 0 && now.total() > 0)
                .map(ratio -> scaled(costs, now.total() / ratio / costs.total()))
                .orElse(costs));
        double oldTotal = before.map(Profile.Costs::total).orElse(0.0);
        double rise = Math.max(0, now.total() - oldTotal);
        double whole = oldTotal > 0 ? oldTotal : now.total();
        Map<String, Double> oldMethods = before.map(Profile.Costs::methods).orElse(Map.of());
        List<Cause.Gain> gains = now.methods().entrySet().stream()
                .map(method -> {
                    double gain = method.getValue() - oldMethods.getOrDefault(method.getKey(), 0.0);
                    return new Cause.Gain(method.getKey(), gain, gain / whole);
                })
                .filter(gain -> gain.perOperation() > NOTABLE * rise)
                .sorted(Comparator.comparingDouble(Cause.Gain::perOperation).reversed())
                .limit(MAX_GAINS)
                .toList();
        return new Cause(
                dimension,
                now,
                before,
                gains,
                before.map(old -> path(now, old, rise)).orElse(List.of()));
    }

    /**
     * Follows the rise down from the root to the last method outside the JDK, and returns the part of that path where it leaves the reference's ways: the
     * first calls that are mostly new, or else the path's end.
     */
    private static List<String> path(Profile.Costs now, Profile.Costs before, double rise) {
        Map<List<String>, Double> old = byPath(before);
        Map<List<String>, Double> costs = byPath(now);
        List<String> path = costs.entrySet().stream()
                .filter(node -> Stacks.isUsers(node.getKey().get(node.getKey().size() - 1)))
                .filter(node -> node.getValue() - old.getOrDefault(node.getKey(), 0.0) > MOST * rise)
                .map(Map.Entry::getKey)
                .max(Comparator.comparingInt(List::size))
                .orElse(List.of());
        int firstNew = IntStream.range(0, path.size())
                .filter(depth -> !old.containsKey(path.subList(0, depth + 1)))
                .findFirst()
                .orElse(path.size());
        int end = Math.min(path.size(), Math.max(0, firstNew - 1) + MAX_PATH);
        List<String> shown = path.subList(Math.max(0, end - MAX_PATH), end);
        return rise > 0 && path.size() > 1 ? List.copyOf(shown) : List.of();
    }

    private static Map<List<String>, Double> byPath(Profile.Costs costs) {
        Map<List<String>, Double> nodes = new LinkedHashMap<>();
        List<String> path = new ArrayList<>();
        for (Profile.Frame frame : costs.tree()) {
            path.subList(Math.min(frame.depth(), path.size()), path.size()).clear();
            path.add(frame.method());
            nodes.put(List.copyOf(path), frame.cost());
        }
        return nodes;
    }

    private static Profile.Costs scaled(Profile.Costs costs, double factor) {
        Map<String, Double> methods = new LinkedHashMap<>();
        costs.methods().forEach((method, cost) -> methods.put(method, cost * factor));
        return new Profile.Costs(
                costs.total() * factor,
                methods,
                costs.tree().stream()
                        .map(frame -> new Profile.Frame(frame.depth(), frame.method(), frame.cost() * factor))
                        .toList());
    }
}
