package io.perfscenario.internal.platform;

import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.EngineExecutionListener;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;

/** A class or a test in one of our own engines. Compiled for Java 8. */
public class TestNode extends AbstractTestDescriptor {
    static final String TAG = "perf";

    private final Set<TestTag> tags;
    private @Nullable Throwable refusal;

    protected TestNode(UniqueId id, String name, TestSource source, Set<TestTag> tags) {
        super(id, name, source);
        this.tags = tags;
    }

    /** Adds a test that cannot be run, beneath its class. */
    public static TestDescriptor addRefused(TestDescriptor engine, Class<?> type, MethodSource method, Throwable why) {
        Set<TestTag> tags = Collections.singleton(TestTag.create(TAG));
        UniqueId classId = engine.getUniqueId().append("class", type.getName());
        if (!engine.findByUniqueId(classId).isPresent()) {
            engine.addChild(new TestNode(classId, type.getSimpleName(), ClassSource.from(type), tags));
        }
        TestNode test =
                new TestNode(classId.append("method", method.getMethodName()), method.getMethodName(), method, tags);
        test.refusal = why;
        engine.findByUniqueId(classId).get().addChild(test);
        return test;
    }

    /** Fails each refused test at or beneath the node, or skips it if there is a reason to. */
    @SuppressWarnings("PatternMatchingInstanceof")
    public static void refuse(TestDescriptor node, EngineExecutionListener listener, Optional<String> reasonToSkip) {
        Throwable refusal = node instanceof TestNode ? ((TestNode) node).refusal : null;
        if (refusal != null && reasonToSkip.isPresent()) {
            listener.executionSkipped(node, reasonToSkip.get());
            return;
        }
        listener.executionStarted(node);
        node.getChildren().forEach(child -> refuse(child, listener, reasonToSkip));
        listener.executionFinished(
                node, refusal == null ? TestExecutionResult.successful() : TestExecutionResult.failed(refusal));
    }

    @Override
    public Type getType() {
        return getSource().orElse(null) instanceof ClassSource ? Type.CONTAINER : Type.TEST;
    }

    @Override
    public Set<TestTag> getTags() {
        return tags;
    }
}
