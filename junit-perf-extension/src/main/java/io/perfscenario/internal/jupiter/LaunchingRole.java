package io.perfscenario.internal.jupiter;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.flow.Conclusion;
import io.perfscenario.internal.os.SetUpLock;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.platform.ScenarioNames;
import io.perfscenario.internal.platform.Session;
import io.perfscenario.internal.platform.TestJvm;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.opentest4j.TestAbortedException;

/** In the test's own JVM: runs the scenario's hooks, has it measured, and turns its verdict into the test's outcome. */
final class LaunchingRole implements Role {
    private final ExtensionContext context;
    private final Session session;
    private final ScenarioSetUp setUp;
    private final Plan plan;
    private final Deque<Runnable> undo = new ArrayDeque<>();
    private ScenarioName name;

    private boolean reached;
    private Optional<Conclusion> concluded = Optional.empty();

    LaunchingRole(ExtensionContext context) {
        this.context = context;
        session = Session.of(context);
        name = ScenarioNames.of(context.getRequiredTestClass(), context.getRequiredTestMethod(), "");
        setUp = new ScenarioSetUp(context);
        Hooks hooks = new Hooks(context);
        try {
            TestTemplates.refuseCompetitors(context.getRequiredTestMethod());
            hooks.validate();
            plan = PlanReader.read(
                    context.getRequiredTestMethod(),
                    hooks,
                    session.settings(),
                    session.settings().minThroughputPercent());
        } catch (PerfException e) {
            session.reportError(name, e);
            throw e;
        }
    }

    @Override
    public void begin() throws InterruptedException {
        session.begin();
        if (session.measures() && setUp.exists()) {
            String waiting = name.title() + " waits for a scenario with @BeforeScenario in another JVM of this build";
            undo.push(SetUpLock.acquire(session.module().project().root(), () -> Session.print(waiting))::close);
        }
        setUp.runShared();
        if (!session.measures() || !plan.mayCompareBuilds(session.settings())) {
            setUp.runForThisBuild();
        }
        if (TestJvm.isDebugged() && callsHere()) {
            plan.variants().get(0).properties().forEach((key, value) -> {
                String old = System.setProperty(key, value);
                undo.push(() -> System.getProperties().compute(key, (same, ours) -> old));
            });
        }
    }

    @Override
    public boolean callsHere() {
        return TestJvm.isDebugged()
                || (session.isSmoke() ? !plan.hasVariants() : plan.sizes().inTestJvm());
    }

    @Override
    public void run(ReflectiveInvocationContext<Method> invocation, ScenarioBinder binder) throws Throwable {
        reached = true;
        String arguments = ArgumentNames.of(context, invocation.getArguments());
        name = ScenarioNames.of(context.getRequiredTestClass(), context.getRequiredTestMethod(), arguments);
        Hooks hooks = new Hooks(context);
        if (!hooks.inheritors().isEmpty()) {
            name = name.inheritedBy(hooks.outermost().getName());
        }
        session.requireUnique(name, context.getUniqueId());
        JupiterScenario code =
                new JupiterScenario(context, name, arguments, plan.workload(), setUp, () -> binder.of(invocation));
        concluded = session.run(name, plan, code, callsHere());
    }

    @Override
    public void end() throws Throwable {
        try {
            Optional<Throwable> earlier = context.getExecutionException();
            Optional<Throwable> fromHooks = setUp.cleanUp();
            Optional<Throwable> thrown = earlier.or(() -> fromHooks);
            boolean stands = concluded.filter(Conclusion::outranksAssumption).isPresent()
                    && Stream.concat(earlier.stream(), fromHooks.stream())
                            .allMatch(TestAbortedException.class::isInstance);
            if (thrown.isEmpty() || stands) {
                conclude();
                return;
            }
            session.reportError(name, thrown.get());
            if (fromHooks.isPresent()) {
                throw fromHooks.get();
            }
        } finally {
            undo.forEach(Runnable::run);
        }
    }

    private void conclude() {
        if (!reached || (session.measures() && concluded.isEmpty())) {
            PerfException unmeasured = new PerfException(name.title() + " was not measured: another extension "
                    + (reached ? "swallowed its failure" : "ran the method in place of PerfScenario")
                    + ". Move the scenario to a class without that extension.");
            session.reportError(name, unmeasured);
            throw unmeasured;
        }
        session.end(name, context.getUniqueId(), concluded);
    }
}
