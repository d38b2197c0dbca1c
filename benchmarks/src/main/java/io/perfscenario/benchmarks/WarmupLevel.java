package io.perfscenario.benchmarks;

import io.perfscenario.AfterScenario;
import io.perfscenario.BeforeScenario;
import io.perfscenario.PerfScenario;
import io.perfscenario.Variant;
import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.jupiter.JupiterFrontEnd;
import io.perfscenario.internal.measure.HeldFork;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.protocol.Assignment;
import io.perfscenario.internal.report.Figures;
import java.io.File;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * Whether the automatic warm-up is long enough: a fork's speed in the runs that the product would measure, over its own
 * speed after a minute. The machine changes by far more than the answer meanwhile, so both times the fork takes turns
 * with one that is already a minute old.
 */
final class WarmupLevel {
    private static final Duration SETTLED = Duration.ofSeconds(60);
    private static final int LATE_RUNS = 15;

    private record Load(String uniqueId, Class<?> test, Method method) {
        PerfScenario scenario() {
            return method.getAnnotation(PerfScenario.class);
        }

        String title() {
            return test.getSimpleName() + "." + method.getName();
        }
    }

    private record Level(double warmupSeconds, double percent) {}

    private WarmupLevel() {}

    static void run(Path scratch, String titles, int forks) {
        List<Load> loads = derbyLoads().stream()
                .filter(load -> load.title().matches(titles))
                .toList();
        if (loads.isEmpty()) {
            throw new IllegalArgumentException("No Derby load has a title that matches " + titles);
        }
        Benchmarks.heading("Scenario", "Median warm-up, s", "Median fork, % of its level after 60 s", "Each fork");
        for (Load load : loads) {
            List<Level> levels;
            invoke(load, BeforeScenario.class);
            try {
                levels = measure(() -> start(load, scratch), forks);
            } finally {
                invoke(load, AfterScenario.class);
            }
            Benchmarks.row(
                    load.title(),
                    Benchmarks.median(levels.stream().mapToDouble(Level::warmupSeconds)),
                    Benchmarks.median(levels.stream().mapToDouble(Level::percent)),
                    levels.stream()
                            .map(level -> Figures.number(level.percent()))
                            .collect(Collectors.joining(", ")));
        }
    }

    private static List<Level> measure(Supplier<HeldFork> starter, int forks) {
        List<Level> levels = new ArrayList<>();
        try (HeldFork old = starter.get()) {
            old.runUntil(SETTLED);
            while (levels.size() < forks) {
                try (HeldFork fresh = starter.get()) {
                    int runs = fresh.warmUp();
                    double seconds = fresh.age().toMillis() / 1e3;
                    double early = fresh.beside(old, runs);
                    fresh.runUntil(SETTLED);
                    levels.add(new Level(seconds, 100 * early / fresh.beside(old, LATE_RUNS)));
                }
            }
        }
        return levels;
    }

    /** Those that leave the warm-up to the product. A table of variants only repeats one of them. */
    private static List<Load> derbyLoads() {
        TestPlan plan = LauncherFactory.create()
                .discover(LauncherDiscoveryRequestBuilder.request()
                        .selectors(DiscoverySelectors.selectPackage("io.perfscenario.derby"))
                        .build());
        return plan.getRoots().stream()
                .flatMap(root -> plan.getDescendants(root).stream())
                .flatMap(test -> test.getSource().stream()
                        .filter(MethodSource.class::isInstance)
                        .map(MethodSource.class::cast)
                        .map(source -> new Load(test.getUniqueId(), source.getJavaClass(), source.getJavaMethod())))
                .filter(load -> load.method().isAnnotationPresent(PerfScenario.class)
                        && load.scenario().warmups() == PerfScenario.UNSET
                        && load.method().getAnnotationsByType(Variant.class).length == 0)
                .sorted(Comparator.comparing(Load::title))
                .toList();
    }

    private static HeldFork start(Load load, Path scratch) {
        Workload workload = new Workload(
                Math.max(1, load.scenario().threads()), Optional.empty(), 1, "ops", Optional.empty(), false);
        Map<String, String> properties = System.getProperties().stringPropertyNames().stream()
                .collect(Collectors.toMap(name -> name, System::getProperty));
        Build build = new Build(
                Path.of(System.getProperty("java.home")),
                Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                        .map(Path::of)
                        .toList());
        return new HeldFork(
                new Assignment(JupiterFrontEnd.class, load.uniqueId(), "", Map.of(), properties, Map.of())
                        .with(load.uniqueId(), Map.of(), workload, Assignment.Job.TIME, false),
                build,
                scratch);
    }

    private static void invoke(Load load, Class<? extends Annotation> hook) {
        AnnotationSupport.findAnnotatedMethods(load.test(), hook, HierarchyTraversalMode.TOP_DOWN)
                .forEach(method -> ReflectionSupport.invokeMethod(method, null));
    }
}
