package io.perfscenario.internal.jupiter;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.compare.ScenarioCode;
import io.perfscenario.internal.plan.OwnCode;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.platform.Discovery;
import io.perfscenario.internal.platform.Planned;
import io.perfscenario.internal.platform.ScenarioNames;
import io.perfscenario.internal.platform.Session;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.engine.UniqueId;

/** Reads another commit's copies of today's scenarios from its compiled tests. */
record BaseCopies(Reference.Base base) {
    Optional<ScenarioCode.Copy> find(ExtensionContext invocation, String arguments) {
        Class<?> testClass = invocation.getRequiredTestClass();
        String key = ScenarioNames.of(testClass, invocation.getRequiredTestMethod(), "")
                .key();
        Optional<Discovery> tests = Discovery.of(base);
        Planned old = tests.stream()
                .flatMap(Discovery::enabled)
                .filter(scenario ->
                        scenario.name().key().equals(key) && scenario.method().isPresent())
                .findFirst()
                .orElse(null);
        if (old == null) {
            return Optional.empty();
        }
        Method method = old.method().orElseThrow();
        Settings today = Session.of(invocation).settings();
        Optional<Plan> plan;
        try {
            double floor = tests.orElseThrow().defaultFloor(testClass.getClassLoader(), today);
            plan = Optional.of(PlanReader.read(method, new Hooks(old.testClass()), today, floor));
        } catch (PerfException notValidToday) {
            plan = Optional.empty();
        }
        ScenarioName name = old.name();
        return Optional.of(new ScenarioCode.Copy(
                new ScenarioName(key + arguments, name.title(), name.testClass(), name.method()),
                plan,
                OwnCode.of(name),
                idOf(method, UniqueId.parse(invocation.getParent().orElseThrow().getUniqueId()))));
    }

    /** Today's unique id with the old method's signature. */
    private static String idOf(Method old, UniqueId today) {
        UniqueId.Segment last = today.getLastSegment();
        String signature = Stream.of(old.getParameterTypes())
                .map(Class::getName)
                .collect(Collectors.joining(", ", old.getName() + "(", ")"));
        return today.removeLastSegment()
                .append(last.getType(), last.getValue().replaceFirst("[^#]*$", "") + signature)
                .toString();
    }
}
