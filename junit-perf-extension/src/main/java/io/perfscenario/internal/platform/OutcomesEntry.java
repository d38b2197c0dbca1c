package io.perfscenario.internal.platform;

import io.perfscenario.internal.jupiter.OlderJava;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** The listener that the launcher's service loader finds. Each launch gets {@link Outcomes} of its own. */
public final class OutcomesEntry implements TestExecutionListener {
    private static final TestExecutionListener NONE = new TestExecutionListener() {};

    private volatile TestExecutionListener launch = NONE;

    @Override
    public void testPlanExecutionStarted(TestPlan plan) {
        launch = NONE;
        if (!OlderJava.isRunning()) {
            launch = Outcomes.of(plan);
        }
    }

    @Override
    public void executionStarted(TestIdentifier node) {
        launch.executionStarted(node);
    }

    @Override
    public void executionSkipped(TestIdentifier node, String reason) {
        launch.executionSkipped(node, reason);
    }

    @Override
    public void executionFinished(TestIdentifier node, TestExecutionResult result) {
        launch.executionFinished(node, result);
    }

    @Override
    public void testPlanExecutionFinished(TestPlan plan) {
        launch.testPlanExecutionFinished(plan);
    }
}
