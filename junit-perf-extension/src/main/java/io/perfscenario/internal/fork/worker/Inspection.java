package io.perfscenario.internal.fork.worker;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;

/**
 * Whether sinks look for {@link LazyValues}. That takes a few nanoseconds an object, so it ends during the warm-up of a
 * scenario that is fast enough to notice and has shown none. To the JIT compiler the answer is a constant.
 */
final class Inspection {
    private static final MethodHandle ON = MethodHandles.constant(boolean.class, true);
    private static final MethodHandle OFF = MethodHandles.constant(boolean.class, false);
    private static final MutableCallSite SWITCH = new MutableCallSite(ON);
    private static final MethodHandle STATE = SWITCH.dynamicInvoker();

    private static final long MIN_OBJECTS = 100_000;
    private static final long NOTICED_UNDER_NANOS = 1000;

    private Inspection() {}

    static boolean isOn() {
        try {
            return (boolean) STATE.invokeExact();
        } catch (Throwable impossible) {
            throw new AssertionError(impossible);
        }
    }

    /** Also has the JDK generate the handle's class now, as it would otherwise do during a run. */
    static void start() {
        SWITCH.setTarget(ON);
        for (int i = 0; i < Loop.CALLS_TO_CUSTOMIZE; i++) {
            Blackhole.swallow(isOn());
        }
    }

    /** Given what one thread's sink has seen in so much time. */
    static boolean isNoticeable(LazyValues seen, long nanos) {
        return seen.plainCount() >= Math.max(MIN_OBJECTS, nanos / NOTICED_UNDER_NANOS);
    }

    static void end() {
        SWITCH.setTarget(OFF);
    }
}
