package io.perfscenario.internal.jupiter;

import io.perfscenario.AfterRun;
import io.perfscenario.AfterScenario;
import io.perfscenario.BeforeIteration;
import io.perfscenario.BeforeRun;
import io.perfscenario.BeforeScenario;
import io.perfscenario.Counters;
import io.perfscenario.PerThread;
import io.perfscenario.PerfLimit;
import io.perfscenario.PerfResult;
import io.perfscenario.Sink;
import io.perfscenario.internal.PerfException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;

/** The methods that belong with a scenario: those of its class, and of the classes that it is nested in. */
final class Hooks {
    private final List<Class<?>> classes;

    /** A method, and the test class whose instance it is called on. */
    record Hook(Class<?> testClass, Method method) {
        <A extends Annotation> A annotation(Class<A> type) {
            return AnnotationSupport.findAnnotation(method, type).orElseThrow();
        }
    }

    Hooks(ExtensionContext context) {
        classes = Stream.iterate(
                        context, Objects::nonNull, inner -> inner.getParent().orElse(null))
                .<Class<?>>flatMap(outer -> outer.getTestClass().stream())
                .distinct()
                .toList();
    }

    /** For a class that JUnit is not running. */
    Hooks(Class<?> testClass) {
        classes = Stream.<Class<?>>iterate(
                        testClass,
                        Objects::nonNull,
                        type -> Modifier.isStatic(type.getModifiers()) ? null : type.getEnclosingClass())
                .toList();
    }

    /** The outer classes that inherit a nested class, and so are not the ones that its name gives. */
    List<Class<?>> inheritors() {
        return IntStream.range(1, classes.size())
                .filter(i -> classes.get(i) != classes.get(i - 1).getEnclosingClass())
                .<Class<?>>mapToObj(classes::get)
                .toList();
    }

    Class<?> outermost() {
        return classes.get(classes.size() - 1);
    }

    boolean hasRunHooks() {
        return !before(BeforeRun.class).isEmpty() || !after(AfterRun.class).isEmpty();
    }

    /** Outer classes' and superclasses' first, as with {@code @BeforeEach}. */
    List<Hook> before(Class<? extends Annotation> annotation) {
        List<Hook> hooks = new ArrayList<>();
        classes.forEach(type -> hooks.addAll(0, find(type, annotation, HierarchyTraversalMode.TOP_DOWN)));
        return hooks;
    }

    /** Inner classes' and subclasses' first, as with {@code @AfterEach}. */
    List<Hook> after(Class<? extends Annotation> annotation) {
        return classes.stream()
                .flatMap(type -> find(type, annotation, HierarchyTraversalMode.BOTTOM_UP).stream())
                .toList();
    }

    /** The factory for each type of per-thread state. */
    Map<Class<?>, Hook> perThread() {
        Map<Class<?>, Hook> factories = new LinkedHashMap<>();
        for (Hook hook : before(PerThread.class)) {
            Class<?> type = hook.method().getReturnType();
            require(!type.isPrimitive(), PerThread.class, hook, "must return an object");
            require(
                    factories.put(type, hook) == null,
                    PerThread.class,
                    hook,
                    "is the second one to return " + type.getSimpleName() + ", and parameters are matched by type");
        }
        return factories;
    }

    /** The {@code @BeforeScenario} methods that all sides share, or those that run for each build. */
    List<Hook> setUp(boolean shared) {
        return before(BeforeScenario.class).stream()
                .filter(hook -> hook.annotation(BeforeScenario.class).shared() == shared)
                .toList();
    }

    /** The {@code @AfterScenario} methods that follow {@link #setUp}. Where no set-up is for each build, all are shared. */
    List<Hook> cleanUp(boolean shared) {
        boolean allShared = setUp(false).isEmpty();
        return after(AfterScenario.class).stream()
                .filter(hook -> !takesResult(hook)
                        && (allShared || hook.annotation(AfterScenario.class).shared()) == shared)
                .toList();
    }

    boolean inspectsResult() {
        return after(AfterScenario.class).stream().anyMatch(Hooks::takesResult);
    }

    static boolean takesResult(Hook hook) {
        return List.of(hook.method().getParameterTypes()).contains(PerfResult.class);
    }

    void validate() {
        for (Class<?> type : classes) {
            if (!AnnotationSupport.findRepeatableAnnotations(type, PerfLimit.class)
                    .isEmpty()) {
                throw new PerfException(
                        "@PerfLimit on the class " + type.getSimpleName() + " applies only to the"
                                + " benchmarks of @JmhScenarios. Put it on each scenario, and keep benchmarks in a class of their own.");
            }
        }
        for (Class<? extends Annotation> annotation : List.of(BeforeScenario.class, AfterScenario.class)) {
            for (Hook hook : before(annotation)) {
                require(
                        Modifier.isStatic(hook.method().getModifiers()),
                        annotation,
                        hook,
                        "must be static, because it runs in another JVM than the instance that is measured");
            }
        }
        Set<Class<?>> offered = new HashSet<>(perThread().keySet());
        offered.addAll(List.of(Sink.class, Counters.class));
        for (Hook hook : before(BeforeIteration.class)) {
            require(
                    Stream.of(hook.method().getParameters())
                            .allMatch(parameter ->
                                    offered.contains(parameter.getType()) || InputSizes.isWantedBy(parameter)),
                    BeforeIteration.class,
                    hook,
                    "can take only a Sink, Counters and @PerThread state, or an @InputSize");
        }
    }

    static String describe(Method method) {
        return method.getDeclaringClass().getSimpleName() + "." + method.getName();
    }

    private static List<Hook> find(
            Class<?> type, Class<? extends Annotation> annotation, HierarchyTraversalMode order) {
        return AnnotationSupport.findAnnotatedMethods(type, annotation, order).stream()
                .map(method -> new Hook(type, method))
                .toList();
    }

    private static void require(boolean holds, Class<? extends Annotation> annotation, Hook hook, String otherwise) {
        if (!holds) {
            throw new PerfException(
                    "@" + annotation.getSimpleName() + " method " + describe(hook.method()) + " " + otherwise + ".");
        }
    }
}
