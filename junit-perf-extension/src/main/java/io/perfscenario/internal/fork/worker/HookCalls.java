package io.perfscenario.internal.fork.worker;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The hooks on one side of a call, with one thread's arguments. Running them allocates nothing. */
final class HookCalls {
    static final HookCalls NONE = new HookCalls();

    private final Loop[] hooks;
    private final @Nullable Object[][] arguments;

    private HookCalls() {
        hooks = new Loop[0];
        arguments = new Object[0][];
    }

    /** The loops are those that {@link #loopsOf} gave for the calls, and all threads can share them. */
    HookCalls(List<Loop> loops, List<BoundScenario.Call> calls, ThreadState state) throws Exception {
        hooks = loops.toArray(new Loop[0]);
        arguments = new Object[hooks.length][];
        for (int i = 0; i < hooks.length; i++) {
            arguments[i] = state.argumentsOf(calls.get(i));
        }
    }

    static List<Loop> loopsOf(List<BoundScenario.Call> calls) {
        return calls.stream().map(hook -> Loop.around(hook.method())).toList();
    }

    boolean isEmpty() {
        return hooks.length == 0;
    }

    void run() throws Throwable {
        for (int i = 0; i < hooks.length; i++) {
            hooks[i].call(arguments[i], 1);
        }
    }
}
