package io.perfscenario.internal.jupiter;

import io.perfscenario.AfterScenario;
import io.perfscenario.BeforeScenario;
import io.perfscenario.PerfResult;
import io.perfscenario.internal.measure.JvmArguments;
import io.perfscenario.internal.measure.MachineLock;
import io.perfscenario.internal.measure.SideFailure;
import io.perfscenario.internal.model.PerfException;
import io.perfscenario.internal.model.Plan;
import io.perfscenario.internal.model.ScenarioName;
import io.perfscenario.internal.model.Settings;
import io.perfscenario.internal.protocol.UserFailure;
import io.perfscenario.internal.report.PlainText;
import io.perfscenario.internal.run.Findings;
import io.perfscenario.internal.run.JudgedResult;
import io.perfscenario.internal.run.Outcome;
import io.perfscenario.internal.run.ScenarioRun;
import io.perfscenario.internal.worker.LocalWorker;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** In the test's own JVM: runs the scenario's hooks, has it measured, and turns its verdict into the test's outcome. */
final class LaunchingRole implements Role {
    private final ExtensionContext context;
    private final Session session;
    private final Hooks hooks;
    private final Plan plan;
    private final boolean smoke;
    private final boolean debugged =
            JvmArguments.hasDebugger(ManagementFactory.getRuntimeMXBean().getInputArguments());
    private final Deque<Runnable> undo = new ArrayDeque<>();
    private ScenarioName name;
    private boolean begun;
    private boolean reached;
    private Optional<Findings> findings = Optional.empty();

    LaunchingRole(ExtensionContext context) {
        this.context = context;
        session = Session.of(context);
        smoke = session.settings().mode() == Settings.Mode.SMOKE;
        name = ScenarioNames.of(context.getRequiredTestClass(), context.getRequiredTestMethod(), "");
        hooks = new Hooks(context);
        try {
            Templates.refuseCompetitors(context.getRequiredTestMethod());
            hooks.validate();
            plan = PlanReader.read(context.getRequiredTestMethod(), session.settings());
        } catch (PerfException e) {
            reportError(e);
            throw e;
        }
    }

    @Override
    public void begin() throws InterruptedException {
        if (measures()) {
            session.reports();
            MachineLock lock = MachineLock.acquire(
                    () -> Session.print(name.title() + " waits for a scenario that is measuring in another JVM"));
            undo.push(lock::close);
        }
        begun = true;
        hooks.before(BeforeScenario.class).forEach(this::invoke);
        if (debugged && callsHere()) {
            plan.variants().get(0).properties().forEach((key, value) -> {
                String old = System.setProperty(key, value);
                undo.push(() -> System.getProperties().compute(key, (same, ours) -> old));
            });
        }
    }

    private boolean measures() {
        return !smoke && !debugged;
    }

    @Override
    public boolean callsHere() {
        return debugged || (smoke ? !plan.hasVariants() : plan.counts().inTestJvm());
    }

    @Override
    public void run(ReflectiveInvocationContext<Method> invocation, Subjects subjects) throws Throwable {
        reached = true;
        String arguments = ArgumentNames.of(context, invocation.getArguments());
        name = ScenarioNames.of(context.getRequiredTestClass(), context.getRequiredTestMethod(), arguments);
        ScenarioRun run = new ScenarioRun(
                session.scenario(context, plan, name, arguments, hooks),
                workload -> new LocalWorker(subjects.of(invocation), workload));
        try {
            if (measures()) {
                findings = Optional.of(run.run());
            } else if (callsHere()) {
                run.callOnce();
            } else {
                run.callEachVariantOnce();
            }
        } catch (UserFailure failure) {
            throw failure.thrown();
        } catch (SideFailure failure) {
            throw failure.thrown();
        }
    }

    @Override
    public Optional<PerfResult> result() {
        return findings.flatMap(Findings::result);
    }

    @Override
    public void end() {
        try {
            Optional<Throwable> earlier = context.getExecutionException();
            Optional<Throwable> fromHooks = begun ? runAfterScenario(earlier.isEmpty()) : Optional.empty();
            Optional<Throwable> thrown = earlier.or(() -> fromHooks);
            if (thrown.isEmpty()) {
                conclude();
                return;
            }
            reportError(thrown.get());
            fromHooks.ifPresent(LaunchingRole::<RuntimeException>rethrow);
        } finally {
            undo.forEach(Runnable::run);
        }
    }

    /** Runs every hook, those that inspect the result first, and returns what the first one to fail threw. */
    private Optional<Throwable> runAfterScenario(boolean succeeded) {
        List<Throwable> thrown = new ArrayList<>();
        List<Hooks.Hook> due = hooks.after(AfterScenario.class).stream()
                .filter(hook -> !Hooks.takesResult(hook) || (succeeded && result().isPresent()))
                .sorted(Comparator.comparing(hook -> !Hooks.takesResult(hook)))
                .toList();
        for (Hooks.Hook hook : due) {
            try {
                invoke(hook);
            } catch (JudgedResult.BrokenAssertion broken) {
                findings.orElseThrow().add(broken.check());
            } catch (Throwable other) {
                thrown.add(other);
            }
        }
        thrown.sort(Comparator.comparing(TestAbortedException.class::isInstance));
        thrown.stream().skip(1).forEach(later -> thrown.get(0).addSuppressed(later));
        return thrown.stream().findFirst();
    }

    @SuppressWarnings("SystemOut")
    private void conclude() {
        if (!reached || (measures() && findings.isEmpty())) {
            PerfException unmeasured = new PerfException(name.title() + " was not measured: another extension "
                    + (reached ? "swallowed its failure" : "ran the method in place of PerfScenario")
                    + ". Move the scenario to a class without that extension.");
            reportError(unmeasured);
            throw unmeasured;
        }
        if (debugged && !smoke) {
            String reason = name.title() + " was called once and not measured, because a debugger is attached.";
            Session.print(reason);
            throw new TestAbortedException(PlainText.logLine(reason));
        }
        if (findings.isEmpty()) {
            return;
        }
        Findings.Conclusion conclusion;
        try {
            conclusion = findings.get().conclude(session.reports().reportFile());
        } catch (PerfException e) {
            reportError(e);
            throw e;
        }
        Reruns.note(context.getUniqueId(), conclusion);
        session.reports().add(conclusion.result());
        // Maven shows a failure's message, but not why a test was aborted.
        if (conclusion.outcome() == Outcome.FAILURE) {
            throw new AssertionFailedError(conclusion.message());
        }
        System.out.println("[perf] " + conclusion.message());
        if (conclusion.outcome() == Outcome.ABORTED) {
            throw new TestAbortedException(conclusion.message());
        }
    }

    private void reportError(Throwable thrown) {
        if (thrown instanceof TestAbortedException) {
            Session.print(name.title() + " was aborted: " + thrown.getMessage());
        } else if (measures()) {
            try {
                session.reports().addError(name, thrown.getClass().getSimpleName());
            } catch (PerfException unwritable) {
                // The test is failing already, and this must not take the place of its reason.
                Session.print(String.valueOf(unwritable.getMessage()));
            }
        }
    }

    private void invoke(Hooks.Hook hook) {
        context.getExecutableInvoker().invoke(hook.method());
    }

    @SuppressWarnings("unchecked")
    private static <T extends Throwable> void rethrow(Throwable thrown) throws T {
        throw (T) thrown;
    }
}
