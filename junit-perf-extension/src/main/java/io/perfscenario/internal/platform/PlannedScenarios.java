package io.perfscenario.internal.platform;

import io.perfscenario.PerfScenario;
import io.perfscenario.internal.plan.ScenarioName;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** The scenarios in one of JUnit's plans: its tests with the tag {@code perf}, from any of our front ends. */
record PlannedScenarios(TestPlan plan) {
    /** What the unique ids of our own engines start with. */
    private static final String OURS = "[engine:perfscenario";

    private static final String JUPITER = "[engine:junit-jupiter]";

    List<Planned> all() {
        return plan.getRoots().stream().flatMap(root -> under(root).stream()).toList();
    }

    /** The scenario that a node is or is an invocation of, or else those beneath it. */
    List<Planned> under(TestIdentifier node) {
        return at(node).map(List::of).orElseGet(() -> beneath(node).distinct().toList());
    }

    private Optional<Planned> at(TestIdentifier node) {
        if (!node.getTags().contains(TestTag.create(TestNode.TAG))) {
            return Optional.empty();
        }
        String id = node.getUniqueId().substring(node.getUniqueId().lastIndexOf("[engine:"));
        if (id.startsWith(JUPITER) && node.getSource().orElse(null) instanceof MethodSource source) {
            // Users may give the tag to ordinary tests too.
            return AnnotationSupport.isAnnotated(source.getJavaMethod(), PerfScenario.class)
                    ? Optional.of(Planned.of(source.getJavaClass(), source.getJavaMethod()))
                    : Optional.empty();
        }
        return node.isTest() && id.startsWith(OURS)
                ? classOf(node).map(type -> new Planned(nameIn(type, node.getDisplayName()), type, Optional.empty()))
                : Optional.empty();
    }

    /** A benchmark's display name is its whole title, and that of a misused method only the method's name. */
    private static ScenarioName nameIn(Class<?> type, String displayName) {
        ScenarioName name = ScenarioName.of(type.getName(), displayName, Optional.empty(), "", "");
        return displayName.contains(".")
                ? new ScenarioName(name.key(), displayName, name.testClass(), displayName)
                : name;
    }

    /** The name of a scenario's row, which tells an invocation from the others of its method. */
    ScenarioName nameOf(Planned scenario, TestIdentifier node) {
        ScenarioName name = scenario.name();
        String invocation = plan.getParent(node)
                .filter(parent ->
                        at(parent).isPresent() && !parent.getDisplayName().equals(node.getDisplayName()))
                .map(parent -> " " + node.getDisplayName())
                .orElse("");
        return new ScenarioName(name.key() + invocation, name.title() + invocation, name.testClass(), name.method());
    }

    private Stream<Planned> beneath(TestIdentifier node) {
        if (plan.getChildren(node).isEmpty()
                && node.getUniqueId().contains("class-template:")
                && node.getSource().orElse(null) instanceof ClassSource source) {
            // A parameterized class has no children until it runs.
            Class<?> type = source.getJavaClass();
            return ScenarioNames.methodsOf(type).map(method -> Planned.of(type, method));
        }
        return plan.getChildren(node).stream().flatMap(child -> under(child).stream());
    }

    /** The outermost, since a benchmark's own class need not be a test's. */
    private Optional<Class<?>> classOf(TestIdentifier node) {
        return plan.getParent(node)
                .filter(parent ->
                        !parent.getUniqueIdObject().getLastSegment().getType().equals("engine"))
                .flatMap(this::classOf)
                .or(() -> node.getSource()
                        .filter(ClassSource.class::isInstance)
                        .map(source -> ((ClassSource) source).getJavaClass()));
    }
}
