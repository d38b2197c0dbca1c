package io.perfscenario.internal.jupiter;

import io.perfscenario.internal.fork.ForkMain;
import io.perfscenario.internal.fork.worker.LauncherConnection;
import io.perfscenario.internal.protocol.Assignment;
import java.lang.reflect.Method;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** In a fork: serves the launching JVM from inside the test, with all of the test's set-up in place. */
final class ForkRole implements Role {
    private final LauncherConnection launcher;
    private final ExtensionContext context;
    private final boolean wanted;

    ForkRole(LauncherConnection launcher, ExtensionContext context) {
        this.launcher = launcher;
        this.context = context;
        wanted = !launcher.hasServed();
    }

    @Override
    public void begin() {}

    @Override
    public boolean callsHere() {
        return wanted;
    }

    @Override
    public void run(ReflectiveInvocationContext<Method> invocation, ScenarioBinder binder) throws Throwable {
        Assignment assignment = launcher.assignment();
        if (!wanted || !ArgumentNames.of(context, invocation.getArguments()).equals(assignment.arguments())) {
            return;
        }
        ForkMain.serve(launcher, binder.of(invocation));
    }

    @Override
    public void end() {}
}
