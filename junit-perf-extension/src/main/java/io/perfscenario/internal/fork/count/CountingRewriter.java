package io.perfscenario.internal.fork.count;

import io.perfscenario.internal.fork.agent.Agent;
import io.perfscenario.internal.fork.agent.Rewriter;
import io.perfscenario.internal.fork.count.runtime.Recorder;
import io.perfscenario.internal.protocol.CountRequest;
import io.perfscenario.internal.protocol.Decoder;
import java.io.IOException;
import java.nio.file.Path;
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

    private final Methods methods;
    private final Natives natives = new Natives();
    private final Set<Integer> coarse = ConcurrentHashMap.newKeySet();
    private final Set<String> uncounted = ConcurrentHashMap.newKeySet();

    public CountingRewriter(Path folder) throws IOException {
        methods = new Methods(Decoder.readFile(folder.resolve(CountRequest.FILE), CountRequest.class)
                .patterns());
        Recorder.prepare(methods);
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
    }

    /** Makes sure that all code that has been loaded so far has its counters. */
    void catchUp() {
        if (natives.cameLate()) {
            Agent.running().rewriteAgain(type -> !ClassCounters.isJdk(type.getClassLoader()));
        }
        Agent.running().catchUp();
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
