package io.perfscenario.internal.profile;

import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.WorkKind;
import io.perfscenario.internal.profile.CallGraph.Call;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds where one call graph costs more than another, whether they were counted or profiled. */
public final class Causes {
    /** The way down ends where the rise splits into parts that are all smaller than this. */
    private static final double MAIN_SHARE = 0.3;

    private static final double NOTABLE_SHARE = 0.1;
    private static final double MORE_OFTEN = 1.01;
    private static final int MAX_METHODS = 3;

    private final Metric metric;
    private final CallGraph now;
    private final CallGraph before;
    private final Map<List<String>, Call> oldCalls;
    private final Map<String, Double> inclusiveNow;
    private final Map<String, Double> inclusiveBefore;
    private final Set<String> project;
    private final double rise;

    /** One count, with its totals by {@link Metric#key()}. */
    public record Side(Map<String, Double> totals, CallGraph graph) {
        double get(WorkKind kind) {
            return totals.getOrDefault(Metric.of(kind).key(), 0.0);
        }
    }

    private Causes(Metric metric, CallGraph now, CallGraph before, double rise) {
        this.metric = metric;
        this.now = now;
        this.before = before;
        this.rise = rise;
        oldCalls = before.byEnds();
        inclusiveNow = inclusive(now);
        inclusiveBefore = inclusive(before);
        project = now.projectMethods();
    }

    /** Compares two counts. Empty if there is no more than before. */
    public static Optional<CountedCause> between(Metric metric, Side now, Optional<Side> before) {
        Side other = before.orElse(new Side(Map.of(), new CallGraph(List.of(), true)));
        double rise = total(now.graph(), metric) - total(other.graph(), metric);
        if (rise <= 0) {
            return Optional.empty();
        }
        return Optional.of(new Causes(metric, now.graph(), other.graph(), rise)
                .find(before.isPresent(), metric.equals(Metric.WORK) ? kinds(now, other) : List.of()));
    }

    /**
     * Compares two profiles.
     *
     * @param costRatio today's cost divided by the reference's, as the verdict found it. One profiled fork is too noisy
     *     to tell that, so the reference's profile is scaled to agree.
     */
    public static Cause between(
            Metric.Unit unit, Profile.Costs now, Optional<Profile.Costs> reference, Optional<Double> costRatio) {
        Profile.Costs old = reference.orElse(Profile.Costs.of(Map.of(), 0));
        if (costRatio.isPresent() && old.total() > 0 && now.total() > 0) {
            old = old.scaledTo(now.total() / costRatio.get());
        }
        double whole = old.total() > 0 ? old.total() : now.total();
        Metric metric = Cause.metricOf(unit);
        Causes causes = new Causes(metric, now.graph(metric), old.graph(metric), now.total() - old.total());
        // A profile's tree lacks deep and small branches, so the methods' own costs cannot come from its graph.
        List<Cause.Gain> gains = causes.methods(now.methods(), old.methods()).stream()
                .map(cost -> new Cause.Gain(cost.method(), cost.rise(), cost.rise() / whole))
                .toList();
        List<String> under = causes.way().stream().map(Call::callee).toList();
        return new Cause(unit, now, reference.isPresent() ? Optional.of(old) : reference, gains, under);
    }

    private static List<CountedCause.Kind> kinds(Side now, Side before) {
        ToDoubleFunction<WorkKind> rise = kind -> kind.weight() * Math.max(0, now.get(kind) - before.get(kind));
        double all = Stream.of(WorkKind.values()).mapToDouble(rise).sum();
        return Stream.of(WorkKind.values())
                .filter(kind -> rise.applyAsDouble(kind) > NOTABLE_SHARE * all)
                .sorted(Comparator.comparingDouble(rise).reversed())
                .map(kind -> new CountedCause.Kind(Metric.of(kind), now.get(kind), before.get(kind)))
                .toList();
    }

