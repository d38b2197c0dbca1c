package io.perfscenario.internal.jupiter;

import io.perfscenario.internal.platform.OlderJava;
import io.perfscenario.internal.platform.TestNode;
import java.util.Optional;
import org.junit.platform.engine.EngineDiscoveryRequest;
import org.junit.platform.engine.ExecutionRequest;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.EngineDescriptor;

/**
 * Makes a failing test of each scenario that Jupiter would leave out silently. No extension is called for those, so
 * this is an engine, which the launcher's service loader finds. Before Java 17 it has no tests.
 */
public final class MisuseEntry implements TestEngine {
    @Override
    public String getId() {
        return "perfscenario";
    }

    @Override
    public TestDescriptor discover(EngineDiscoveryRequest request, UniqueId id) {
        EngineDescriptor root = new EngineDescriptor(id, "PerfScenario");
        if (!OlderJava.isRunning()) {
            MisuseResolver.addTests(request, root);
        }
        return root;
    }

    @Override
    public void execute(ExecutionRequest request) {
        TestNode.refuse(request.getRootTestDescriptor(), request.getEngineExecutionListener(), Optional.empty());
    }
}
