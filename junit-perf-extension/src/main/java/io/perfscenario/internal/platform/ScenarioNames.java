package io.perfscenario.internal.platform;

import io.perfscenario.PerfScenario;
import io.perfscenario.internal.plan.ScenarioName;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;

/** Reads a scenario's name off its method. */
public final class ScenarioNames {
    private ScenarioNames() {}

    static Stream<Method> methodsOf(Class<?> testClass) {
        return AnnotationSupport.findAnnotatedMethods(testClass, PerfScenario.class, HierarchyTraversalMode.TOP_DOWN)
                .stream();
    }

    /** The name that all invocations of a method share, with these arguments after it. */
    public static ScenarioName of(Class<?> testClass, Method method, String arguments) {
        long namesakes = methodsOf(testClass)
                .filter(other -> other.getName().equals(method.getName()))
                .count();
        List<String> types =
                Stream.of(method.getParameterTypes()).map(Class::getSimpleName).toList();
        return ScenarioName.of(
                testClass.getName(),
                method.getName(),
                namesakes > 1 ? Optional.of(types) : Optional.empty(),
                AnnotationSupport.findAnnotation(method, PerfScenario.class)
                        .orElseThrow()
                        .baseline(),
                arguments);
    }
}
