package io.perfscenario.internal.jupiter;

import io.perfscenario.AfterRun;
import io.perfscenario.BeforeIteration;
import io.perfscenario.BeforeRun;
import io.perfscenario.Counters;
import io.perfscenario.Sink;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.fork.worker.BoundScenario;
import io.perfscenario.internal.fork.worker.CounterTotals;
import io.perfscenario.internal.protocol.UserFailures;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Binds a test method and its hooks, so that a worker can call them without JUnit. */
final class ScenarioBinder {
    private final ExtensionContext context;
    private final Hooks hooks;
    private final CounterTotals counters;

    ScenarioBinder(ExtensionContext context, CounterTotals counters) {
        this.context = context;
        this.counters = counters;
        hooks = new Hooks(context);
    }

    BoundScenario of(ReflectiveInvocationContext<Method> invocation) {
        Map<Class<?>, Callable<Object>> factories = new HashMap<>();
        hooks.perThread()
                .forEach((type, hook) -> factories.put(
                        type,
                        () -> Objects.requireNonNull(
                                invoke(hook),
                                () -> "@PerThread method " + Hooks.describe(hook.method()) + " returned null")));
        Method body = invocation.getExecutable();
        List<@Nullable Object> arguments = new ArrayList<>(invocation.getArguments());
        Class<?>[] types = body.getParameterTypes();
        for (int i = 0; i < types.length; i++) {
            if (arguments.get(i) == null && (types[i] == Sink.class || factories.containsKey(types[i]))) {
                arguments.set(i, new BoundScenario.Slot(types[i]));
            }
        }
        List<Hooks.Hook> before = hooks.before(BeforeRun.class);
        List<Hooks.Hook> after = hooks.after(AfterRun.class);
        return new BoundScenario(
                call(body, invocation.getTarget().orElseThrow(), arguments),
                beforeIteration(),
                List.of(),
                () -> before.forEach(this::invoke),
                () -> invokeAll(after),
                factories,
                counters,
                BoundScenario.Companions.NONE);
    }

    /** The persistence context is emptied last, so that what the user's hooks load or save does not stay in it. */
    private List<BoundScenario.Call> beforeIteration() {
        List<BoundScenario.Call> calls = new ArrayList<>();
        hooks.before(BeforeIteration.class).forEach(hook -> calls.add(call(hook)));
        PersistenceContexts.emptyingHook(context.getRequiredTestClass().getClassLoader())
                .ifPresent(calls::add);
        return calls;
    }

    private BoundScenario.Call call(Hooks.Hook hook) {
        List<@Nullable Object> arguments = new ArrayList<>();
        for (Parameter parameter : hook.method().getParameters()) {
            Class<?> type = parameter.getType();
            arguments.add(
                    InputSizes.isWantedBy(parameter)
                            ? (Object) InputSizes.valueFor(parameter, context)
                            : type == Counters.class ? counters : new BoundScenario.Slot(type));
        }
        return call(hook.method(), instance(hook), arguments);
    }

    private static BoundScenario.Call call(Method method, Object instance, List<@Nullable Object> arguments) {
        if (!Modifier.isStatic(method.getModifiers())) {
            arguments.add(0, instance);
        }
        try {
            method.setAccessible(true);
            return new BoundScenario.Call(MethodHandles.lookup().unreflect(method), arguments);
        } catch (IllegalAccessException e) {
            throw new PerfException("Cannot call " + Hooks.describe(method) + ": " + e.getMessage(), e);
        }
    }

    /** Runs all of them even if one throws, as clean-up should. */
    private void invokeAll(List<Hooks.Hook> cleanUp) {
        UserFailures failures = new UserFailures();
        cleanUp.forEach(hook -> failures.run(() -> invoke(hook)));
        failures.throwFirst();
    }

    private @Nullable Object invoke(Hooks.Hook hook) {
        return context.getExecutableInvoker().invoke(hook.method(), instance(hook));
    }

    private Object instance(Hooks.Hook hook) {
        return context.getRequiredTestInstances().findInstance(hook.testClass()).orElseThrow();
    }
}
