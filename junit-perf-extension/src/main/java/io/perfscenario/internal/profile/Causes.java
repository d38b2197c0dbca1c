package io.perfscenario.internal.profile;

import io.perfscenario.internal.plan.Metric;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Compares two profiles. */
public final class Causes {
    private static final int MAX_GAINS = 3;
    private static final int MAX_PATH = 4;

    /** A method is named if it has this share of the whole rise. */
    private static final double NOTABLE = 0.05;

    /** The path goes on down as long as one callee has this share of the rise. */
    private static final double MOST = 0.6;

    private Causes() {}

    /**
     * Finds the methods whose cost rose.
     *
     * @param costRatio today's cost divided by the reference's, as the verdict found it. One profiled fork is too noisy
     *     to tell that, so the reference's profile is scaled to agree.
     */
    public static Cause between(
            Metric.Unit unit, Profile.Costs now, Optional<Profile.Costs> reference, Optional<Double> costRatio) {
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
                unit,
                now,
                before,
                gains,
                before.map(old -> path(now, old, rise)).orElse(List.of()));
    }

    /**
     * Follows the rise from the root down to the last method outside the JDK. Returns the first calls on that path
     * that the reference does not make, or else the path's end.
     */
    private static List<String> path(Profile.Costs now, Profile.Costs before, double rise) {
        List<String> path = new ArrayList<>();
        int known = 0;
        StackTree node = StackTree.of(now);
        StackTree old = StackTree.of(before);
        for (Optional<String> next = risen(node, old, rise); next.isPresent(); next = risen(node, old, rise)) {
            path.add(next.get());
            known += old.callees().containsKey(next.get()) ? 1 : 0;
            node = node.callee(next.get());
            old = old.callee(next.get());
        }
        while (!path.isEmpty() && !Stacks.isUsers(path.get(path.size() - 1))) {
            path.remove(path.size() - 1);
        }
        int end = Math.min(path.size(), Math.max(0, known - 1) + MAX_PATH);
        List<String> shown = path.subList(Math.max(0, end - MAX_PATH), end);
        return rise > 0 && path.size() > 1 ? List.copyOf(shown) : List.of();
    }

    private static Optional<String> risen(StackTree now, StackTree before, double rise) {
        return now.callees().keySet().stream()
                .filter(method ->
                        now.callee(method).cost() - before.callee(method).cost() > MOST * rise)
                .findFirst();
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
