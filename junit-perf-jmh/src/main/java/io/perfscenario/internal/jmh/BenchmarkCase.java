package io.perfscenario.internal.jmh;

import io.perfscenario.PerfScenario;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.RunSizes;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.platform.LimitReader;
import io.perfscenario.jmh.JmhScenarios;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;

/**
 * What one test measures: a benchmark with one value for each parameter.
 *
 * @param member the method that is judged; the other members of its group only run beside it
 */
record BenchmarkCase(JmhBenchmark benchmark, Method member, Map<String, String> parameters, boolean singleShot) {
    private static final int MAX_THREADS = 1024;

    /** As in JMH's {@code Threads}, after 1.37. */
    private static final int HALF_MAX = -2;

    /** The plan under a {@link JmhScenarios} class. */
    Plan plan(Class<?> suite, Settings settings, double defaultFloor) {
        JmhScenarios annotation = Suite.annotationOf(suite);
        List<Limit> limits = Stream.concat(
                        LimitReader.floor(
                                Limit.Basis.REFERENCE,
                                annotation.minThroughputPercent() == PerfScenario.UNSET
                                        ? defaultFloor
                                        : annotation.minThroughputPercent())
                                .stream(),
                        Stream.of(suite, benchmark.type(), member).flatMap(place -> LimitReader.on(place).stream()))
                .distinct()
                .toList();
        Plan plan = new Plan(
                        workload(groups(suite), limits),
                        counts(settings),
                        List.of(new Plan.Variant("", Map.of(), jvmArgs(settings.jvmArgs()), Optional.empty(), limits)),
                        settings.budget(),
                        false,
                        false,
                        benchmark.states().stream().anyMatch(state -> state.hasFixtureAt(Level.Iteration)),
                        true,
                        List.of(),
                        Optional.empty())
                .countedIfThatIsAll(settings);
        if (jvmArgs(settings.jvmArgs()).stream().anyMatch(flag -> flag.matches("-Djmh\\.executor=(?!PLATFORM$).*"))) {
            throw new PerfException("-Djmh.executor is not supported, since benchmarks run on platform threads");
        }
        plan.requireCallsIn(suite.getClassLoader());
        if (plan.sizes().inTestJvm()) {
            throw new PerfException("perf.forks=0 starts no JVM, and a benchmark needs one with JMH's compiler flags");
        }
        return plan;
    }

    /** How many copies of the group run at once. As in JMH, threads are added until the last is complete. */
    int groups(Class<?> suite) {
        int given = Suite.annotationOf(suite).threads();
        int threads = given == PerfScenario.UNSET
                ? benchmark
                        .annotations(Threads.class)
                        .map(Threads::value)
                        .findFirst()
                        .orElse(1)
                : given;
        int cores = Runtime.getRuntime().availableProcessors();
        if (threads == Threads.MAX || threads == HALF_MAX) {
            threads = threads == HALF_MAX ? (cores + 1) / 2 : cores;
        }
        if (threads < 1 || Math.max(threads, benchmark.threadsPerGroup()) > MAX_THREADS) {
            throw new PerfException("threads must be from 1 to " + MAX_THREADS + ", or Threads.MAX");
        }
        return (threads - 1) / benchmark.threadsPerGroup() + 1;
    }

    int operationsPerCall() {
        return benchmark
                .annotations(OperationsPerInvocation.class)
                .map(OperationsPerInvocation::value)
                .findFirst()
                .orElse(1);
    }

    private Workload workload(int groups, List<Limit> limits) {
        if (operationsPerCall() < 1) {
            throw new PerfException("@OperationsPerInvocation must be at least 1, but is " + operationsPerCall());
        }
        int threads = groups * JmhBenchmark.threadsOf(member);
        int others = groups * benchmark.threadsPerGroup() - threads;
        return new Workload(
                threads,
                Optional.empty(),
                operationsPerCall(),
                "ops",
                Optional.empty(),
                limits.stream().anyMatch(limit -> limit.metric().isLatency()),
                others > 0 ? Optional.of(others) : Optional.empty());
    }

    /** A single shot is about how cold the code is and how many calls it gets, so it keeps its own counts. */
    private RunSizes counts(Settings settings) {
        return singleShot
                ? new RunSizes(Optional.of(warmups()), Optional.of(shots()), Optional.of(batchSize()), settings.forks())
                : new RunSizes(Optional.empty(), settings.repeats(), Optional.empty(), settings.forks());
    }

    private int warmups() {
        return first(benchmark.annotations(Warmup.class).map(Warmup::iterations), 0);
    }

    private int shots() {
        return first(benchmark.annotations(Measurement.class).map(Measurement::iterations), 1);
    }

    int batchSize() {
        return first(benchmark.annotations(Measurement.class).map(Measurement::batchSize), 1);
    }

    /** The nearest value that is set. The least is also the default. */
    private static int first(Stream<Integer> values, int least) {
        return values.filter(value -> value >= least).findFirst().orElse(least);
    }

    private List<String> jvmArgs(List<String> ofSettings) {
        return Stream.of(
                        forkArguments(Fork::jvmArgsPrepend).orElse(List.of()),
                        forkArguments(Fork::jvmArgs).orElse(ofSettings),
                        forkArguments(Fork::jvmArgsAppend).orElse(List.of()))
                .flatMap(List::stream)
                .toList();
    }

    private Optional<List<String>> forkArguments(Function<Fork, String[]> attribute) {
        return benchmark
                .annotations(Fork.class)
                .map(fork -> List.of(attribute.apply(fork)))
                .filter(arguments -> !arguments.equals(List.of(Fork.BLANK_ARGS)))
                .findFirst();
    }

    /** What decides the work of a call, and shows neither in its bytecode nor in the rest of a baseline. */
    List<String> traits() {
        List<String> traits = new ArrayList<>(parameters.values());
        benchmark.members().forEach(method -> traits.add(JmhBenchmark.threadsOf(method) + " threads"));
        for (StateType state : benchmark.states()) {
            traits.add("scope " + state.scope());
            state.fixtures()
                    .forEach(method -> traits.add(StateType.setsUp(method) + " " + StateType.tearsDown(method)));
            traits.addAll(CompilerFlags.commandsOf(state.type()));
        }
        jvmArgs(List.of()).stream()
                .filter(argument -> argument.startsWith("-D"))
                .forEach(traits::add);
        if (singleShot) {
            traits.add(warmups() + " and " + shots() + " shots of " + batchSize());
        }
        return traits;
    }
}
