package io.perfscenario.internal.jmh;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.fork.worker.BoundScenario;
import io.perfscenario.internal.fork.worker.CounterTotals;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.Blackhole;
import org.openjdk.jmh.infra.Control;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.infra.ThreadParams;
import org.openjdk.jmh.runner.Defaults;
import org.openjdk.jmh.runner.IterationType;
import org.openjdk.jmh.runner.WorkloadParams;
import org.openjdk.jmh.util.Version;

/** What the threads of one benchmark share in one JVM, and the calls that a worker makes on them. */
final class BenchmarkTrial {
    private final BenchmarkCase one;
    private final JmhBenchmark benchmark;
    private final int groups;
    private final Map<List<Object>, StateInstance> shared = new HashMap<>();
    private final Map<Method, MethodHandle> bodies = new HashMap<>();
    private @Nullable Control control;

    BenchmarkTrial(BenchmarkCase one, int groups) {
        this.one = one;
        this.groups = groups;
        benchmark = one.benchmark();
    }

    /** The judged member's threads call the scenario, and those of the other members are its companions. */
    BoundScenario bound() {
        List<Seat> seats = seats();
        List<BoundScenario> others = seats.stream()
                .filter(seat -> !seat.member().equals(one.member()))
                .map(seat -> bind(seat.member(), List.of(seat), BoundScenario.Companions.NONE))
                .toList();
        return bind(
                one.member(),
                seats.stream()
                        .filter(seat -> seat.member().equals(one.member()))
                        .toList(),
                new BoundScenario.Companions(others, () -> setStopped(false), () -> setStopped(true)));
    }

    /** One thread's place: its group, its member, and its number among that member's threads in the group. */
    record Seat(int group, Method member, int index) {}

    private List<Seat> seats() {
        return IntStream.range(0, groups)
                .boxed()
                .flatMap(group -> benchmark.members().stream()
                        .flatMap(member -> IntStream.range(0, JmhBenchmark.threadsOf(member))
                                .mapToObj(index -> new Seat(group, member, index))))
                .toList();
    }

    private BoundScenario bind(Method member, List<Seat> seats, BoundScenario.Companions companions) {
        Iterator<Seat> free = seats.iterator();
        MethodHandle body = bodies.computeIfAbsent(member, BenchmarkTrial::consuming);
        List<@Nullable Object> arguments = new ArrayList<>();
        IntStream.range(0, body.type().parameterCount())
                .forEach(i -> arguments.add(new BoundScenario.Slot(
                        BenchmarkThread.class, thread -> ((BenchmarkThread) thread).argument(i))));
        boolean eachCall = benchmark.statesOf(member).stream().anyMatch(state -> state.hasFixtureAt(Level.Invocation));
        return new BoundScenario(
                new BoundScenario.Call(body, arguments),
                eachCall ? List.of(hook("beforeCall")) : List.of(),
                eachCall ? List.of(hook("afterCall")) : List.of(),
                () -> {},
                () -> {},
                Map.of(BenchmarkThread.class, () -> new BenchmarkThread(this, free.next())),
                new CounterTotals(),
                companions);
    }

    /** The method as {@code (blackhole, instance, parameters...)}, with what it returns going into the blackhole. */
    private static MethodHandle consuming(Method member) {
        try {
            member.setAccessible(true);
            MethodHandle method = MethodHandles.lookup().unreflect(member);
            if (Modifier.isStatic(member.getModifiers())) {
                method = MethodHandles.dropArguments(method, 0, Object.class);
            }
            if (member.getReturnType() == void.class) {
                return MethodHandles.dropArguments(method, 0, Blackhole.class);
            }
            Class<?> value = member.getReturnType().isPrimitive() ? member.getReturnType() : Object.class;
            return MethodHandles.collectArguments(
                    MethodHandles.lookup()
                            .findVirtual(Blackhole.class, "consume", MethodType.methodType(void.class, value)),
                    1,
                    method.asType(method.type().changeReturnType(value)));
        } catch (ReflectiveOperationException e) {
            throw new PerfException("Cannot call " + member.getName() + ": " + e.getMessage(), e);
        }
    }

    private static BoundScenario.Call hook(String name) {
        try {
            return new BoundScenario.Call(
                    MethodHandles.lookup().findVirtual(BenchmarkThread.class, name, MethodType.methodType(void.class)),
                    List.of(new BoundScenario.Slot(BenchmarkThread.class)));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }

    Class<?> type() {
        return benchmark.type();
    }

    /** A new object, or the one that the thread shares with others. Threads ask one at a time. */
    StateInstance instanceOf(StateType state, Seat seat) throws Exception {
        List<Object> key = List.of(state, state.scope() == Scope.Group ? seat.group() : 0);
        StateInstance instance = shared.get(key);
        if (instance == null) {
            instance = new StateInstance(state, one.parameters());
            if (state.scope() != Scope.Thread) {
                shared.put(key, instance);
            }
        }
        return instance;
    }

    Control control() {
        if (control == null) {
            control = new Control();
        }
        return control;
    }

    private void setStopped(boolean stopped) {
        if (control != null) {
            control.startMeasurement = true;
            control.stopMeasurement = stopped;
        }
    }

    ThreadParams threadParams(Seat seat) {
        int index = seats().indexOf(seat);
        int perGroup = benchmark.threadsPerGroup();
        return new ThreadParams(
                index,
                groups * perGroup,
                seat.group(),
                groups,
                benchmark.members().indexOf(seat.member()),
                benchmark.members().size(),
                index % perGroup,
                perGroup,
                seat.index(),
                JmhBenchmark.threadsOf(seat.member()));
    }

    /** Its counts and times are JMH's defaults, since ours are chosen while measuring. */
    BenchmarkParams benchmarkParams() {
        WorkloadParams parameters = new WorkloadParams();
        one.parameters().forEach((name, value) -> parameters.put(name, value, 0));
        return new BenchmarkParams(
                benchmark.fullName(),
                benchmark.fullName(),
                true,
                groups * benchmark.threadsPerGroup(),
                benchmark.members().stream().mapToInt(JmhBenchmark::threadsOf).toArray(),
                benchmark.isGroup()
                        ? benchmark.members().stream().map(Method::getName).toList()
                        : List.of(),
                Defaults.MEASUREMENT_FORKS,
                Defaults.WARMUP_FORKS,
                new IterationParams(
                        IterationType.WARMUP, Defaults.WARMUP_ITERATIONS, Defaults.WARMUP_TIME, one.batchSize()),
                new IterationParams(
                        IterationType.MEASUREMENT,
                        Defaults.MEASUREMENT_ITERATIONS,
                        Defaults.MEASUREMENT_TIME,
                        one.batchSize()),
                one.singleShot() ? Mode.SingleShotTime : Mode.Throughput,
                parameters,
                TimeUnit.SECONDS,
                one.operationsPerCall(),
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                ManagementFactory.getRuntimeMXBean().getInputArguments(),
                System.getProperty("java.version"),
                System.getProperty("java.vm.name"),
                System.getProperty("java.vm.version"),
                Version.getPlainVersion(),
                Defaults.TIMEOUT);
    }
}
