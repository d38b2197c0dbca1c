package io.perfscenario.internal.fork.count;

import io.perfscenario.internal.fork.agent.Agent;
import io.perfscenario.internal.fork.agent.Rewriter;
import io.perfscenario.internal.fork.agent.Rewriting;
import io.perfscenario.internal.fork.count.runtime.CallTree;
import io.perfscenario.internal.fork.count.runtime.Node;
import io.perfscenario.internal.fork.count.runtime.Recorder;
import io.perfscenario.internal.fork.count.runtime.Totals;
import io.perfscenario.internal.plan.WorkKind;
import io.perfscenario.internal.protocol.CountRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Puts counters into every class of a fork but the harness's. */
public final class CountingRewriter implements Rewriter {
    private static final String[] HARNESS = {
        "io/perfscenario/internal/",
        "io/perfscenario/shaded/",
        Type.class.getPackageName().replace('.', '/'),
        "org/junit/platform/engine/",
        "org/junit/platform/launcher/",
        "org/junit/jupiter/engine/"
    };

    private static volatile @Nullable CountingRewriter running;

    private final Path folder;
    private final CountRequest request;
    private final Methods methods;
    private final Natives natives = new Natives();
    private final Set<Integer> coarse = ConcurrentHashMap.newKeySet();
    private final Set<String> uncounted = ConcurrentHashMap.newKeySet();

    /**
     * C1 alone, because C2 replaces methods by intrinsics, and would skip their counters. A fixed number of processors
     * sizes pools and tables alike on every machine.
     */
    public static Rewriting rewriting() {
        return new Rewriting(
                CountingRewriter.class,
                List.of(Recorder.class, Node.class, Totals.class, CallTree.class, WorkKind.class),
                List.of(
                        "-XX:+TieredCompilation",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:-DontCompileHugeMethods",
                        "-XX:ReservedCodeCacheSize=240m",
                        "-XX:-AlwaysPreTouch",
                        "-XX:ActiveProcessorCount=4"));
    }

    public CountingRewriter(Path folder) throws IOException {
        this.folder = folder;
        request = CountRequest.read(folder);
        methods = new Methods(request.patterns());
        Recorder.prepare(methods);
    }

    /** Present only in a counting fork. */
    public static Optional<CountingRewriter> running() {
        return Optional.ofNullable(running);
    }

    @Override
    public boolean wants(@Nullable ClassLoader loader, String name) {
        for (String prefix : HARNESS) {
            if (name.startsWith(prefix)) {
                return false;
            }
        }
        return !Operations.isLeftAlone(name);
    }

    @Override
    public byte[] rewrite(@Nullable ClassLoader loader, String name, byte[] classFile) {
        ClassCounters counters = new ClassCounters(loader, classFile, methods, natives);
        byte[] rewritten = counters.rewrite();
        coarse.addAll(counters.coarse());
        return rewritten;
    }

    @Override
    public void failed(String name, Throwable cause) {
        uncounted.add(name.replace('/', '.'));
    }

    @Override
    public void started() {
        Recorder.measureObjectsWith(Agent.running().jvm());
        running = this;
    }

    /** Makes sure that all code that has been loaded so far has its counters. */
    void catchUp() {
        if (natives.cameLate()) {
            Agent.running().rewriteAgain(type -> !ClassCounters.isJdk(type.getClassLoader()));
        }
        Agent.running().catchUp();
    }

    Path folder() {
        return folder;
    }

    CountRequest request() {
        return request;
    }

    Methods methods() {
        return methods;
    }

    Set<Integer> coarse() {
        return coarse;
    }

    Set<String> uncounted() {
        return uncounted;
    }
}
