package io.perfscenario.internal.profile;

import io.perfscenario.internal.plan.Metric;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Where one operation's cost goes.
 *
 * @param time nanoseconds, computing or waiting
 * @param allocation bytes
 */
public record Profile(Costs time, Costs allocation) {
    private static final double SMALLEST_BRANCH = 0.005;
    private static final int MAX_FRAMES = 150;
    private static final int MAX_DEPTH = 60;
    private static final int MAX_METHODS = 40;

    /**
     * One kind of cost, per operation. Methods are named {@code package.Class.method}.
     *
     * @param methods the costliest methods, each with its own cost and that of the JDK code that it calls
     * @param tree the call tree in depth-first order, without its smallest branches; roots have depth 0
     */
    public record Costs(double total, Map<String, Double> methods, List<Frame> tree) {
        /**
         * Sums sampled stacks, whose frames are outermost first. The costs are scaled so that they add up to the total,
         * and cut down to a size that fits in a baseline.
         */
        static Costs of(Map<List<String>, Double> stacks, double total) {
            Map<List<String>, Double> paths = new HashMap<>();
            Map<String, Double> own = new HashMap<>();
            double sum = stacks.values().stream().reduce(0.0, Double::sum);
            stacks.forEach((stack, weight) -> {
                double cost = total * weight / sum;
                if (cost > 0) {
                    for (int depth = 1; depth <= Math.min(stack.size(), MAX_DEPTH); depth++) {
                        paths.merge(stack.subList(0, depth), cost, Double::sum);
                    }
                    String owner = stack.stream().filter(Stacks::isUsers).reduce(stack.get(0), (outer, inner) -> inner);
                    own.merge(owner, cost, Double::sum);
                }
            });
            Map<String, Double> costliest = new LinkedHashMap<>();
            own.entrySet().stream()
                    .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                    .limit(MAX_METHODS)
                    .forEach(method -> costliest.put(method.getKey(), method.getValue()));
            // A caller costs no less than its callee, so the cut leaves no callee without its caller.
            List<Frame> tree = paths.entrySet().stream()
                    .filter(path -> path.getValue() >= SMALLEST_BRANCH * total)
                    .sorted(Comparator.comparing(path -> path.getKey().size()))
                    .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                    .limit(MAX_FRAMES)
                    .sorted(Comparator.comparing(path -> String.join("\n", path.getKey())))
                    .map(path -> Frame.at(path.getKey(), path.getValue()))
                    .toList();
            return new Costs(total, costliest, tree);
        }

        /** The cost beneath each call path of the tree, callers first. The empty path has the total. */
        public Map<List<String>, Double> paths() {
            Map<List<String>, Double> paths = new LinkedHashMap<>(Map.of(List.of(), total));
            List<String> path = List.of();
            for (Frame frame : tree) {
                int depth = Math.max(0, Math.min(frame.depth(), MAX_DEPTH));
                path = Stream.concat(path.stream().limit(depth), Stream.of(frame.method()))
                        .toList();
                paths.merge(path, frame.cost(), Double::sum);
            }
            return paths;
        }

        /** The tree as a call graph, without the JDK's methods and recursive calls. Samples do not tell how often. */
        CallGraph graph(Metric metric) {
            Map<List<String>, Double> costs = new LinkedHashMap<>();
            paths().forEach((path, cost) -> {
                List<String> way = Stream.concat(
                                Stream.of(CallGraph.ROOT), path.stream().filter(Stacks::isUsers))
                        .distinct()
                        .toList();
                if (way.size() > 1 && path.indexOf(way.get(way.size() - 1)) == path.size() - 1) {
                    costs.merge(way.subList(way.size() - 2, way.size()), cost, Double::sum);
                }
            });
            List<CallGraph.Call> calls = new ArrayList<>();
            costs.forEach((ends, cost) -> calls.add(new CallGraph.Call(
                    ends.get(0), ends.get(1), CallGraph.Origin.LIBRARY, 0, Map.of(metric.key(), cost))));
            return new CallGraph(calls, false);
        }

        Costs scaledTo(double newTotal) {
            double factor = newTotal / total;
            Map<String, Double> scaled = new LinkedHashMap<>(methods);
            scaled.replaceAll((method, cost) -> cost * factor);
            return new Costs(
                    newTotal,
                    scaled,
                    tree.stream()
                            .map(frame -> new Frame(frame.depth(), frame.method(), frame.cost() * factor))
                            .toList());
        }
    }

    /** A method at one place in the call tree, with all the cost beneath it. */
    public record Frame(int depth, String method, double cost) {
        static Frame at(List<String> path, double cost) {
            return new Frame(path.size() - 1, path.get(path.size() - 1), cost);
        }
    }
}
