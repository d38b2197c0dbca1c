package io.perfscenario.internal.fork.worker;

import io.perfscenario.PerThread;
import io.perfscenario.Sink;
import io.perfscenario.internal.protocol.UserFailures;
import java.lang.invoke.MethodHandle;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The user's code, as a worker needs it.
 *
 * @param perThread a factory for each type of state that a thread has to itself
 */
public record BoundScenario(
        Call body,
        List<Call> beforeIteration,
        List<Call> afterIteration,
        UserFailures.Action beforeRun,
        UserFailures.Action afterRun,
        Map<Class<?>, Callable<Object>> perThread,
        CounterTotals counters,
        Companions companions) {

    /** A method with its arguments, the receiver first. A {@link Slot} stands for state of the calling thread. */
    public record Call(MethodHandle method, List<@Nullable Object> arguments) {}

    /** The place among the arguments of a {@link PerThread} value, of a part of one, or of a {@link Sink}. */
    public record Slot(Class<?> type, UnaryOperator<Object> part) {
        public Slot(Class<?> type) {
            this(type, UnaryOperator.identity());
        }
    }

    /** A value of one thread that is told of each run, untimed and on that thread. */
    public interface RunListener {
        void beforeRun() throws Exception;

        void afterRun() throws Exception;
    }

    /**
     * Other code that is called while the scenario is, and is neither timed nor counted.
     *
     * @param threads what each of their threads calls
     * @param onStart runs before each stretch of calls
     * @param onStop runs when the scenario's own threads have made theirs
     */
    public record Companions(List<BoundScenario> threads, Runnable onStart, Runnable onStop) {
        public static final Companions NONE = new Companions(List.of(), () -> {}, () -> {});
    }
}
