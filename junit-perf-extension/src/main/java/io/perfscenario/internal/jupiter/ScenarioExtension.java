package io.perfscenario.internal.jupiter;

import io.perfscenario.AfterScenario;
import io.perfscenario.Counters;
import io.perfscenario.PerfResult;
import io.perfscenario.Sink;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.fork.ForkJob;
import io.perfscenario.internal.fork.worker.CounterTotals;
import io.perfscenario.internal.platform.Reruns;
import io.perfscenario.internal.platform.ScenarioNames;
import io.perfscenario.internal.platform.Session;
import io.perfscenario.internal.protocol.Assignment;
import io.perfscenario.internal.protocol.UserFailure;
import java.lang.reflect.Method;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor.Invocation;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** Connects JUnit's callbacks to this JVM's {@link Role}. All state is in JUnit's store. */
final class ScenarioExtension implements ScenarioCallbacks {

    private static final ExtensionContext.Namespace NAMESPACE =
            ExtensionContext.Namespace.create(ScenarioExtension.class);

    @Override
    public boolean supportsTestTemplate(ExtensionContext context) {
        return TestTemplates.otherThanOurs(context.getRequiredTestMethod()).isEmpty();
    }

    /** Never throws: some versions of Surefire would show that as a success. */
    @Override
    public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(ExtensionContext context) {
        return Stream.of(new TestTemplateInvocationContext() {
            @Override
            public String getDisplayName(int invocationIndex) {
                return context.getDisplayName();
            }
        });
    }

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        Optional<ForkJob> job = ForkJob.current();
        if (job.isPresent()) {
            return JupiterFrontEnd.isAssigned(job.get(), context)
                    ? ConditionEvaluationResult.enabled("It is assigned to this fork")
                    : ConditionEvaluationResult.disabled("It is not assigned to this fork");
        }
        boolean isInvocation =
                context.getParent().flatMap(ExtensionContext::getTestMethod).isPresent();
        Optional<String> reason = isInvocation ? whySkipped(context) : Optional.empty();
        reason.ifPresent(
                why -> Session.print(Hooks.describe(context.getRequiredTestMethod()) + " was skipped: " + why));
        return reason.map(ConditionEvaluationResult::disabled).orElse(ConditionEvaluationResult.enabled("A scenario"));
    }

    private static Optional<String> whySkipped(ExtensionContext context) {
        Session session;
        try {
            session = Session.of(context);
        } catch (PerfException raisedAgainInTheTest) {
            return Optional.empty();
        }
        return session.whySkipped(ScenarioNames.of(context.getRequiredTestClass(), context.getRequiredTestMethod(), "")
                .key());
    }

    @Override
    public void beforeEach(ExtensionContext context) throws Exception {
        Reruns.refuseSecondChance(context.getUniqueId());
        Role role = chooseRole(context);
        sharedStore(context).put(Role.class, role);
        sharedStore(context).put(CounterTotals.class, new CounterTotals());
        role.begin();
    }

    @Override
    public void interceptBeforeEachMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        onlyWhereCalled(invocation, context);
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        Role role = role(context).orElseThrow();
        invocation.skip();
        try {
            LaterInterceptors.of(invocation, role.callsHere())
                    .around(() -> role.run(method, new ScenarioBinder(context, counters(context))), method, context);
        } catch (PerfException e) {
            throw Session.forTheLog(e);
        }
    }

    @Override
    public void interceptAfterEachMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        onlyWhereCalled(invocation, context);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        Optional<Role> role = role(context);
        try {
            if (role.isPresent()) {
                role.get().end();
            }
        } catch (Throwable thrown) {
            throw UserFailure.rethrow(thrown);
        } finally {
            sharedStore(context).remove(Role.class);
        }
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        if (type == PerfResult.class) {
            return AnnotationSupport.isAnnotated(parameter.getDeclaringExecutable(), AfterScenario.class);
        }
        boolean inScenario = parameter
                .getDeclaringExecutable()
                .equals(context.getTestMethod().orElse(null));
        return type == Counters.class
                || InputSizes.isWantedBy(parameter.getParameter())
                || (inScenario
                        && (type == Sink.class || new Hooks(context).perThread().containsKey(type)));
    }

    /** What each thread has to itself is null here, and filled in by the worker. */
    @Override
    public @Nullable Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        if (type == PerfResult.class) {
            return JupiterScenario.result(context);
        }
        if (InputSizes.isWantedBy(parameter.getParameter())) {
            return InputSizes.valueFor(parameter.getParameter(), context);
        }
        return type == Counters.class ? counters(context) : null;
    }

    private static void onlyWhereCalled(Invocation<Void> invocation, ExtensionContext context) throws Throwable {
        if (role(context).filter(Role::callsHere).isPresent()) {
            invocation.proceed();
        } else {
            invocation.skip();
        }
    }

    private static Optional<Role> role(ExtensionContext context) {
        return Optional.ofNullable(context.getStore(NAMESPACE).get(Role.class, Role.class));
    }

    private static CounterTotals counters(ExtensionContext context) {
        return Objects.requireNonNull(context.getStore(NAMESPACE).get(CounterTotals.class, CounterTotals.class));
    }

    /**
     * The store of the invocation's method, because JUnit 5.10 resolves the parameters of hooks in that context. A
     * method's invocations never overlap.
     */
    private static ExtensionContext.Store sharedStore(ExtensionContext invocation) {
        return invocation.getParent().orElseThrow().getStore(NAMESPACE);
    }

    private static Role chooseRole(ExtensionContext context) {
        ForkJob job = ForkJob.current().orElse(null);
        if (job != null) {
            return job.assignment().job() == Assignment.Job.SET_UP
                    ? new SetUpRole(job, context)
                    : new ForkRole(job, context);
        }
        try {
            return new LaunchingRole(context);
        } catch (PerfException e) {
            throw Session.forTheLog(e);
        }
    }
}
