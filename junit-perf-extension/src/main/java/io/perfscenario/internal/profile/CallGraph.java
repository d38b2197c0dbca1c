package io.perfscenario.internal.profile;

import io.perfscenario.internal.plan.Metric;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Who calls whom in one operation, as counted or profiled. The JDK's methods are never callers: what they call back is listed under
 * the method that called them. Methods are named {@code package.Class.method}.
 *
 * @param complete whether the cheapest calls within libraries are listed too
 */
public record CallGraph(List<Call> calls, boolean complete) {
    /** The caller of the scenario, and of what other threads run. */
    public static final String ROOT = "";

    private static final int MAX_STORED_OF_PROJECT = 1000;
    private static final int MAX_STORED_OF_LIBRARIES = 100;

    /** Whose code a method is. The project's is what was loaded from a folder. */
    public enum Origin {
        PROJECT,
        LIBRARY,
        JDK
    }

    /**
     * All calls of one method by another.
     *
     * @param origin the callee's
     * @param times how many. Recursive calls are part of the outermost
     * @param costs by {@link Metric#key()}, with all that is beneath. Zero is left out
     */
    public record Call(String caller, String callee, Origin origin, double times, Map<String, Double> costs) {
        double cost(Metric metric) {
            return costs.getOrDefault(metric.key(), 0.0);
        }

        List<String> ends() {
            return List.of(caller, callee);
        }
    }

    Set<String> projectMethods() {
        return calls.stream()
                .filter(call -> call.origin() == Origin.PROJECT)
                .map(Call::callee)
                .collect(Collectors.toSet());
    }

    /** Small enough to commit, and in an order that keeps its diffs short. */
    public CallGraph forBaseline() {
        Set<String> own = projectMethods();
        Map<Boolean, List<Call>> byCaller = calls.stream()
                .sorted(Comparator.comparingDouble((Call call) -> -call.cost(Metric.WORK))
                        .thenComparing(Call::caller)
                        .thenComparing(Call::callee))
                .collect(Collectors.partitioningBy(call -> call.caller().equals(ROOT) || own.contains(call.caller())));
        List<Call> kept = byCaller.entrySet().stream()
                .flatMap(group -> group.getValue().stream()
                        .limit(group.getKey() ? MAX_STORED_OF_PROJECT : MAX_STORED_OF_LIBRARIES))
                .sorted(Comparator.comparing(Call::caller).thenComparing(Call::callee))
                .toList();
        return new CallGraph(kept, kept.size() == calls.size());
    }

    /** How much of a rise lies inside the JDK, in methods that are called just as often as before. */
    public double riseWithinJdk(CallGraph before, Metric metric) {
        Map<List<String>, Call> old = before.byEnds();
        return calls.stream()
                .filter(call -> call.origin() == Origin.JDK)
                .mapToDouble(call -> {
                    Call same = old.get(call.ends());
                    return same != null && Math.abs(call.times() - same.times()) <= same.times() / 100
                            ? Math.max(0, call.cost(metric) - same.cost(metric))
                            : 0;
                })
                .sum();
    }

    Map<List<String>, Call> byEnds() {
        return calls.stream().collect(Collectors.toMap(Call::ends, call -> call, (first, second) -> first));
    }
}
