package io.perfscenario.internal.platform;

import io.perfscenario.PerfScenario;
import io.perfscenario.internal.jupiter.Hooks;
import io.perfscenario.internal.plan.ScenarioName;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Optional;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;

/** Reads a scenario's name off its method. */
public final class ScenarioNames {
    private ScenarioNames() {}

    public static ScenarioName of(ExtensionContext context, String arguments) {
        ScenarioName name = of(context.getRequiredTestClass(), context.getRequiredTestMethod(), arguments);
        Hooks hooks = new Hooks(context);
        return hooks.inheritors().isEmpty()
                ? name
                : name.inheritedBy(hooks.outermost().getName());
    }

    /** The name that all invocations of a method share, with these arguments after it. */
    public static ScenarioName of(Class<?> testClass, Method method, String arguments) {
        long namesakes =
                AnnotationSupport.findAnnotatedMethods(testClass, PerfScenario.class, HierarchyTraversalMode.TOP_DOWN)
                        .stream()
                        .filter(other -> other.getName().equals(method.getName()))
                        .count();
        return ScenarioName.of(
                testClass.getName(),
                method.getName(),
                Optional.of(Arrays.stream(method.getParameterTypes())
                                .map(Class::getSimpleName)
                                .toList())
                        .filter(any -> namesakes > 1),
                AnnotationSupport.findAnnotation(method, PerfScenario.class)
                        .orElseThrow()
                        .baseline(),
                arguments);
    }
}
