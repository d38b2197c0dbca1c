package io.perfscenario.internal.fork;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.fork.count.CountingDriver;
import io.perfscenario.internal.fork.count.CountingRewriter;
import io.perfscenario.internal.fork.worker.BoundScenario;
import io.perfscenario.internal.fork.worker.LauncherConnection;
import io.perfscenario.internal.fork.worker.LocalWorker;
import io.perfscenario.internal.protocol.Assignment;
import io.perfscenario.internal.protocol.Message;
import io.perfscenario.internal.protocol.UserFailure;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** The main class of a fork. It reaches the scenario through JUnit, so that set-up and other extensions run as usual. */
public final class ForkMain {
    /** The key in an assignment's configuration that names a {@link Binder}. */
    public static final String BINDER = "perf.fork.binder";

    private static volatile @Nullable LauncherConnection launcher;

    private static final AtomicReference<@Nullable Throwable> SERVING_FAILURE = new AtomicReference<>();

    /** Reaches a scenario that is no Jupiter test. It has a public constructor without parameters. */
    public interface Binder {
        /** Empty if this build has no such scenario. */
        Optional<BoundScenario> bind(Assignment assignment) throws ReflectiveOperationException;
    }

    private ForkMain() {}

    /** Present only in a fork. */
    public static Optional<LauncherConnection> launcher() {
        return Optional.ofNullable(launcher);
    }

    public static void main(String[] args) throws IOException {
        LauncherConnection connected = LauncherConnection.connect();
        launcher = connected;
        connected.assignment().properties().forEach(System.getProperties()::putIfAbsent);
        System.getProperties().putAll(connected.assignment().overrides());
        Listener listener = new Listener();
        try {
            String binder = connected.assignment().configuration().get(BINDER);
            if (binder == null) {
                execute(connected.assignment(), listener);
            } else {
                bindAndServe(
                        Class.forName(binder)
                                .asSubclass(Binder.class)
                                .getConstructor()
                                .newInstance(),
                        connected);
            }
        } catch (Throwable thrown) {
            listener.fail(Message.TEST_FAILED, thrown);
        }
        // Another extension may have swallowed it, and the launching JVM would take the outcome for an answer.
        Optional.ofNullable(SERVING_FAILURE.get()).ifPresent(thrown -> listener.fail(Message.TEST_FAILED, thrown));
        if (listener.thrown == null && !connected.hasServed()) {
            listener.outcome = Message.NOT_FOUND;
        }
        connected.leave(listener.outcome, Optional.ofNullable(listener.thrown));
    }

    private static void bindAndServe(Binder binder, LauncherConnection connected) throws Throwable {
        Optional<BoundScenario> subject = binder.bind(connected.assignment());
        if (subject.isPresent()) {
            serve(connected, subject.get());
        }
    }

    /** Counts the scenario if this fork is for that, and then calls it as the launching JVM says. */
    public static void serve(LauncherConnection launcher, BoundScenario subject) throws Throwable {
        Assignment assignment = launcher.assignment();
        try (LocalWorker worker = new LocalWorker(subject, assignment.workload())) {
            Optional<CountingRewriter> counting = CountingRewriter.running();
            if (counting.isPresent()) {
                CountingDriver.run(
                        counting.get(), subject, assignment.workload().threads());
            }
            launcher.serve(worker);
        } catch (Throwable failure) {
            Throwable thrown = failure instanceof UserFailure users ? users.thrown() : failure;
            SERVING_FAILURE.set(thrown);
            throw thrown;
        }
    }

    private static void execute(Assignment assignment, Listener listener) {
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
                            listener);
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

    private static final class Listener implements TestExecutionListener {
        Message outcome = Message.ANSWER;

        @Nullable
        Throwable thrown;

        @Override
        public void executionFinished(TestIdentifier test, TestExecutionResult result) {
            result.getThrowable()
                    .ifPresent(cause -> fail(test.isTest() ? Message.TEST_FAILED : Message.CLASS_FAILED, cause));
        }

        void fail(Message stage, Throwable cause) {
            if (thrown == null) {
                outcome = stage;
                thrown = cause;
            }
        }
    }
}
