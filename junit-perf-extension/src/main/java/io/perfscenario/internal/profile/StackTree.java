package io.perfscenario.internal.profile;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Costs by call path. Each node has all the cost beneath it. */
public final class StackTree {
    private final Map<String, StackTree> callees = new TreeMap<>();
    private double cost;

    /** The tree that a profile holds in depth-first order. */
    public static StackTree of(Profile.Costs costs) {
        StackTree root = new StackTree();
        List<StackTree> path = new ArrayList<>(List.of(root));
        for (Profile.Frame frame : costs.tree()) {
            path.subList(Math.min(Math.max(0, frame.depth()) + 1, path.size()), path.size())
                    .clear();
            StackTree node =
                    path.get(path.size() - 1).callees.computeIfAbsent(frame.method(), method -> new StackTree());
            node.cost += frame.cost();
            path.add(node);
        }
        root.cost = Math.max(
                costs.total(),
                root.callees.values().stream().mapToDouble(StackTree::cost).sum());
        return root;
    }

    public double cost() {
        return cost;
    }

    /** By method, in alphabetical order. */
    public Map<String, StackTree> callees() {
        return Collections.unmodifiableMap(callees);
    }

    /** An empty tree if the method is not called from here. */
    public StackTree callee(String method) {
        return callees.getOrDefault(method, new StackTree());
    }

    /** Adds a cost to a stack, outermost frame first. */
    void add(List<String> stack, double added) {
        cost += added;
        if (!stack.isEmpty()) {
            callees.computeIfAbsent(stack.get(0), method -> new StackTree()).add(stack.subList(1, stack.size()), added);
        }
    }
}
