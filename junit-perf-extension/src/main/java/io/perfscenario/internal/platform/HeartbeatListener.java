package io.perfscenario.internal.platform;

import io.perfscenario.internal.report.text.Heartbeat;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;

/** Keeps the heartbeat going while JUnit is in a class with scenarios, in every mode. */
final class HeartbeatListener implements TestExecutionListener {
    private final PlannedScenarios plan;
    private final int total;
    private final Set<Planned> started = new HashSet<>();
    private final Set<TestIdentifier> running = new HashSet<>();
    private @Nullable ScheduledExecutorService timer;

    HeartbeatListener(PlannedScenarios plan) {
        this.plan = plan;
        total = plan.all().size();
    }

    @Override
    public synchronized void executionStarted(TestIdentifier node) {
        List<Planned> under = node.getSource().isPresent() ? plan.under(node) : List.of();
        if (under.isEmpty()) {
            return;
        }
        if (node.isTest()) {
            started.add(under.get(0));
            Heartbeat.OF_SCENARIOS.scenario(under.get(0).name().title(), started.size(), total);
        }
        Heartbeat.OF_SCENARIOS.step(
                node.isTest() ? "running its set-up and calls" : "setting up " + node.getDisplayName(),
                Optional.empty());
        if (running.add(node) && timer == null) {
            timer = Heartbeat.OF_SCENARIOS.start(Session::print);
        }
    }

    @Override
    public synchronized void executionFinished(TestIdentifier node, TestExecutionResult result) {
        if (running.remove(node) && running.isEmpty() && timer != null) {
            timer.shutdown();
            timer = null;
        }
    }
}
