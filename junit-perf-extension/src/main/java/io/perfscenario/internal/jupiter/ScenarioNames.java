package io.perfscenario.internal.jupiter;

import io.perfscenario.PerfScenario;
import io.perfscenario.internal.model.ScenarioName;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;

/** Names a scenario by its class, method and argument values, and never by its position among invocations. */
final class ScenarioNames {
    private static final int MAX_TITLE_ARGUMENTS = 80;

    private ScenarioNames() {}

    /** The name that all invocations of a method share, with these arguments after it. */
    static ScenarioName of(Class<?> testClass, Method method, String arguments) {
        String baseline = AnnotationSupport.findAnnotation(method, PerfScenario.class)
                .orElseThrow()
                .baseline();
        String member = method.getName() + overload(testClass, method);
        String simpleClass = testClass.getName().substring(testClass.getName().lastIndexOf('.') + 1);
        String shown = arguments.codePointCount(0, arguments.length()) <= MAX_TITLE_ARGUMENTS
                ? arguments
                : arguments.substring(0, arguments.offsetByCodePoints(0, MAX_TITLE_ARGUMENTS)) + "...]";
        return new ScenarioName(
                (baseline.isBlank() ? testClass.getName() + "#" + member : baseline) + arguments,
                simpleClass.replace('$', '.') + "." + member + shown,
                testClass.getName(),
                method.getName());
    }

    /** The parameter types, only where two scenarios share a name: adding a {@code Sink} must not lose a baseline. */
    private static String overload(Class<?> testClass, Method method) {
        long namesakes =
                AnnotationSupport.findAnnotatedMethods(testClass, PerfScenario.class, HierarchyTraversalMode.TOP_DOWN)
                        .stream()
                        .filter(other -> other.getName().equals(method.getName()))
                        .count();
        return namesakes < 2
                ? ""
                : Arrays.stream(method.getParameterTypes())
                        .map(Class::getSimpleName)
                        .collect(Collectors.joining(", ", "(", ")"));
    }
}
