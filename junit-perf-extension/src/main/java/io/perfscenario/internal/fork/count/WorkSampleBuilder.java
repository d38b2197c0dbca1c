package io.perfscenario.internal.fork.count;

import io.perfscenario.internal.fork.count.runtime.Totals;
import io.perfscenario.internal.plan.CallPattern;
import io.perfscenario.internal.plan.CountedCalls;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.WorkKind;
import io.perfscenario.internal.profile.CallGraph;
import io.perfscenario.internal.protocol.WorkSample;
import java.net.URL;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Sums call trees into a {@link WorkSample}. */
@SuppressWarnings("EnumOrdinal") // Kinds index arrays.
final class WorkSampleBuilder {
    private static final WorkKind[] KINDS = WorkKind.values();

    /** Costs are arrays of the calls made, the work, the bytes allocated, and then the calls of each pattern. */
    private static final int TIMES = 0;

    private static final int WORK = 1;
    private static final int BYTES = 2;
    private static final int PATTERNS = 3;

    private final CountingRewriter rewriter;
    private final List<CallPattern> patterns;
    private final List<String> costKeys = new ArrayList<>(List.of("", Metric.WORK.key(), Metric.ALLOCATION.key()));
    private final double[] kinds = new double[KINDS.length];
    private final double[] total;
    private final Map<List<String>, double[]> calls = new LinkedHashMap<>();
    private final Map<String, CallGraph.Origin> origins = new HashMap<>();
    private final Map<Integer, String> names = new HashMap<>();
    private final Map<String, URL> classFiles = new HashMap<>();
    private final Set<String> coarse = new TreeSet<>();

    WorkSampleBuilder(CountingRewriter rewriter, List<CallPattern> patterns) {
        this.rewriter = rewriter;
        this.patterns = patterns;
        for (CallPattern pattern : patterns) {
            costKeys.add(Metric.calls(pattern).key());
        }
        total = new double[costKeys.size()];
        names.put(Totals.LOADING, "(class loading)");
        names.put(Totals.OTHER_THREADS, "(other threads)");
    }

    /** All of it but class loading. */
    static double work(Totals node) {
        double work = 0;
        for (Totals child : node.children.values()) {
            work += child.method == Totals.LOADING ? 0 : ownWork(child) + work(child);
        }
        return work;
    }

    /** Whether there is anything in it that may take far longer than its weight says. */
    static boolean leavesJava(Totals node) {
        return node.counts[WorkKind.WAITS.ordinal()] > 0
                || node.counts[WorkKind.SYSTEM_CALLS.ordinal()] > 0
                || node.counts[WorkKind.NATIVE_CALLS.ordinal()] > 0
                || node.children.values().stream().anyMatch(WorkSampleBuilder::leavesJava);
    }

    private static double ownWork(Totals node) {
        double work = 0;
        for (WorkKind kind : KINDS) {
            work += kind.weight() * node.counts[kind.ordinal()];
        }
        return work;
    }

    /** Takes the two halves of the counted calls. Class loading counts only as far as it recurs in both. */
    void add(List<Totals> halves) {
        halves.forEach(this::nameAll);
        Totals leastLoading = null;
        for (Totals half : halves) {
            for (Totals node : half.children.values()) {
                if (node.method != Totals.LOADING) {
                    addTo(total, walk(node, CallGraph.ROOT));
                } else if (leastLoading == null || ownWork(node) < ownWork(leastLoading)) {
                    leastLoading = node;
                }
            }
        }
        for (int i = 0; leastLoading != null && i < halves.size(); i++) {
            addTo(total, walk(leastLoading, CallGraph.ROOT));
        }
    }

    /** A call site is walked before its method, and must already have that method's origin. */
    private void nameAll(Totals caller) {
        for (Totals node : caller.children.values()) {
            nameOf(node.method);
            nameAll(node);
        }
    }

