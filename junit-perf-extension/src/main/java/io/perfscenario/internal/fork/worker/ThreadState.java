package io.perfscenario.internal.fork.worker;

import io.perfscenario.Sink;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The values that one calling thread has to itself, made when first needed. */
final class ThreadState {
    private final Map<Class<?>, Callable<Object>> factories;
    private final Map<Class<?>, Object> values = new HashMap<>();
    private final Deque<AutoCloseable> open = new ArrayDeque<>();
    private final List<BoundScenario.RunListener> listeners = new ArrayList<>();
    private final LazyValues lazyValues = new LazyValues();

    ThreadState(BoundScenario subject, Function<LazyValues, Sink> sink) {
        factories = subject.perThread();
        values.put(Sink.class, sink.apply(lazyValues));
    }

    LazyValues lazyValues() {
        return lazyValues;
    }

    @Nullable
    Object[] argumentsOf(BoundScenario.Call call) throws Exception {
        @Nullable Object[] arguments = call.arguments().toArray();
        for (int i = 0; i < arguments.length; i++) {
            if (arguments[i] instanceof BoundScenario.Slot slot) {
                arguments[i] = slot.part().apply(valueOf(slot.type()));
            }
        }
        return arguments;
    }

    private Object valueOf(Class<?> type) throws Exception {
        Object value = values.get(type);
        if (value == null) {
            value = Objects.requireNonNull(factories.get(type)).call();
            values.put(type, value);
            if (value instanceof AutoCloseable closeable) {
                open.push(closeable);
            }
            if (value instanceof BoundScenario.RunListener listener) {
                listeners.add(listener);
            }
        }
        return value;
    }

    boolean listensToRuns() {
        return !listeners.isEmpty();
    }

    void beforeRun() throws Exception {
        for (BoundScenario.RunListener listener : listeners) {
            listener.beforeRun();
        }
    }

    void afterRun() throws Exception {
        for (BoundScenario.RunListener listener : listeners) {
            listener.afterRun();
        }
    }

    /** Closes the values, newest first, and all of them even if one throws. */
    @SuppressWarnings("try")
    void close() throws Exception {
        if (!open.isEmpty()) {
            try (AutoCloseable rest = this::close) {
                open.pop().close();
            }
        }
    }
}
