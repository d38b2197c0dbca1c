package io.perfscenario.internal.jupiter;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.compare.Scenario;
import io.perfscenario.internal.flow.Conclusion;
import io.perfscenario.internal.flow.ScenarioRun;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.platform.ScenarioNames;
import io.perfscenario.internal.platform.Session;
import io.perfscenario.internal.platform.TestOutcomes;
import io.perfscenario.internal.protocol.UserFailure;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** In the test's own JVM: runs the scenario's hooks, has it measured, and turns its verdict into the test's outcome. */
final class LaunchingRole implements Role {
    private final ExtensionContext context;
    private final Session session;
    private final ScenarioSetUp setUp;
    private final Plan plan;
    private final TestOutcomes outcomes;
    private final Deque<Runnable> undo = new ArrayDeque<>();
    private ScenarioName name;

    private boolean reached;
    private Optional<Conclusion> concluded = Optional.empty();

    LaunchingRole(ExtensionContext context) {
        this.context = context;
        session = Session.of(context);
        outcomes = new TestOutcomes(session);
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
            outcomes.reportError(name, e);
            throw e;
        }
    }

    @Override
    public void begin() throws InterruptedException {
        if (outcomes.measures()) {
            session.module().claimOutput();
            if (setUp.exists()) {
                undo.push(session.module().lockSetUp(name)::close);
            }
        }
        setUp.runShared();
        if (!outcomes.measures() || !plan.mayCompareBuilds(session.settings())) {
            setUp.runForThisBuild();
        }
        if (outcomes.isDebugged() && callsHere()) {
            plan.variants().get(0).properties().forEach((key, value) -> {
                String old = System.setProperty(key, value);
                undo.push(() -> System.getProperties().compute(key, (same, ours) -> old));
            });
        }
    }

    @Override
    public boolean callsHere() {
        return outcomes.isDebugged()
                || (outcomes.isSmoke() ? !plan.hasVariants() : plan.counts().inTestJvm());
    }

    @Override
    public void run(ReflectiveInvocationContext<Method> invocation, ScenarioBinder binder) throws Throwable {
        reached = true;
        String arguments = ArgumentNames.of(context, invocation.getArguments());
        name = ScenarioNames.of(context, arguments);
        session.requireUnique(name, context.getUniqueId());
        Scenario scenario = new Scenario(
                name,
                plan,
                new JupiterScenario(context, name, arguments, plan.workload(), setUp, () -> binder.of(invocation)),
                session.module().underTest());
        try {
            if (outcomes.measures()) {
                concluded = Optional.of(ScenarioRun.run(scenario));
            } else if (callsHere()) {
                ScenarioRun.callOnce(scenario);
            } else {
                ScenarioRun.callEachVariantOnce(scenario);
            }
        } catch (UserFailure failure) {
            throw failure.thrown();
        }
    }

    @Override
    public void end() throws Throwable {
        try {
            Optional<Throwable> earlier = context.getExecutionException();
            Optional<Throwable> fromHooks = setUp.cleanUp();
            Optional<Throwable> thrown = earlier.or(() -> fromHooks);
            if (thrown.isEmpty()) {
                conclude();
                return;
            }
            outcomes.reportError(name, thrown.get());
            if (fromHooks.isPresent()) {
                throw fromHooks.get();
            }
        } finally {
            undo.forEach(Runnable::run);
        }
    }

    private void conclude() {
        if (!reached || (outcomes.measures() && concluded.isEmpty())) {
            PerfException unmeasured = new PerfException(name.title() + " was not measured: another extension "
                    + (reached ? "swallowed its failure" : "ran the method in place of PerfScenario")
                    + ". Move the scenario to a class without that extension.");
            outcomes.reportError(name, unmeasured);
            throw unmeasured;
        }
        concluded.ifPresentOrElse(
                conclusion -> outcomes.end(name, context.getUniqueId(), conclusion),
                () -> outcomes.endUnmeasured(name));
    }
}
