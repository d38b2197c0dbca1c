package io.perfscenario.internal.jmh;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.openjdk.jmh.annotations.Level;

/** One object of a state. However many threads share it, its fixtures run once, on one of them. */
final class StateInstance {
    /** A fixture method, with the arguments of the thread that would run it. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Fixture(Method method, Object[] arguments) {}

    private final Object object;

    /** For each level, how many threads have set it up and not yet torn it down. */
    private final Map<Level, Integer> users = new EnumMap<>(Level.class);

    StateInstance(StateType state, Map<String, String> parameters) throws Exception {
        Constructor<?> constructor = state.type().getDeclaredConstructor();
        constructor.setAccessible(true);
        try {
            object = constructor.newInstance();
        } catch (InvocationTargetException e) {
            throw thrownIn(e);
        }
        for (Field field : state.parameters().toList()) {
            field.setAccessible(true);
            field.set(object, ParameterValues.parse(field, Objects.requireNonNull(parameters.get(field.getName()))));
        }
    }

    Object object() {
        return object;
    }

    synchronized void setUp(Level level, List<Fixture> fixtures) throws Exception {
        if (users.merge(level, 1, Integer::sum) == 1) {
            run(fixtures);
        }
    }

    /** The last thread does it. Calls on several threads overlap without end, so after a call the first does. */
    synchronized void tearDown(Level level, List<Fixture> fixtures) throws Exception {
        int before = users.getOrDefault(level, 0);
        int left = level == Level.Invocation ? 0 : Math.max(0, before - 1);
        users.put(level, left);
        if (before > 0 && left == 0) {
            run(fixtures);
        }
    }

    private void run(List<Fixture> fixtures) throws Exception {
        try {
            for (Fixture fixture : fixtures) {
                fixture.method().invoke(object, fixture.arguments());
            }
        } catch (InvocationTargetException e) {
            throw thrownIn(e);
        }
    }

    private static Exception thrownIn(InvocationTargetException wrapper) {
        if (wrapper.getCause() instanceof Error error) {
            throw error;
        }
        return wrapper.getCause() instanceof Exception thrown ? thrown : wrapper;
    }
}
