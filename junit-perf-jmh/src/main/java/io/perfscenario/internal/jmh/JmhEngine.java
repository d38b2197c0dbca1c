package io.perfscenario.internal.jmh;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.platform.Session;
import io.perfscenario.internal.protocol.UserFailures;
import java.util.Optional;
import org.junit.jupiter.api.Disabled;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.engine.ConfigurationParameters;
import org.junit.platform.engine.EngineDiscoveryRequest;
import org.junit.platform.engine.EngineExecutionListener;
import org.junit.platform.engine.ExecutionRequest;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.EngineDescriptor;
import org.junit.platform.engine.support.discovery.EngineDiscoveryRequestResolver;
import org.opentest4j.TestAbortedException;

/** Runs the benchmarks of each {@link JmhScenarios} class. Such a class has no method, so Jupiter would not find it. */
final class JmhEngine {
    TestDescriptor discover(EngineDiscoveryRequest request, UniqueId id) {
        EngineDescriptor root = new EngineDescriptor(id, "PerfScenario for JMH");
        EngineDiscoveryRequestResolver.<EngineDescriptor>builder()
                .addClassContainerSelectorResolver(JmhEntry::isSuite)
                .addSelectorResolver(new SuiteResolver(id))
                .build()
                .resolve(request, root);
        return root;
    }

    void execute(ExecutionRequest request) {
        EngineExecutionListener listener = request.getEngineExecutionListener();
        TestDescriptor root = request.getRootTestDescriptor();
        listener.executionStarted(root);
        listener.executionFinished(root, resultOf(() -> {
            for (TestDescriptor suite : root.getChildren()) {
                execute((SuiteResolver.SuiteNode) suite, request.getConfigurationParameters(), listener);
            }
        }));
    }

    private static void execute(
            SuiteResolver.SuiteNode suite, ConfigurationParameters parameters, EngineExecutionListener listener) {
        Optional<Disabled> disabled = AnnotationSupport.findAnnotation(suite.type, Disabled.class);
        if (disabled.isPresent()) {
            listener.executionSkipped(suite, disabled.get().value());
            return;
        }
        listener.executionStarted(suite);
        listener.executionFinished(suite, resultOf(() -> {
            try (SuiteRun run = new SuiteRun(suite.type, parameters::get)) {
                for (TestDescriptor test : suite.getChildren()) {
                    execute((SuiteResolver.BenchmarkNode) test, run, listener);
                }
            }
        }));
    }

    private static void execute(SuiteResolver.BenchmarkNode test, SuiteRun run, EngineExecutionListener listener) {
        Optional<String> skipped = run.whySkipped(test.entry);
        if (skipped.isPresent()) {
            listener.executionSkipped(test, skipped.get());
        } else {
            listener.executionStarted(test);
            listener.executionFinished(
                    test, resultOf(() -> run.run(test.entry, test.getUniqueId().toString())));
        }
    }

    private static TestExecutionResult resultOf(UserFailures.Action step) {
        try {
            step.run();
            return TestExecutionResult.successful();
        } catch (TestAbortedException aborted) {
            return TestExecutionResult.aborted(aborted);
        } catch (PerfException problem) {
            return TestExecutionResult.failed(Session.forTheLog(problem));
        } catch (Throwable thrown) {
            return TestExecutionResult.failed(thrown);
        }
    }
}
