package io.perfscenario.internal.fork.worker;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Calls one method again and again, as cheaply as code written for that method would. */
abstract class Loop {
    static final int CALLS_TO_CUSTOMIZE = 130;

    /** Read after every call. Being volatile, it also keeps the JIT compiler from hoisting the work out of the loop. */
    volatile boolean stopped;

    /** Makes {@code count} calls, or fewer if stopped, and returns how many. */
    abstract int call(@Nullable Object[] arguments, int count) throws Throwable;

    /**
     * The JDK generates a class for a handle on its 128th call, and for a slow scenario those 14 KB would fall into a
     * measured run. Calls with the wrong number of arguments count too, and never reach the method.
     */
    private static void customize(MethodHandle spread, int arity) {
        for (int i = 0; i < CALLS_TO_CUSTOMIZE; i++) {
            try {
                spread.invokeExact(new Object[arity + 1]);
            } catch (Throwable refused) {
                // As intended.
            }
        }
    }

    /** A loop of a class of its own, in which the method is a constant that the JIT compiler can inline. */
    static Loop around(MethodHandle method) {
        MethodHandle spread = method.asFixedArity()
                .asSpreader(Object[].class, method.type().parameterCount())
                .asType(MethodType.methodType(void.class, Object[].class));
        customize(spread, method.type().parameterCount());
        try (InputStream template = Objects.requireNonNull(Loop.class.getResourceAsStream("LoopTemplate.class"))) {
            return (Loop) MethodHandles.lookup()
                    .defineHiddenClassWithClassData(template.readAllBytes(), spread, true)
                    .lookupClass()
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot define the timed loop", e);
        }
    }
}
