package io.perfscenario.internal.jupiter;

import io.perfscenario.Counters;
import io.perfscenario.internal.platform.OlderJava;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;

/** Takes the extension's place before Java 17. */
final class OlderJavaExtension implements ScenarioCallbacks {
    @Override
    @SuppressWarnings("SystemOut")
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        // Skipping the method would leave no test at all, and Gradle fails a task that has none.
        boolean isInvocation =
                context.getParent().flatMap(ExtensionContext::getTestMethod).isPresent();
        if (!isInvocation || OlderJava.isMeasurementAskedFor(context::getConfigurationParameter)) {
            return ConditionEvaluationResult.enabled("A scenario");
        }
        System.out.println("[perf] " + context.getRequiredTestClass().getSimpleName() + "."
                + context.getRequiredTestMethod().getName() + " was skipped. " + OlderJava.REASON);
        return ConditionEvaluationResult.disabled(OlderJava.REASON);
    }

    @Override
    public boolean supportsTestTemplate(ExtensionContext context) {
        return true;
    }

    @Override
    public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(ExtensionContext context) {
        return Stream.of(new TestTemplateInvocationContext() {});
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        throw new ExtensionConfigurationException(OlderJava.REASON + OlderJava.REMEDY);
    }

    @Override
    public void afterEach(ExtensionContext context) {}

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == Counters.class;
    }

    /** For a constructor, which runs before its test is skipped. */
    @Override
    public Counters resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return (name, count) -> {};
    }
}
