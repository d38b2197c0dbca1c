package io.perfscenario.internal.fork.count;

import io.perfscenario.internal.fork.agent.Agent;
import io.perfscenario.internal.fork.agent.Rewriter;
import io.perfscenario.internal.fork.count.runtime.Recorder;
import io.perfscenario.internal.plan.CallPattern;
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

    private static final int HASHES_PER_ROUND = 1009;

    private final Methods methods;
    private final int round;
    private final ForkEdits edits;
    private final Statements statements = new Statements();
    private final Natives natives = new Natives();
    private final Set<Integer> coarse = ConcurrentHashMap.newKeySet();
    private final Set<String> uncounted = ConcurrentHashMap.newKeySet();

    public CountingRewriter(Path folder) throws IOException {
        CountRequest request = Decoder.readFile(folder.resolve(CountRequest.FILE), CountRequest.class);
        methods = new Methods(request.patterns());
        round = request.round();
        edits = new ForkEdits(round, request.patterns().stream().anyMatch(CallPattern::isOfSql));
        Recorder.tellSqlTo(statements);
        Recorder.prepare(methods);
    }

    @Override
    public boolean wants(@Nullable ClassLoader loader, String name) {
        for (String prefix : HARNESS) {
            if (name.startsWith(prefix)) {
                return false;
            }
        }
        return !Operations.isLeftAlone(name) && (methods.hasPatterns() || !ClassCounters.isLambda(name));
    }

    @Override
    public byte[] rewrite(@Nullable ClassLoader loader, String name, byte[] classFile) {
        ClassCounters counters = new ClassCounters(loader, classFile, methods, natives, edits);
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
        Recorder.offerHiddenClassesTo(Agent.running());
        if (!edits.seesHiddenClasses()) {
            uncounted.add("hidden classes on this JDK");
        }
        // Identity hashes come in the same order in every JVM, so forks would agree on an accident of the set-up.
        for (int i = 0; i < HASHES_PER_ROUND * round; i++) {
            int unused = System.identityHashCode(new Object());
        }
    }

    /** Makes sure that all code that has been loaded so far has its counters. */
    void catchUp() {
        if (natives.cameLate()) {
            Agent.running().rewriteAgain(type -> !ClassCounters.isJdk(type.getClassLoader()));
        }
        Agent.running().catchUp();
    }

    Statements statements() {
        return statements;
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
