package io.perfscenario.internal.jupiter;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.fork.ForkJob;
import io.perfscenario.internal.fork.FrontEnd;
import io.perfscenario.internal.protocol.Assignment;
import io.perfscenario.internal.protocol.Message;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Reaches a scenario in a fork through JUnit, so that set-up and other extensions run as usual. */
public final class JupiterFrontEnd implements FrontEnd {
    /** For {@link ForkJob}. */
    public JupiterFrontEnd() {}

    /** JUnit calls the {@link ScenarioExtension}, whose {@link Role} serves the job. */
    @Override
    public void run(ForkJob job) {
        Assignment assignment = job.assignment();
        LauncherConfig config = LauncherConfig.builder()
                .enableTestEngineAutoRegistration(false)
                .enableTestExecutionListenerAutoRegistration(false)
                .enableLauncherDiscoveryListenerAutoRegistration(false)
                .enablePostDiscoveryFilterAutoRegistration(false)
                .addTestEngines(jupiter())
                .build();
        try (LauncherSession session = LauncherFactory.openSession(config)) {
            // Once more, as a session's listener may have set its own defaults.
            System.getProperties().putAll(assignment.overrides());
            session.getLauncher()
                    .execute(
                            LauncherDiscoveryRequestBuilder.request()
                                    .selectors(DiscoverySelectors.selectUniqueId(outsideSuites(assignment.uniqueId())))
                                    .configurationParameters(assignment.configuration())
                                    .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
                                    .configurationParameter("junit.jupiter.execution.timeout.mode", "disabled")
                                    .configurationParameter("junit.jupiter.conditions.deactivate", "*")
                                    .build(),
                            new Failures(job));
        }
    }

    /** In a suite, an id starts with the suite's engine and class, and only then names Jupiter. */
    private static String outsideSuites(String uniqueId) {
        return uniqueId.substring(uniqueId.lastIndexOf("[engine:"));
    }

    private static TestEngine jupiter() {
        try {
            return Class.forName("org.junit.jupiter.engine.JupiterTestEngine")
                    .asSubclass(TestEngine.class)
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new PerfException(
                    "A fork cannot load JUnit Jupiter's engine. Add junit-jupiter-engine to the tests.", e);
        }
    }

    private record Failures(ForkJob job) implements TestExecutionListener {
        @Override
        public void executionFinished(TestIdentifier test, TestExecutionResult result) {
            result.getThrowable()
                    .ifPresent(thrown -> job.fail(test.isTest() ? Message.TEST_FAILED : Message.CLASS_FAILED, thrown));
        }
    }
}
