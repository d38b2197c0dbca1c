package io.perfscenario.internal.jupiter;

import io.perfscenario.Counters;
import io.perfscenario.PerfScenario;
import io.perfscenario.Sink;
import io.perfscenario.internal.model.PerfException;
import io.perfscenario.internal.model.ScenarioName;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.TestReporter;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.UniqueId;

/** Names a scenario by its class, method and argument values, and never by its position among invocations. */
final class ScenarioNames {
    private static final int MAX_TITLE_ARGUMENTS = 80;
    private static final String PARAMS = "org.junit.jupiter.params.";
    private static final Pattern IDENTITY =
            Pattern.compile("[\\w$;]@[0-9a-f]{5,8}(?![\\w.])|\\$\\$Lambda|/0x[0-9a-f]{8}|hashCode: \\d+");
    private static final Pattern INDEX = Pattern.compile("^\\[\\d+]\\s*");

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

    /** The invocation's own arguments as text, such as {@code [1000, heap]}; empty text if it has none. */
    static String arguments(ExtensionContext context, List<Object> resolved) {
        StringBuilder text = new StringBuilder();
        for (ExtensionContext outer = context;
                outer != null;
                outer = outer.getParent().orElse(null)) {
            if (UniqueId.parse(outer.getUniqueId()).getLastSegment().getType().equals("class-template-invocation")) {
                text.insert(0, "[" + displayed(outer, outer.getRequiredTestClass()) + "]");
            }
        }
        Method method = context.getRequiredTestMethod();
        if (Templates.otherThanOurs(method).isEmpty()) {
            return text.toString();
        }
        Set<Class<?>> injected = new HashSet<>(
                new Hooks(context.getRequiredTestClass()).perThread().keySet());
        injected.addAll(List.of(Sink.class, Counters.class, TestInfo.class, TestReporter.class));
        Parameter[] parameters = method.getParameters();
        Object[] own = IntStream.range(0, parameters.length)
                .filter(i -> !injected.contains(parameters[i].getType()) && !isInjected(parameters[i]))
                .mapToObj(resolved::get)
                .toArray();
        String values = Arrays.deepToString(own);
        boolean stable = own.length > 0
                && Arrays.stream(own)
                        .allMatch(value -> value instanceof CharSequence
                                || !IDENTITY.matcher(Arrays.deepToString(new Object[] {value}))
                                        .find());
        return text + (stable ? values : "[" + displayed(context, method) + "]");
    }

    /** An annotation such as {@code @TempDir} or {@code @Mock} means that some other extension supplies it. */
    private static boolean isInjected(Parameter parameter) {
        return Arrays.stream(parameter.getAnnotations())
                .map(Annotation::annotationType)
                .anyMatch(type -> !isOfParams(type)
                        && !type.getSimpleName().matches("(?i)nullable|no[nt]null")
                        && Arrays.stream(type.getAnnotations()).noneMatch(meta -> isOfParams(meta.annotationType())));
    }

    private static boolean isOfParams(Class<?> annotation) {
        return annotation.getName().startsWith(PARAMS);
    }

    /** The display name, which is where {@code Named} arguments show. */
    private static String displayed(ExtensionContext context, AnnotatedElement element) {
        String name = INDEX.matcher(context.getDisplayName()).replaceFirst("");
        boolean positional = Arrays.stream(element.getAnnotations())
                .filter(annotation -> isOfParams(annotation.annotationType()))
                .anyMatch(annotation ->
                        annotation.toString().replace("[{index}]", "").contains("{index}"));
        Matcher identity = IDENTITY.matcher(name);
        if (name.isBlank() || positional || identity.find()) {
            throw new PerfException("The invocation \"" + context.getDisplayName() + "\" has no stable name, so its"
                    + " baseline could not be found again. Give each argument a toString(), or wrap it in"
                    + " Named.of(\"a name\", value) and keep {index} out of the display name.");
        }
        return withoutLabels(name, element);
    }

    /** JUnit shows an argument as {@code a}, {@code size=a} or {@code size = "a"}, by its version and javac's flags. */
    private static String withoutLabels(String arguments, AnnotatedElement element) {
        Stream<String> labels = element instanceof Class<?> type
                ? Stream.concat(
                        ReflectionSupport.findFields(type, field -> true, HierarchyTraversalMode.TOP_DOWN).stream()
                                .map(Field::getName),
                        Arrays.stream(type.getDeclaredConstructors()).flatMap(ScenarioNames::parameterNames))
                : parameterNames((Method) element);
        String label = labels.map(Pattern::quote).collect(Collectors.joining("|"));
        return arguments
                .replaceAll("(^|, )(?:" + label + ") ?= ?", "$1")
                .replaceAll("(^|, )([\"'])(.+?)\\2(?=, |$)", "$1$3");
    }

    private static Stream<String> parameterNames(Executable executable) {
        return Arrays.stream(executable.getParameters()).map(Parameter::getName);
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
