package io.perfscenario.internal.jupiter;

import io.perfscenario.internal.fork.ForkJob;
import io.perfscenario.internal.platform.TestJvm;
import io.perfscenario.internal.protocol.SetUpState;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** In a set-up JVM: runs {@code @BeforeScenario} on one build's code, and keeps what it started alive for the forks. */
final class SetUpRole implements Role {
    private final ForkJob job;
    private final ScenarioSetUp setUp;
    private Optional<SetUpState> state = Optional.empty();

    SetUpRole(ForkJob job, ExtensionContext context) {
        this.job = job;
        setUp = new ScenarioSetUp(context);
    }

    @Override
    public void begin() {
        if (!job.hasServed()) {
            Set<Thread> threads = Thread.getAllStackTraces().keySet();
            Map<String, String> set = TestJvm.propertiesSetBy(setUp::runForThisBuild);
            // The JDK fills these in when they are first needed.
            set.keySet().removeIf(name -> name.startsWith("sun.") || name.equals("user.timezone"));
            state = Optional.of(new SetUpState(
                    set, !threads.containsAll(Thread.getAllStackTraces().keySet())));
        }
    }

    @Override
    public boolean callsHere() {
        return false;
    }

    @Override
    public void run(ReflectiveInvocationContext<Method> invocation, ScenarioBinder binder) throws IOException {
        if (state.isPresent()) {
            job.hold(state.get());
        }
    }

    @Override
    public void end() throws Throwable {
        Optional<Throwable> thrown = setUp.cleanUp();
        if (thrown.isPresent()) {
            throw thrown.get();
        }
    }
}
