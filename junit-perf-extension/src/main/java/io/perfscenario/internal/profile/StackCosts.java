package io.perfscenario.internal.profile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Sums sampled costs by call path and by method. */
final class StackCosts {
    private static final double SMALLEST_BRANCH = 0.005;
    private static final int MAX_FRAMES = 150;
    private static final int MAX_DEPTH = 60;
    private static final int MAX_METHODS = 40;

    private final StackTree root = new StackTree();
    private final Map<String, Double> methods = new HashMap<>();

    /** Adds a cost to a stack, outermost frame first. The innermost method outside the JDK owns it. */
    void add(List<String> stack, double cost) {
        root.add(stack.subList(0, Math.min(stack.size(), MAX_DEPTH)), cost);
        String owner = stack.stream()
                .filter(Stacks::isUsers)
                .reduce((outer, inner) -> inner)
                .orElse(stack.get(0));
        methods.merge(owner, cost, Double::sum);
    }

    /** The costs, scaled so that they add up to the total, and cut down to a size that fits in a baseline. */
    Profile.Costs summary(double total) {
        double scale = root.cost() > 0 ? total / root.cost() : 0;
        Map<String, Double> costliest = new LinkedHashMap<>();
        methods.entrySet().stream()
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .limit(scale > 0 ? MAX_METHODS : 0)
                .forEach(method -> costliest.put(method.getKey(), method.getValue() * scale));
        List<Profile.Frame> frames = new ArrayList<>();
        double share = SMALLEST_BRANCH;
        do {
            frames.clear();
            flatten(root, 0, share * root.cost(), scale, frames);
            share *= 1.3;
        } while (frames.size() > MAX_FRAMES);
        return new Profile.Costs(total, costliest, frames);
    }

    private static void flatten(StackTree node, int depth, double smallest, double scale, List<Profile.Frame> frames) {
        node.callees().forEach((method, callee) -> {
            if (callee.cost() >= smallest && scale > 0) {
                frames.add(new Profile.Frame(depth, method, callee.cost() * scale));
                flatten(callee, depth + 1, smallest, scale, frames);
            }
        });
    }
}
