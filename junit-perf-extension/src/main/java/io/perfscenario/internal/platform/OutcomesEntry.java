package io.perfscenario.internal.platform;

import java.util.Collections;
import java.util.List;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** The listener that the launcher's service loader finds. Each launch gets {@link Outcomes} of its own. */
public final class OutcomesEntry implements TestExecutionListener {
    private volatile List<TestExecutionListener> modules = Collections.emptyList();

    @Override
    public void testPlanExecutionStarted(TestPlan plan) {
        modules = Collections.emptyList();
        if (!OlderJava.isRunning()) {
            modules = Outcomes.of(plan);
        }
    }

    @Override
    public void executionStarted(TestIdentifier node) {
        modules.forEach(module -> module.executionStarted(node));
    }

    @Override
    public void executionSkipped(TestIdentifier node, String reason) {
        modules.forEach(module -> module.executionSkipped(node, reason));
    }

    @Override
    public void executionFinished(TestIdentifier node, TestExecutionResult result) {
        modules.forEach(module -> module.executionFinished(node, result));
    }

    @Override
    public void testPlanExecutionFinished(TestPlan plan) {
        modules.forEach(module -> module.testPlanExecutionFinished(plan));
    }
}
