package io.perfscenario.internal.jupiter;

import io.perfscenario.internal.fork.ForkJob;
import java.lang.reflect.Method;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** In a fork: serves the launching JVM from inside the test, with all of the test's set-up in place. */
final class ForkRole implements Role {
    private final ForkJob job;
    private final ExtensionContext context;
    private final boolean wanted;

    ForkRole(ForkJob job, ExtensionContext context) {
        this.job = job;
        this.context = context;
        wanted = job.assignment().mayHaveNext() ? JupiterFrontEnd.isAssigned(job, context) : !job.hasServed();
    }

    @Override
    public boolean callsHere() {
        return wanted;
    }

    @Override
    public void run(ReflectiveInvocationContext<Method> invocation, ScenarioBinder binder) throws Throwable {
        if (wanted
                && ArgumentNames.of(context, invocation.getArguments())
                        .equals(job.assignment().arguments())) {
            job.serve(binder.of(invocation));
        }
    }
}
