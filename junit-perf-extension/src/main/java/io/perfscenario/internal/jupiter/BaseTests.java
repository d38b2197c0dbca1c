package io.perfscenario.internal.jupiter;

import io.perfscenario.PerfScenario;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.compare.ScenarioCode;
import io.perfscenario.internal.plan.OwnCode;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.platform.BaseClasses;
import io.perfscenario.internal.platform.ScenarioNames;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.engine.UniqueId;

/** Reads the scenarios of another commit from its compiled tests, without running any of their code. */
public final class BaseTests {
    private record Known(ScenarioName name, Optional<Plan> plan, String signature) {}

    private final Map<String, Known> known = new HashMap<>();

    /** The loader is today's. */
    public BaseTests(Reference.Base base, Settings today, ClassLoader loader) {
        if (base.testClasses().isEmpty()) {
            return;
        }
        try (URLClassLoader old = BaseClasses.loader(base)) {
            double floor = BaseClasses.defaultFloor(old, loader, today);
            scenariosIn(base.testClasses().get(), old, (type, method) -> {
                ScenarioName name = ScenarioNames.of(type, method, "");
                known.put(name.key(), new Known(name, plan(type, method, today, floor), signature(method)));
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Optional<ScenarioCode.Copy> find(ExtensionContext invocation, String arguments) {
        Method method = invocation.getRequiredTestMethod();
        String template = invocation.getParent().orElseThrow().getUniqueId();
        UniqueId id = UniqueId.parse(template);
        String owner = id.getLastSegment().getValue().replaceFirst("[^#]*$", "");
        return Optional.ofNullable(known.get(ScenarioNames.of(invocation.getRequiredTestClass(), method, "")
                        .key()))
                .map(old -> new ScenarioCode.Copy(
                        new ScenarioName(
                                old.name().key() + arguments,
                                old.name().title(),
                                old.name().testClass(),
                                old.name().method()),
                        old.plan(),
                        OwnCode.of(old.name()),
                        id.removeLastSegment()
                                .append(id.getLastSegment().getType(), owner + old.signature())
                                .toString()));
    }

    /** As in JUnit's unique ids. */
    private static String signature(Method method) {
        return Stream.of(method.getParameterTypes())
                .map(Class::getName)
                .collect(Collectors.joining(", ", method.getName() + "(", ")"));
    }

    private static Optional<Plan> plan(Class<?> type, Method method, Settings settings, double floor) {
        try {
            return Optional.of(PlanReader.read(method, new Hooks(type), settings, floor));
        } catch (PerfException notValidToday) {
            return Optional.empty();
        }
    }

    private static void scenariosIn(Path folder, ClassLoader loader, BiConsumer<Class<?>, Method> found) {
        BaseClasses.enabledIn(folder, loader).forEach(type -> {
            try {
                AnnotationSupport.findAnnotatedMethods(type, PerfScenario.class, HierarchyTraversalMode.TOP_DOWN)
                        .stream()
                        .filter(method -> !BaseClasses.isDisabled(method))
                        .forEach(method -> found.accept(type, method));
            } catch (LinkageError notATest) {
                // JUnit could not have run it either.
            }
        });
    }
}
