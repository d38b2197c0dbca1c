package io.perfscenario.internal.jupiter;

import io.perfscenario.PerfLimit;
import io.perfscenario.PerfScenario;
import io.perfscenario.Variant;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.platform.TestNode;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.EngineDiscoveryRequest;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.ClassSelector;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.discovery.MethodSelector;
import org.junit.platform.engine.discovery.UniqueIdSelector;
import org.junit.platform.engine.support.descriptor.EngineDescriptor;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.engine.support.discovery.EngineDiscoveryRequestResolver;
import org.junit.platform.engine.support.discovery.SelectorResolver;

/** Finds scenarios that are private or static or return a value, and limits with no {@code @PerfScenario}. */
record MisuseResolver(EngineDescriptor root) implements SelectorResolver {
    static void addTests(EngineDiscoveryRequest request, EngineDescriptor root) {
        EngineDiscoveryRequestResolver.<EngineDescriptor>builder()
                .addClassContainerSelectorResolver(type -> !misused(type).isEmpty())
                .addSelectorResolver(new MisuseResolver(root))
                .build()
                .resolve(request, root);
    }

    @Override
    public Resolution resolve(ClassSelector selector, Context context) {
        Class<?> type = selector.getJavaClass();
        Set<DiscoverySelector> parts = new LinkedHashSet<>();
        misused(type).forEach(method -> parts.add(DiscoverySelectors.selectMethod(type, method)));
        try {
            ReflectionSupport.findNestedClasses(type, inner -> AnnotationSupport.isAnnotated(inner, Nested.class))
                    .forEach(inner -> parts.add(DiscoverySelectors.selectClass(inner)));
        } catch (RuntimeException | LinkageError unloadable) {
            // Jupiter reports a class that cannot be loaded.
        }
        return parts.isEmpty() ? Resolution.unresolved() : Resolution.selectors(parts);
    }

    @Override
    public Resolution resolve(MethodSelector selector, Context context) {
        Class<?> type = selector.getJavaClass();
        for (Method method : misused(type)) {
            if (method.getName().equals(selector.getMethodName())) {
                Throwable why = new PerfException(
                        Hooks.describe(method) + " " + problem(method).orElseThrow() + ".");
                return Resolution.match(
                        Match.exact(TestNode.addRefused(root, type, MethodSource.from(type, method), why)));
            }
        }
        return Resolution.unresolved();
    }

    @Override
    public Resolution resolve(UniqueIdSelector selector, Context context) {
        List<UniqueId.Segment> segments = selector.getUniqueId().getSegments();
        int depth = root.getUniqueId().getSegments().size();
        return selector.getUniqueId().hasPrefix(root.getUniqueId()) && segments.size() > depth
                ? resolve(DiscoverySelectors.selectClass(segments.get(depth).getValue()), context)
                : Resolution.unresolved();
    }

    private static List<Method> misused(Class<?> type) {
        try {
            return Modifier.isAbstract(type.getModifiers())
                    ? List.of()
                    : ReflectionSupport.findMethods(
                            type, method -> problem(method).isPresent(), HierarchyTraversalMode.TOP_DOWN);
        } catch (LinkageError unloadable) {
            return List.of();
        }
    }

    private static Optional<String> problem(Method method) {
        if (!AnnotationSupport.isAnnotated(method, PerfScenario.class)) {
            boolean gated = !AnnotationSupport.findRepeatableAnnotations(method, PerfLimit.class)
                            .isEmpty()
                    || !AnnotationSupport.findRepeatableAnnotations(method, Variant.class)
                            .isEmpty();
            boolean isBenchmark = Stream.of(method.getAnnotations())
                    .anyMatch(it -> it.annotationType().getName().equals("org.openjdk.jmh.annotations.Benchmark"));
            return gated && !isBenchmark
                    ? Optional.of("has a @PerfLimit or @Variant, which mean nothing without @PerfScenario")
                    : Optional.empty();
        }
        if (Modifier.isPrivate(method.getModifiers()) || Modifier.isStatic(method.getModifiers())) {
            return Optional.of("is a @PerfScenario, so it must be neither private nor static");
        }
        return method.getReturnType() == void.class
                ? Optional.empty()
                : Optional.of("is a @PerfScenario, so it must return void: pass its result to a Sink parameter");
    }
}
