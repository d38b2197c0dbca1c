package io.perfscenario.internal.jmh;

import io.perfscenario.internal.fork.worker.BoundScenario;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.Blackhole;
import org.openjdk.jmh.infra.Control;
import org.openjdk.jmh.infra.ThreadParams;

/** One thread's states, with their fixtures. It is made, told of runs and closed on that thread. */
@SuppressWarnings("try") // A fixture may throw anything.
final class BenchmarkThread implements BoundScenario.RunListener, AutoCloseable {
    /** JMH asks for these words from whoever makes a blackhole outside its own harness. */
    private static final String CONSENT =
            "Today's password is swordfish. I understand instantiating Blackholes directly is dangerous.";

    private record Use(
            StateInstance instance,
            Map<Level, List<StateInstance.Fixture>> setUps,
            Map<Level, List<StateInstance.Fixture>> tearDowns) {
        void setUp(Level level) throws Exception {
            instance.setUp(level, setUps.getOrDefault(level, List.of()));
        }

        void tearDown(Level level) throws Exception {
            instance.tearDown(level, tearDowns.getOrDefault(level, List.of()));
        }
    }

    private final BenchmarkTrial trial;
    private final BenchmarkTrial.Seat seat;
    private final Blackhole blackhole = new Blackhole(CONSENT);
    private final Map<Class<?>, Object> shared = new HashMap<>();
    private final List<Object> arguments = new ArrayList<>();

    /** A state comes after those that its fixtures take. They are torn down in reverse. */
    private final List<Use> states = new ArrayList<>();

    BenchmarkThread(BenchmarkTrial trial, BenchmarkTrial.Seat seat) throws Exception {
        this.trial = trial;
        this.seat = seat;
        arguments.add(blackhole);
        arguments.add(state(new StateType(trial.type())));
        Collections.addAll(arguments, argumentsOf(seat.member()));
    }

    /** The blackhole, the benchmark's instance, and then the parameters of its method. */
    Object argument(int index) {
        return arguments.get(index);
    }

    /** From the last to the first, as in JMH. */
    private Object[] argumentsOf(Method method) throws Exception {
        Class<?>[] types = method.getParameterTypes();
        Object[] values = new Object[types.length];
        for (int i = types.length - 1; i >= 0; i--) {
            values[i] = valueOf(types[i]);
        }
        return values;
    }

    private Object valueOf(Class<?> type) throws Exception {
        if (type == Blackhole.class) {
            return blackhole;
        } else if (type == Control.class) {
            return trial.control();
        } else if (type == ThreadParams.class) {
            return trial.threadParams(seat);
        } else if (type == BenchmarkParams.class) {
            return trial.benchmarkParams();
        }
        return state(new StateType(type));
    }

    /** As in JMH, each parameter gets an object of its own if the scope is the thread. */
    private Object state(StateType state) throws Exception {
        Object known = shared.get(state.type());
        if (known != null) {
            return known;
        }
        Map<Level, List<StateInstance.Fixture>> setUps = new EnumMap<>(Level.class);
        Map<Level, List<StateInstance.Fixture>> tearDowns = new EnumMap<>(Level.class);
        for (Method method : state.fixtures().toList()) {
            method.setAccessible(true);
            StateInstance.Fixture fixture = new StateInstance.Fixture(method, argumentsOf(method));
            StateType.setsUp(method)
                    .ifPresent(level -> setUps.computeIfAbsent(level, any -> new ArrayList<>())
                            .add(fixture));
            StateType.tearsDown(method)
                    .ifPresent(level -> tearDowns
                            .computeIfAbsent(level, any -> new ArrayList<>())
                            .add(fixture));
        }
        Use use = new Use(trial.instanceOf(state, seat), setUps, tearDowns);
        states.add(use);
        use.setUp(Level.Trial);
        if (state.scope() != Scope.Thread) {
            shared.put(state.type(), use.instance().object());
        }
        return use.instance().object();
    }

    @Override
    public void beforeRun() throws Exception {
        setUp(Level.Iteration);
    }

    void beforeCall() throws Exception {
        setUp(Level.Invocation);
    }

    void afterCall() throws Exception {
        tearDown(Level.Invocation);
    }

    @Override
    public void afterRun() throws Exception {
        tearDown(Level.Iteration);
    }

    @Override
    public void close() throws Exception {
        tearDown(Level.Trial);
    }

    private void setUp(Level level) throws Exception {
        for (Use use : states) {
            use.setUp(level);
        }
    }

    private void tearDown(Level level) throws Exception {
        for (int i = states.size() - 1; i >= 0; i--) {
            states.get(i).tearDown(level);
        }
    }
}
