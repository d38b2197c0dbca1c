package io.perfscenario.internal.fork.worker;

import io.perfscenario.Sink;
import io.perfscenario.internal.protocol.UserFailures;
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

/** One calling thread's values, and its calls with their arguments. Making those calls allocates nothing. */
public final class ThreadState {
    private final Map<Class<?>, Callable<Object>> factories;
    private final Map<Class<?>, Object> values = new HashMap<>();
    private final Deque<AutoCloseable> open = new ArrayDeque<>();
    private final List<BoundScenario.RunListener> listeners = new ArrayList<>();
    private final LazyValues lazyValues = new LazyValues();
    private final List<Hook> before = new ArrayList<>();
    private final List<Hook> after = new ArrayList<>();
    private final Loop body;
    private @Nullable Object[] arguments = {};

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Hook(Loop loop, @Nullable Object[] arguments) {}

    ThreadState(BoundScenario subject, Loop body, Function<LazyValues, Sink> sink) {
        this.body = body;
        factories = subject.perThread();
        values.put(Sink.class, sink.apply(lazyValues));
    }

    /** Makes the values. If a factory throws, {@link #close} still closes the earlier ones. */
    void bind(BoundScenario subject, Function<BoundScenario.Call, Loop> loops) throws Exception {
        arguments = argumentsOf(subject.body());
        for (BoundScenario.Call hook : subject.beforeIteration()) {
            before.add(new Hook(loops.apply(hook), argumentsOf(hook)));
        }
        for (BoundScenario.Call hook : subject.afterIteration()) {
            after.add(new Hook(loops.apply(hook), argumentsOf(hook)));
        }
    }

    /** Makes so many calls without hooks, or fewer if stopped, and returns how many. */
    public int call(int count) throws Throwable {
        return body.call(arguments, count);
    }

    public boolean isStopped() {
        return body.stopped;
    }

    void setStopped(boolean stopped) {
        body.stopped = stopped;
    }

    public boolean hasHooks() {
        return !before.isEmpty() || !after.isEmpty();
    }

    boolean hasHooksAfterCall() {
        return !after.isEmpty();
    }

    public void beforeCall() throws Throwable {
        run(before);
    }

    public void afterCall() throws Throwable {
        run(after);
    }

    private static void run(List<Hook> hooks) throws Throwable {
        for (int i = 0; i < hooks.size(); i++) {
            hooks.get(i).loop().call(hooks.get(i).arguments(), 1);
        }
    }

    LazyValues lazyValues() {
        return lazyValues;
    }

    private @Nullable Object[] argumentsOf(BoundScenario.Call call) throws Exception {
        @Nullable Object[] filled = call.arguments().toArray();
        for (int i = 0; i < filled.length; i++) {
            if (filled[i] instanceof BoundScenario.Slot slot) {
                filled[i] = slot.part().apply(valueOf(slot.type()));
            }
        }
        return filled;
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
    void close() {
        UserFailures failures = new UserFailures();
        open.forEach(value -> failures.run(value::close));
        failures.throwFirst();
    }
}
