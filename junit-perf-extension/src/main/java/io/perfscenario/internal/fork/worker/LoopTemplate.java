package io.perfscenario.internal.fork.worker;

import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Never loaded under this name: {@link Loop#around} defines a hidden copy of it for each method. */
final class LoopTemplate extends Loop {
    private static final MethodHandle METHOD;

    static {
        try {
            METHOD = MethodHandles.classData(MethodHandles.lookup(), ConstantDescs.DEFAULT_NAME, MethodHandle.class);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    int call(@Nullable Object[] arguments, int count) throws Throwable {
        int made = 0;
        do {
            METHOD.invokeExact(arguments);
            made++;
        } while (!stopped && made < count);
        return made;
    }
}