    private CountedCause find(boolean compared, List<CountedCause.Kind> kinds) {
        List<Call> way = way();
        // Under a limit on calls, the way ends in the method that is limited, and its caller is to blame.
        Optional<String> own = way.stream()
                .map(metric.pattern().isPresent() ? Call::caller : Call::callee)
                .filter(project::contains)
                .reduce((outer, inner) -> inner);
        List<Call> more = way.stream()
                .filter(call -> !call.caller().equals(CallGraph.ROOT))
                .filter(call -> call.times() > MORE_OFTEN * timesBefore(call).orElse(0.0))
                .toList();
        List<CountedCause.Calls> calls = Stream.concat(
                        more.stream().filter(call -> own.equals(Optional.of(call.caller()))),
                        more.stream().limit(1))
                .distinct()
                .map(call -> new CountedCause.Calls(call.caller(), call.callee(), call.times(), timesBefore(call)))
                .toList();
        return new CountedCause(
                metric,
                compared,
                calls,
                own.map(method -> cost(method, inclusiveNow, inclusiveBefore)),
                methods(own(now), own(before)),
                kinds,
                way.stream().map(Call::callee).toList(),
                Optional.empty(),
                Optional.empty());
    }

    /** Follows the largest rise from the root. */
    private List<Call> way() {
        Map<String, List<Call>> byCaller = now.calls().stream().collect(Collectors.groupingBy(Call::caller));
        List<Call> way = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (String at = CallGraph.ROOT; rise > 0 && seen.add(at); ) {
            Optional<Call> next = byCaller.getOrDefault(at, List.of()).stream()
                    .filter(call -> !seen.contains(call.callee()))
                    .max(Comparator.comparingDouble(this::riseOf))
                    .filter(call -> riseOf(call) >= MAIN_SHARE * rise);
            next.ifPresent(way::add);
            at = next.map(Call::callee).orElse(at);
        }
        return way;
    }

    /** A call that only has a new caller, as after a rename, adds nothing to its callee. */
    private double riseOf(Call call) {
        Call old = oldCalls.get(call.ends());
        return Math.min(
                call.cost(metric) - (old == null ? 0 : old.cost(metric)),
                inclusiveNow.getOrDefault(call.callee(), 0.0) - inclusiveBefore.getOrDefault(call.callee(), 0.0));
    }

    private Optional<Double> timesBefore(Call call) {
        return Optional.ofNullable(oldCalls.get(call.ends())).map(Call::times).or(() -> zeroIfKnown(call.caller()));
    }

    private Optional<Double> zeroIfKnown(String method) {
        return before.complete() || project.contains(method) ? Optional.of(0.0) : Optional.empty();
    }

    private List<CountedCause.Cost> methods(Map<String, Double> ownNow, Map<String, Double> ownBefore) {
        return ownNow.keySet().stream()
                .map(method -> cost(method, ownNow, ownBefore))
                .filter(cost -> cost.rise() > 0 && cost.rise() >= NOTABLE_SHARE * rise)
                .sorted(Comparator.comparingDouble(CountedCause.Cost::rise)
                        .reversed()
                        .thenComparing(CountedCause.Cost::method))
                .limit(MAX_METHODS)
                .toList();
    }

    private CountedCause.Cost cost(String method, Map<String, Double> today, Map<String, Double> then) {
        return new CountedCause.Cost(
                method,
                today.getOrDefault(method, 0.0),
                Optional.ofNullable(then.get(method)).or(() -> zeroIfKnown(method)));
    }

    private Map<String, Double> inclusive(CallGraph graph) {
        return graph.calls().stream()
                .collect(Collectors.groupingBy(Call::callee, Collectors.summingDouble(call -> call.cost(metric))));
    }

    /** The own cost of each method outside the JDK: what goes in, less what goes on to other such methods. */
    private Map<String, Double> own(CallGraph graph) {
        Map<String, Double> own = new HashMap<>();
        for (Call call : graph.calls()) {
            if (call.origin() != CallGraph.Origin.JDK) {
                own.merge(call.callee(), call.cost(metric), Double::sum);
                own.merge(call.caller(), -call.cost(metric), Double::sum);
            }
        }
        own.remove(CallGraph.ROOT);
        own.replaceAll((method, cost) -> Math.max(0, cost));
        return own;
    }

    private static double total(CallGraph graph, Metric metric) {
        return graph.calls().stream()
                .filter(call -> call.caller().equals(CallGraph.ROOT))
                .mapToDouble(call -> call.cost(metric))
                .sum();
    }
}
