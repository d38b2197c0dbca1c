package io.perfscenario.internal.jmh;

import io.perfscenario.internal.fork.worker.BoundScenario;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.Blackhole;
import org.openjdk.jmh.infra.Control;
import org.openjdk.jmh.infra.ThreadParams;

/** One thread's states, with their fixtures. It is made, told of runs and closed on that thread. */
@SuppressWarnings("try") // A fixture may throw anything.
final class BenchmarkThread implements BoundScenario.RunListener, AutoCloseable {
    /** JMH asks for certain words from whoever makes a blackhole outside its own harness: up to 1.37, and after. */
    private static final List<String> CONSENTS = List.of(
            "Today's password is swordfish. I understand instantiating Blackholes directly is dangerous.",
            "Should not be calling this.");

    /** This thread's use of a state. The arguments of its fixtures are other uses, or JMH's own objects. */
    private final class Use {
        final StateType state;
        final Map<Method, List<Object>> fixtures = new LinkedHashMap<>();
        final Map<Level, List<StateInstance.Fixture>> setUps = new EnumMap<>(Level.class);
        final Map<Level, List<StateInstance.Fixture>> tearDowns = new EnumMap<>(Level.class);

        @Nullable
        StateInstance instance;

        Use(StateType state) {
            this.state = state;
            state.fixtures().forEach(method -> fixtures.put(method, argumentsOf(method)));
        }

        /** Those that its fixtures take must have been made. */
        void make() throws Exception {
            instance = trial.instanceOf(state, seat);
            fixtures.forEach((method, values) -> {
                method.setAccessible(true);
                StateInstance.Fixture fixture = new StateInstance.Fixture(
                        method, values.stream().map(BenchmarkThread::objectOf).toArray());
                StateType.setsUp(method)
                        .ifPresent(level -> setUps.computeIfAbsent(level, any -> new ArrayList<>())
                                .add(fixture));
                StateType.tearsDown(method)
                        .ifPresent(level -> tearDowns
                                .computeIfAbsent(level, any -> new ArrayList<>())
                                .add(fixture));
            });
            setUp(Level.Trial);
        }

        void setUp(Level level) throws Exception {
            Objects.requireNonNull(instance).setUp(level, setUps.getOrDefault(level, List.of()));
        }

        void tearDown(Level level) throws Exception {
            Objects.requireNonNull(instance).tearDown(level, tearDowns.getOrDefault(level, List.of()));
        }
    }

    private final BenchmarkTrial trial;
    private final BenchmarkTrial.Seat seat;
    private final Blackhole blackhole = consenting(Blackhole::new);
    private final Map<Class<?>, Use> shared = new HashMap<>();
    private final List<Object> arguments = new ArrayList<>();
    private final List<Use> setUpOrder;
    private final List<Use> tearDownOrder;

    /**
     * JMH goes through the method's states and the benchmark's own, then all that those take, and so on. It sets up
     * backwards.
     */
    BenchmarkThread(BenchmarkTrial trial, BenchmarkTrial.Seat seat) throws Exception {
        this.trial = trial;
        this.seat = seat;
        Use own = use(new StateType(trial.type()));
        List<Object> parameters = argumentsOf(seat.member());
        List<Use> all = new ArrayList<>(uses(parameters));
        all.add(own);
        for (int i = 0; i < all.size(); i++) {
            all.get(i).fixtures.values().forEach(values -> all.addAll(uses(values)));
        }
        tearDownOrder = all.stream().distinct().toList();
        Collections.reverse(all);
        setUpOrder = all.stream().distinct().toList();
        for (Use use : setUpOrder) {
            use.make();
        }
        Stream.concat(Stream.of(blackhole, own), parameters.stream()).forEach(value -> arguments.add(objectOf(value)));
    }

    static <T> T consenting(Function<String, T> constructor) {
        try {
            return constructor.apply(CONSENTS.get(0));
        } catch (IllegalStateException newerJmh) {
            return constructor.apply(CONSENTS.get(1));
        }
    }

    private static List<Use> uses(List<Object> values) {
        return values.stream()
                .filter(Use.class::isInstance)
                .map(Use.class::cast)
                .toList();
    }

    private static Object objectOf(Object value) {
        return value instanceof Use use ? Objects.requireNonNull(use.instance).object() : value;
    }

    /** The blackhole, the benchmark's instance, and then the parameters of its method. */
    Object argument(int index) {
        return arguments.get(index);
    }

    private List<Object> argumentsOf(Method method) {
        return Stream.of(method.getParameterTypes()).map(this::valueOf).toList();
    }

    private Object valueOf(Class<?> type) {
        if (type == Blackhole.class) {
            return blackhole;
        } else if (type == Control.class) {
            return trial.control();
        } else if (type == ThreadParams.class) {
            return trial.threadParams(seat);
        } else if (type == BenchmarkParams.class) {
            return trial.benchmarkParams();
        }
        return use(new StateType(type));
    }

    /** As in JMH, each parameter gets an object of its own if the scope is the thread. */
    private Use use(StateType state) {
        Use use = Objects.requireNonNullElseGet(shared.get(state.type()), () -> new Use(state));
        if (state.scope() != Scope.Thread) {
            shared.put(state.type(), use);
        }
        return use;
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
        for (int i = 0; i < setUpOrder.size(); i++) {
            setUpOrder.get(i).setUp(level);
        }
    }

    private void tearDown(Level level) throws Exception {
        for (int i = 0; i < tearDownOrder.size(); i++) {
            tearDownOrder.get(i).tearDown(level);
        }
    }
}
