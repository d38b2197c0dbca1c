package io.perfscenario.internal.jmh;

import io.perfscenario.internal.PerfException;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Group;
import org.openjdk.jmh.annotations.GroupThreads;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.Control;
import org.openjdk.jmh.infra.IterationParams;

/**
 * What JMH calls a benchmark: one method, or the methods of a group.
 *
 * @param type the class that it runs in, which may inherit it
 * @param name of the method or group
 * @param members in the order of their names, in which threads are given to them
 */
record JmhBenchmark(Class<?> type, String name, List<Method> members) {
    private static final int MAX_COMBINATIONS = 10_000;

    static List<JmhBenchmark> in(Class<?> type) {
        Map<String, List<Method>> byName = hierarchy(type)
                .flatMap(above -> Stream.of(above.getDeclaredMethods()))
                .filter(method -> method.isAnnotationPresent(Benchmark.class) && !method.isSynthetic())
                .sorted(Comparator.comparing(Method::getName))
                .collect(Collectors.groupingBy(
                        method -> method.isAnnotationPresent(Group.class)
                                ? method.getAnnotation(Group.class).value()
                                : method.getName(),
                        TreeMap::new,
                        Collectors.toList()));
        return byName.entrySet().stream()
                .map(entry -> new JmhBenchmark(type, entry.getKey(), entry.getValue()))
                .toList();
    }

    /** The class, then its superclasses. */
    static Stream<Class<?>> hierarchy(Class<?> type) {
        return Stream.iterate(type, Objects::nonNull, Class::getSuperclass);
    }

    /** The name that JMH's patterns are matched with. */
    String fullName() {
        return type.getCanonicalName() + "." + name;
    }

    boolean isGroup() {
        return members.get(0).isAnnotationPresent(Group.class);
    }

    /** The annotations that apply, the nearest first: on the methods, then on the class and its superclasses. */
    <A extends Annotation> Stream<A> annotations(Class<A> annotation) {
        return Stream.<AnnotatedElement>concat(members.stream(), hierarchy(type))
                .flatMap(element -> Stream.ofNullable(element.getDeclaredAnnotation(annotation)));
    }

    static int threadsOf(Method member) {
        return member.isAnnotationPresent(GroupThreads.class)
                ? member.getAnnotation(GroupThreads.class).value()
                : 1;
    }

    int threadsPerGroup() {
        return members.stream().mapToInt(JmhBenchmark::threadsOf).sum();
    }

    /** The states that any member uses, with those that their fixtures use, and the class itself. */
    List<StateType> states() {
        return members.stream()
                .flatMap(member -> statesOf(member).stream())
                .distinct()
                .toList();
    }

    List<StateType> statesOf(Method member) {
        return StateType.reachedFrom(type, member);
    }

    /** Its tests, or a {@link PerfException} with the reason why it has none. */
    List<BenchmarkCase> cases() {
        refuseUnsupported();
        List<Map<String, String>> combinations = combinations();
        List<BenchmarkCase> cases = new ArrayList<>();
        for (boolean singleShot : singleShots()) {
            for (Map<String, String> parameters : combinations) {
                members.stream()
                        .filter(member -> threadsOf(member) > 0)
                        .forEach(member -> cases.add(new BenchmarkCase(this, member, parameters, singleShot)));
            }
        }
        return cases;
    }

    private void refuseUnsupported() {
        if (members.stream().map(Method::getName).distinct().count() < members.size()) {
            throw new PerfException("two of its methods have the same name");
        }
        if (threadsPerGroup() < 1 || members.stream().anyMatch(member -> threadsOf(member) < 0)) {
            throw new PerfException("@GroupThreads gives it no thread, or fewer than none");
        }
        if (annotations(Fork.class).anyMatch(fork -> !fork.jvm().equals(Fork.BLANK_ARGS))) {
            throw new PerfException("@Fork(jvm) is not supported, since forks run on the JDK of the tests");
        }
        List<StateType> states = states();
        if (states.stream().anyMatch(state -> state.type().isAnnotationPresent(AuxCounters.class))) {
            throw new PerfException("@AuxCounters is not supported");
        }
        List<Class<?>> parameters = Stream.concat(
                        members.stream(), states.stream().flatMap(StateType::fixtures))
                .flatMap(method -> Stream.of(method.getParameterTypes()))
                .toList();
        if (parameters.contains(IterationParams.class)) {
            throw new PerfException("a parameter of type IterationParams is not supported");
        }
        if (parameters.contains(Control.class)
                && members.stream().filter(member -> threadsOf(member) > 0).count() < 2) {
            throw new PerfException("a parameter of type Control is supported only in a @Group of several methods");
        }
    }

    /** All other modes are views of the same calls, so they make one test together. */
    private List<Boolean> singleShots() {
        return annotations(BenchmarkMode.class)
                .findFirst()
                .map(declared -> Stream.of(declared.value()))
                .orElseGet(() -> Stream.of(Mode.Throughput))
                .flatMap(mode -> mode == Mode.All ? Stream.of(false, true) : Stream.of(mode == Mode.SingleShotTime))
                .distinct()
                .sorted()
                .toList();
    }

    private List<Map<String, String>> combinations() {
        Map<String, List<String>> values = new TreeMap<>();
        states().stream()
                .flatMap(StateType::nearestParameters)
                .forEach(field -> values.merge(field.getName(), ParameterValues.of(field), (one, other) -> {
                    if (!one.isEmpty() && !other.isEmpty() && !Set.copyOf(one).equals(Set.copyOf(other))) {
                        throw new PerfException("two states give @Param " + field.getName() + " different values");
                    }
                    return one.isEmpty() ? other : one;
                }));

        List<Map<String, String>> combinations = List.of(Map.of());
        for (Map.Entry<String, List<String>> parameter : values.entrySet()) {
            if (parameter.getValue().isEmpty()) {
                throw new PerfException("@Param " + parameter.getKey() + " has no values");
            }
            if (combinations.size() * parameter.getValue().size() > MAX_COMBINATIONS) {
                throw new PerfException("its @Param values make more than 10,000 combinations");
            }
            combinations = combinations.stream()
                    .flatMap(known -> parameter.getValue().stream().map(value -> {
                        Map<String, String> more = new TreeMap<>(known);
                        more.put(parameter.getKey(), value);
                        return more;
                    }))
                    .toList();
        }
        return combinations;
    }
}
