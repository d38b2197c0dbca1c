package io.perfscenario.internal.platform;

import io.perfscenario.PerfScenario;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.compare.ModuleUnderTest;
import io.perfscenario.internal.os.Io;
import io.perfscenario.internal.plan.Amounts;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Disabled;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.discovery.UniqueIdSelector;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** All scenarios that JUnit finds in a module's compiled tests, today's or the base's, whichever the build selects. */
public final class Discovery {
    /** By the folders of the tests. Surefire may launch JUnit once for each class. */
    private static final Map<Set<Path>, Discovery> KNOWN = new ConcurrentHashMap<>();

    private final ClassLoader loader;
    private final PlannedScenarios found;
    private final List<Planned> scenarios;

    private Discovery(ClassLoader loader, Set<Path> roots) {
        this.loader = loader;
        found = withLauncher(launcher -> new PlannedScenarios(launcher.discover(request()
                .selectors(DiscoverySelectors.selectClasspathRoots(roots))
                .filters(TagFilter.includeTags(TestNode.TAG))
                .build())));
        scenarios = found.all();
    }

    static Discovery today(ModuleUnderTest module) {
        Project project = module.project();
        return KNOWN.computeIfAbsent(
                roots(module.build(), project.module(), project.testClasses()),
                roots -> new Discovery(Thread.currentThread().getContextClassLoader(), roots));
    }

    /** Empty if the base has no tests, or they do not compile. No test's code runs. */
    public static Optional<Discovery> of(Reference.Base base) {
        return base.testClasses()
                .map(classes -> KNOWN.computeIfAbsent(
                        roots(base.ownCopy(), base.module(), classes),
                        roots -> new Discovery(new BaseLoader(base.ownCopy()), roots)));
    }

    /** The folders of one source set, of which Gradle has one for each language. */
    private static Set<Path> roots(Build build, Path module, Path testClasses) {
        return Stream.concat(
                        Stream.of(testClasses),
                        build.classPath().stream()
                                .filter(entry -> entry.startsWith(module) && entry.endsWith(testClasses.getFileName())))
                .filter(Files::isDirectory)
                .collect(Collectors.toSet());
    }

    /** Titles by full name. */
    Map<String, String> titles() {
        Map<String, String> titles = new TreeMap<>();
        scenarios.forEach(
                scenario -> titles.put(scenario.name().key(), scenario.name().title()));
        return titles;
    }

    /** The scenarios that do not have {@link Disabled}. */
    public Stream<Planned> enabled() {
        return scenarios.stream()
                .filter(scenario -> !AnnotationSupport.isAnnotated(scenario.testClass(), Disabled.class)
                        && !AnnotationSupport.isAnnotated(scenario.method(), Disabled.class));
    }

    /** These tests have their own default floor, if the change edits that in junit-platform.properties. */
    public double defaultFloor(ClassLoader ofToday, Settings today) {
        Optional<Double> own = floorIn(loader);
        return own.equals(floorIn(ofToday)) ? today.minThroughputPercent() : own.orElse(Settings.DEFAULT_FLOOR);
    }

    private static Optional<Double> floorIn(ClassLoader loader) {
        Properties properties = new Properties();
        try (InputStream file = loader.getResourceAsStream("junit-platform.properties")) {
            if (file != null) {
                properties.load(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Amounts.parse(properties.getProperty("perf.minThroughputPercent", ""), Metric.Unit.COUNT);
    }

    /** Calls these scenarios once, and names those, or their invocations, that JUnit skips. */
    Set<String> skipped(Set<String> keys) {
        TestPlan all = found.plan();
        List<UniqueIdSelector> selectors = all.getRoots().stream()
                .flatMap(root -> all.getDescendants(root).stream())
                .filter(node -> all.getChildren(node).isEmpty()
                        && found.under(node).stream()
                                .anyMatch(it -> keys.contains(it.name().key())))
                .map(node -> DiscoverySelectors.selectUniqueId(node.getUniqueIdObject()))
                .toList();
        return withLauncher(launcher -> {
            PlannedScenarios selected = new PlannedScenarios(
                    launcher.discover(request().selectors(selectors).build()));
            Set<String> skipped = new HashSet<>();
            launcher.execute(selected.plan(), new TestExecutionListener() {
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
        });
    }

    private static LauncherDiscoveryRequestBuilder request() {
        return LauncherDiscoveryRequestBuilder.request()
                .configurationParameter(SettingsReader.fixedByCheck("perf.mode"), "smoke")
                .configurationParameter(SettingsReader.fixedByCheck("perf.shard"), "1/1")
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false");
    }

    /** JUnit takes classes and its configuration from the thread's class loader. */
    private <T> T withLauncher(Function<Launcher, T> work) {
        Thread thread = Thread.currentThread();
        ClassLoader own = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            // The base may have a front end that today's build lacks.
            Map<Class<?>, TestEngine> engines = new LinkedHashMap<>();
            Stream.of(own, loader)
                    .flatMap(from -> ServiceLoader.load(TestEngine.class, from).stream())
                    .filter(engine -> engine.type().getName().matches("(org\\.junit\\.jupiter|io\\.perfscenario)\\..*"))
                    .forEach(engine -> engines.putIfAbsent(engine.type(), engine.get()));
            return work.apply(LauncherFactory.create(LauncherConfig.builder()
                    .enableTestEngineAutoRegistration(false)
                    .enableTestExecutionListenerAutoRegistration(false)
                    .enableLauncherDiscoveryListenerAutoRegistration(false)
                    .enableLauncherSessionListenerAutoRegistration(false)
                    .enablePostDiscoveryFilterAutoRegistration(false)
                    .addTestEngines(engines.values().toArray(TestEngine[]::new))
                    .build()));
        } catch (RuntimeException | LinkageError | ServiceConfigurationError e) {
            String whose = loader instanceof BaseLoader ? "base" : "module";
            throw new PerfException("JUnit cannot list the " + whose + "'s scenarios (" + e + ").", e);
        } finally {
            thread.setContextClassLoader(own);
        }
    }

    /** Gives the base's classes today's JUnit and annotations, so that today's code can read and run them. */
    private static final class BaseLoader extends URLClassLoader {
        private static final Pattern TODAYS = Pattern.compile("io\\.perfscenario\\.(jmh\\.)?[A-Z][\\w$]*"
                + "|(io\\.perfscenario\\.internal|org\\.(junit|opentest4j|openjdk\\.jmh\\.(annotations|infra)))\\..*");

        BaseLoader(Build base) {
            super(
                    base.classPath().stream()
                            .map(entry -> Io.get(entry.toUri()::toURL))
                            .toArray(URL[]::new),
                    getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (TODAYS.matcher(name).matches()) {
                try {
                    return Class.forName(name, false, PerfScenario.class.getClassLoader());
                } catch (ClassNotFoundException onlyInTheBase) {
                    // Such as a module of JUnit that the change drops.
                }
            }
            return super.findClass(name);
        }
    }
}
