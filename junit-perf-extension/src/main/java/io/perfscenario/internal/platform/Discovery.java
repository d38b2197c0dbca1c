package io.perfscenario.internal.platform;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Build;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Asks JUnit for all scenarios in a module's compiled tests, whichever of them the build selects. */
final class Discovery {
    private Discovery() {}

    /** The folders of one source set, of which Gradle has one for each language. */
    static Set<Path> roots(Build build, Path module, Path testClasses) {
        return Stream.concat(
                        Stream.of(testClasses),
                        build.classPath().stream()
                                .filter(entry -> entry.startsWith(module) && entry.endsWith(testClasses.getFileName())))
                .filter(Files::isDirectory)
                .collect(Collectors.toSet());
    }

    /** Titles by full name. */
    static Map<String, String> titles(Set<Path> roots) {
        Map<String, String> titles = new TreeMap<>();
        new PlannedScenarios(discover(roots))
                .all()
                .forEach(scenario ->
                        titles.put(scenario.name().key(), scenario.name().title()));
        return titles;
    }

    /** As {@link #titles}, in another commit's build. */
    static Map<String, String> titlesIn(Build other, Set<Path> roots) {
        return cast(callIn(other, "titles", roots));
    }

    /** Calls these scenarios once in another commit's build, and names those, or their invocations, that it skips. */
    static Set<String> skippedIn(Build other, Set<Path> roots, Set<String> scenarios) {
        return cast(callIn(other, "skipped", roots, scenarios));
    }

    static Set<String> skipped(Set<Path> roots, Set<String> scenarios) {
        PlannedScenarios all = new PlannedScenarios(discover(roots));
        Set<UniqueId> ids = all.plan().getRoots().stream()
                .flatMap(root -> all.plan().getDescendants(root).stream())
                .filter(node -> all.plan().getChildren(node).isEmpty()
                        && all.under(node).stream()
                                .anyMatch(it -> scenarios.contains(it.name().key())))
                .map(TestIdentifier::getUniqueIdObject)
                .collect(Collectors.toSet());
        Launcher launcher = launcher();
        TestPlan plan = launcher.discover(request()
                .selectors(ids.stream().map(DiscoverySelectors::selectUniqueId).toList())
                .build());
        PlannedScenarios selected = new PlannedScenarios(plan);
        Set<String> skipped = new HashSet<>();
        launcher.execute(plan, new TestExecutionListener() {
            @Override
            public void executionSkipped(TestIdentifier node, String reason) {
                selected.under(node)
                        .forEach(scenario ->
                                skipped.add(selected.nameOf(scenario, node).key()));
            }

            @Override
            public void executionFinished(TestIdentifier node, TestExecutionResult result) {
                if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
                    executionSkipped(node, "");
                }
            }
        });
        return skipped;
    }

    private static TestPlan discover(Set<Path> roots) {
        return launcher()
                .discover(request()
                        .selectors(DiscoverySelectors.selectClasspathRoots(roots))
                        .filters(TagFilter.includeTags(PlannedScenarios.TAG))
                        .build());
    }

    private static LauncherDiscoveryRequestBuilder request() {
        return LauncherDiscoveryRequestBuilder.request()
                .configurationParameter(SettingsReader.fixedByCheck("perf.mode"), "smoke")
                .configurationParameter(SettingsReader.fixedByCheck("perf.shard"), "1/1")
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false");
    }

    private static Launcher launcher() {
        return LauncherFactory.create(LauncherConfig.builder()
                .enableTestEngineAutoRegistration(false)
                .enableTestExecutionListenerAutoRegistration(false)
                .enableLauncherDiscoveryListenerAutoRegistration(false)
                .enableLauncherSessionListenerAutoRegistration(false)
                .enablePostDiscoveryFilterAutoRegistration(false)
                .addTestEngines(ServiceLoader.load(TestEngine.class).stream()
                        .map(ServiceLoader.Provider::get)
                        .filter(engine -> engine.getId().equals("junit-jupiter")
                                || engine.getId().startsWith(PlannedScenarios.ENGINES))
                        .toArray(TestEngine[]::new))
                .build());
    }

    /** In a class loader that shares only the JDK with this one, so arguments and answers are of the JDK's types. */
    private static Object callIn(Build other, String name, Object... arguments) {
        Thread thread = Thread.currentThread();
        ClassLoader own = thread.getContextClassLoader();
        try (URLClassLoader loader = other.loader(ClassLoader.getPlatformClassLoader())) {
            thread.setContextClassLoader(loader);
            Method method = loader.loadClass(Discovery.class.getName())
                    .getDeclaredMethod(
                            name, Stream.of(arguments).map(any -> Set.class).toArray(Class<?>[]::new));
            method.setAccessible(true);
            return method.invoke(null, arguments);
        } catch (IOException | ReflectiveOperationException | LinkageError e) {
            throw new PerfException(
                    "JUnit cannot list the base's scenarios (" + (e.getCause() == null ? e : e.getCause()) + ").", e);
        } finally {
            thread.setContextClassLoader(own);
        }
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private static <T> T cast(Object answer) {
        return (T) answer;
    }
}