    /** Returns the node's costs, with all that is beneath it. */
    private double[] walk(Totals node, String caller) {
        double[] costs = new double[total.length];
        costs[WORK] = ownWork(node);
        costs[BYTES] = (double) node.counts[WorkKind.ALLOCATED_BYTES.ordinal()];
        for (int i = 0; i < patterns.size(); i++) {
            costs[PATTERNS + i] = (node.matched >> i & 1) * (double) node.calls;
        }
        for (int kind = 0; kind < kinds.length; kind++) {
            kinds[kind] += (double) node.counts[kind];
        }
        String name = nameOf(node.method);
        boolean isJdk = origins.getOrDefault(name, CallGraph.Origin.JDK) == CallGraph.Origin.JDK;
        // A lambda has the name of the method that it is in, and often that method as its caller.
        boolean isListed = !name.equals(caller);
        double[] inclusive = costs.clone();
        for (Totals child : node.children.values()) {
            addTo(inclusive, walk(child, isJdk ? caller : name));
        }
        if (isListed && (node.calls > 0 || inclusive[WORK] > 0)) {
            double[] sum = calls.computeIfAbsent(List.of(caller, name), any -> new double[total.length]);
            addTo(sum, isJdk ? costs : inclusive);
            sum[TIMES] += (double) node.calls;
        }
        if (costs[WORK] > 0 && rewriter.coarse().contains(node.method)) {
            coarse.add(name);
        }
        return inclusive;
    }

    private static void addTo(double[] sum, double[] more) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += more[i];
        }
    }

    /** The same in every JVM and from every compiler, which the names of lambdas and of generated classes are not. */
    private String nameOf(int number) {
        String known = names.get(number);
        if (known != null) {
            return known;
        }
        Methods.Method method = rewriter.methods().get(number);
        ClassLoader loader = method.loader();
        CallGraph.Origin origin = CallGraph.Origin.JDK;
        String owner = method.className();
        if (!method.isJdk() && loader != null) {
            URL file = classFiles.computeIfAbsent(method.owner(), name -> loader.getResource(name.concat(".class")));
            origin = file != null && file.getProtocol().equals("file")
                    ? CallGraph.Origin.PROJECT
                    : CallGraph.Origin.LIBRARY;
            owner = file == null ? method.standsFor().replace('/', '.') : owner;
        }
        String member = method.name();
        int end = member.lastIndexOf('$');
        member = member.startsWith("lambda$") && end > "lambda$".length()
                ? member.substring("lambda$".length(), end)
                : member;
        // A call site has the name of a method that may have a node too, and whose origin is the one that counts.
        String name = String.join(".", owner, member);
        origins.merge(name, origin, (old, other) -> old == CallGraph.Origin.JDK ? other : old);
        names.put(number, name);
        return name;
    }

    /** Divides by the operations that the counted calls made. {@code counters} are per operation already. */
    WorkSample build(
            CountedCalls made,
            double operations,
            Map<String, Double> counters,
            WorkSample.Fall fall,
            boolean childWorked) {
        Map<String, Double> metrics = new LinkedHashMap<>();
        for (int i = WORK; i < total.length; i++) {
            metrics.put(costKeys.get(i), total[i] / operations);
        }
        for (WorkKind kind : KINDS) {
            metrics.put(Metric.of(kind).key(), kinds[kind.ordinal()] / operations);
        }
        counters.forEach((name, value) -> metrics.put(Metric.counter(name).key(), value));
        List<CallGraph.Call> graph = new ArrayList<>();
        calls.forEach((ends, sum) -> {
            Map<String, Double> costs = new LinkedHashMap<>();
            for (int i = WORK; i < sum.length; i++) {
                if (sum[i] > 0) {
                    costs.put(costKeys.get(i), sum[i] / operations);
                }
            }
            CallGraph.Origin origin = origins.getOrDefault(ends.get(1), CallGraph.Origin.JDK);
            graph.add(new CallGraph.Call(ends.get(0), ends.get(1), origin, sum[TIMES] / operations, costs));
        });
        return new WorkSample(
                made,
                metrics,
                new CallGraph(graph, true),
                List.copyOf(coarse),
                gaps(),
                fall,
                childWorked,
                rewriter.statements().mostRepeated(operations));
    }

    private List<String> gaps() {
        List<String> gaps = new ArrayList<>();
        for (String type : new TreeSet<>(rewriter.uncounted())) {
            gaps.add(type + " cannot be given counters");
        }
        // Even an empty method has an instruction.
        if (total[WORK] == 0) {
            gaps.add("the counters saw nothing");
        }
        return gaps;
    }
}
