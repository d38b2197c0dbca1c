package io.perfscenario.internal.jmh;

import io.perfscenario.internal.PerfException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.Blackhole;
import org.openjdk.jmh.infra.Control;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.infra.ThreadParams;

/** A class that JMH makes objects of: a {@code @State}, or a benchmark's own class. */
record StateType(Class<?> type) {
    private static final Set<Class<?>> INFRASTRUCTURE =
            Set.of(Blackhole.class, Control.class, BenchmarkParams.class, IterationParams.class, ThreadParams.class);

    /** The benchmark's class, the method's states, and all that their fixtures take. */
    static List<StateType> reachedFrom(Class<?> owner, Method member) {
        Set<StateType> found = new LinkedHashSet<>();
        new StateType(owner).addTo(found, List.of());
        takenBy(member).forEach(state -> state.addTo(found, List.of()));
        return List.copyOf(found);
    }

    private void addTo(Set<StateType> found, List<StateType> dependents) {
        if (dependents.contains(this)) {
            throw new PerfException("the state " + type.getSimpleName() + " depends on itself");
        }
        if (found.add(this)) {
            List<StateType> path =
                    Stream.concat(dependents.stream(), Stream.of(this)).toList();
            fixtures().flatMap(StateType::takenBy).forEach(state -> state.addTo(found, path));
        }
    }

    private static Stream<StateType> takenBy(Method method) {
        return Stream.of(method.getParameterTypes())
                .filter(type -> !INFRASTRUCTURE.contains(type))
                .map(type -> {
                    if (!type.isAnnotationPresent(State.class)) {
                        throw new PerfException(
                                method.getName() + " takes a " + type.getSimpleName() + ", which is no @State");
                    }
                    return new StateType(type);
                });
    }

    Scope scope() {
        return type.isAnnotationPresent(State.class)
                ? type.getAnnotation(State.class).value()
                : Scope.Thread;
    }

    Stream<Field> parameters() {
        return JmhBenchmark.hierarchy(type)
                .flatMap(above -> Stream.of(above.getDeclaredFields()))
                .filter(field -> field.isAnnotationPresent(Param.class));
    }

    /** Of fields with one name, the subclass's gives the values. */
    Stream<Field> nearestParameters() {
        return parameters()
                .collect(Collectors.toMap(Field::getName, field -> field, (nearer, inherited) -> nearer))
                .values()
                .stream();
    }

    /** In the order in which JMH calls them: by the name of the class that declares them, and then by their own. */
    Stream<Method> fixtures() {
        return JmhBenchmark.hierarchy(type)
                .flatMap(above -> Stream.of(above.getDeclaredMethods()))
                .filter(method -> !method.isSynthetic()
                        && (setsUp(method).isPresent() || tearsDown(method).isPresent()))
                .sorted(Comparator.comparing((Method method) ->
                                method.getDeclaringClass().getName().replace('$', '.') + "." + method.getName())
                        .thenComparing(Method::toString));
    }

    boolean hasFixtureAt(Level level) {
        return fixtures()
                .anyMatch(method -> setsUp(method).equals(Optional.of(level))
                        || tearsDown(method).equals(Optional.of(level)));
    }

    static Optional<Level> setsUp(Method method) {
        return Optional.ofNullable(method.getAnnotation(Setup.class)).map(Setup::value);
    }

    static Optional<Level> tearsDown(Method method) {
        return Optional.ofNullable(method.getAnnotation(TearDown.class)).map(TearDown::value);
    }
}
