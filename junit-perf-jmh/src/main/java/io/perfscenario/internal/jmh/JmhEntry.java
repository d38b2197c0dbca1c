package io.perfscenario.internal.jmh;

import io.perfscenario.internal.platform.OlderJava;
import io.perfscenario.internal.platform.TestNode;
import io.perfscenario.jmh.JmhScenarios;
import java.lang.reflect.Modifier;
import java.util.Optional;
import org.junit.platform.commons.JUnitException;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.engine.EngineDiscoveryRequest;
import org.junit.platform.engine.ExecutionRequest;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.ClassSelector;
import org.junit.platform.engine.support.descriptor.EngineDescriptor;
import org.junit.platform.engine.support.descriptor.MethodSource;

/** The engine that the launcher's service loader finds. It is compiled for Java 8, and loads the rest only on 17. */
public final class JmhEntry implements TestEngine {
    static final String ID = "perfscenario-jmh";

    @Override
    public String getId() {
        return ID;
    }

    @Override
    public TestDescriptor discover(EngineDiscoveryRequest request, UniqueId id) {
        if (!OlderJava.isRunning()) {
            return new JmhEngine().discover(request, id);
        }
        EngineDescriptor root = new EngineDescriptor(id, ID);
        for (ClassSelector selector : request.getSelectorsByType(ClassSelector.class)) {
            Class<?> type = selector.getJavaClass();
            if (isSuite(type)) {
                // One test stands for all of its benchmarks.
                Throwable why = new JUnitException(OlderJava.REASON + OlderJava.REMEDY);
                TestNode.addRefused(root, type, MethodSource.from(type.getName(), "benchmarks"), why);
            }
        }
        return root;
    }

    static boolean isSuite(Class<?> type) {
        return !Modifier.isAbstract(type.getModifiers()) && AnnotationSupport.isAnnotated(type, JmhScenarios.class);
    }

    @Override
    public void execute(ExecutionRequest request) {
        if (OlderJava.isRunning()) {
            boolean fails = OlderJava.isMeasurementAskedFor(request.getConfigurationParameters()::get);
            TestNode.refuse(
                    request.getRootTestDescriptor(),
                    request.getEngineExecutionListener(),
                    fails ? Optional.empty() : Optional.of(OlderJava.REASON));
        } else {
            new JmhEngine().execute(request);
        }
    }
}
