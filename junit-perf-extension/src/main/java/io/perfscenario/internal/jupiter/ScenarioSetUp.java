package io.perfscenario.internal.jupiter;

import io.perfscenario.internal.platform.TestJvm;
import io.perfscenario.internal.protocol.UserFailures;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The {@code @BeforeScenario} and {@code @AfterScenario} methods that run in this JVM. */
final class ScenarioSetUp {
    private final ExtensionContext context;
    private final Hooks hooks;
    private final List<Hooks.Hook> cleanUp = new ArrayList<>();
    private final Map<String, String> sharedProperties = new HashMap<>();
    private boolean ranForBuild;

    ScenarioSetUp(ExtensionContext context) {
        this.context = context;
        hooks = new Hooks(context);
    }

    boolean exists() {
        return !hooks.setUp(true).isEmpty() || !hooks.setUp(false).isEmpty();
    }

    void runShared() {
        sharedProperties.putAll(TestJvm.propertiesSetBy(() -> run(true)));
    }

    /** The system properties that shared set-up has set. A path in one is the same for all sides. */
    Map<String, String> sharedProperties() {
        return Map.copyOf(sharedProperties);
    }

    /** Does nothing the second time. */
    void runForThisBuild() {
        if (!ranForBuild) {
            ranForBuild = true;
            run(false);
        }
    }

    private void run(boolean shared) {
        cleanUp.addAll(0, hooks.cleanUp(shared));
        hooks.setUp(shared).forEach(hook -> context.getExecutableInvoker().invoke(hook.method()));
    }

    /** Runs every method that is due, whatever the others throw, and returns the first failure. */
    Optional<Throwable> cleanUp() {
        UserFailures failures = new UserFailures();
        cleanUp.forEach(
                hook -> failures.run(() -> context.getExecutableInvoker().invoke(hook.method())));
        return failures.first();
    }
}
