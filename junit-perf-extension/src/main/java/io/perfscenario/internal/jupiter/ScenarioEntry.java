package io.perfscenario.internal.jupiter;

import io.perfscenario.internal.platform.OlderJava;
import java.lang.reflect.Method;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor.Invocation;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;

/**
 * The extension that {@code @PerfScenario} names. JUnit loads each {@code *Entry} class on any JDK, so these are
 * packaged for Java 8, and touch the rest only where it can run.
 */
public final class ScenarioEntry implements ScenarioCallbacks {
    private final ScenarioCallbacks target = OlderJava.isRunning() ? new OlderJavaExtension() : new ScenarioExtension();

    @Override
    public boolean supportsTestTemplate(ExtensionContext context) {
        return target.supportsTestTemplate(context);
    }

    @Override
    public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(ExtensionContext context) {
        return target.provideTestTemplateInvocationContexts(context);
    }

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        return target.evaluateExecutionCondition(context);
    }

    @Override
    public void beforeEach(ExtensionContext context) throws Exception {
        target.beforeEach(context);
    }

    @Override
    public void interceptBeforeEachMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        target.interceptBeforeEachMethod(invocation, method, context);
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        target.interceptTestTemplateMethod(invocation, method, context);
    }

    @Override
    public void interceptAfterEachMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        target.interceptAfterEachMethod(invocation, method, context);
    }

    @Override
    public void afterEach(ExtensionContext context) throws Exception {
        target.afterEach(context);
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return target.supportsParameter(parameter, context);
    }

    @Override
    public @Nullable Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return target.resolveParameter(parameter, context);
    }
}
