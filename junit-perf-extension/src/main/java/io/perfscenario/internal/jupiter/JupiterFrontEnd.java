package io.perfscenario.internal.jupiter;

import io.perfscenario.PerfScenario;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.fork.ForkJob;
import io.perfscenario.internal.fork.FrontEnd;
import io.perfscenario.internal.protocol.Assignment;
import io.perfscenario.internal.protocol.Message;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Reaches a scenario in a fork through JUnit, so that set-up and other extensions run as usual. */
public final class JupiterFrontEnd implements FrontEnd {
    private static final String METHOD = "/[test-template:";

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
            session.getLauncher().execute(request(assignment), new Progress(job));
        }
    }

    /** A fork that may be kept selects all scenarios of the class, and the extension skips those not assigned. */
    private static LauncherDiscoveryRequest request(Assignment assignment) {
        String id = outsideSuites(assignment.uniqueId());
        boolean takesClass = assignment.mayHaveNext() && id.contains(METHOD) && !id.contains("class-template");
        String selected = takesClass ? id.substring(0, id.indexOf(METHOD)) : id;
        PostDiscoveryFilter scenarios = node -> FilterResult.includedIf(!takesClass
                || (node.getUniqueId().toString().startsWith(selected + METHOD)
                        && node.getSource().orElse(null) instanceof MethodSource source
                        && AnnotationSupport.isAnnotated(source.getJavaMethod(), PerfScenario.class)));
        return LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectUniqueId(selected))
                .filters(scenarios)
                .configurationParameters(assignment.configuration())
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
                .configurationParameter("junit.jupiter.execution.timeout.mode", "disabled")
                .configurationParameter("junit.jupiter.conditions.deactivate", takesClass ? "none" : "*")
                .build();
    }

    /** Whether the fork has yet to serve this method or invocation. */
    static boolean isAssigned(ForkJob job, ExtensionContext context) {
        String assigned = outsideSuites(job.assignment().uniqueId());
        return !job.hasServed()
                && (assigned.startsWith(context.getUniqueId())
                        || context.getUniqueId().startsWith(assigned));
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

    private record Progress(ForkJob job) implements TestExecutionListener {
        @Override
        public void executionFinished(TestIdentifier test, TestExecutionResult result) {
            result.getThrowable()
                    .ifPresent(thrown -> job.fail(test.isTest() ? Message.TEST_FAILED : Message.CLASS_FAILED, thrown));
            if (test.isTest()) {
                job.awaitNext();
            }
        }
    }
}
