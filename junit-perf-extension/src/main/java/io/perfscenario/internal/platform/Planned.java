package io.perfscenario.internal.platform;

import io.perfscenario.internal.plan.ScenarioName;
import java.lang.reflect.Method;
import java.util.Optional;

/**
 * A scenario that JUnit has found. All invocations of a method have its name.
 *
 * @param method empty unless Jupiter runs it
 */
public record Planned(ScenarioName name, Class<?> testClass, Optional<Method> method) {
    static Planned of(Class<?> testClass, Method method) {
        return new Planned(ScenarioNames.of(testClass, method, ""), testClass, Optional.of(method));
    }
}
