package io.perfscenario.internal.fork.agent;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.net.URI;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Inside a fork: hands each class to the {@link Rewriter}, those that were loaded before it too. */
public final class Agent implements ClassFileTransformer {
    private static volatile @Nullable Agent running;

    private final Instrumentation jvm;
    private final Rewriter rewriter;
    private final Set<String> offered = ConcurrentHashMap.newKeySet();

    private Agent(Instrumentation jvm, Rewriter rewriter) {
        this.jvm = jvm;
        this.rewriter = rewriter;
    }

    /** The options are the rewriter's class, a comma, and the agent's folder as a URI, which no locale can garble. */
    public static void premain(String options, Instrumentation jvm) throws ReflectiveOperationException {
        int comma = options.indexOf(',');
        Rewriter rewriter = Class.forName(options.substring(0, comma))
                .asSubclass(Rewriter.class)
                .getConstructor(Path.class)
                .newInstance(Path.of(URI.create(options.substring(comma + 1))));
        Agent agent = new Agent(jvm, rewriter);
        running = agent;
        // Listed first, so that the transformer is not asked about a class that it needs in order to answer.
        List<Class<?>> loaded = agent.missed();
        jvm.addTransformer(agent, true);
        agent.retransform(loaded);
        agent.catchUp();
        rewriter.started();
    }

    /** This JVM's agent. Only for code that runs in a fork that has one. */
    public static Agent running() {
        return Objects.requireNonNull(running);
    }

    public Rewriter rewriter() {
        return rewriter;
    }

    public Instrumentation jvm() {
        return jvm;
    }

    /** The JVM offers no class that is first loaded by the rewriter's own work. This rewrites those. */
    public void catchUp() {
        for (List<Class<?>> missed = missed(); !missed.isEmpty(); missed = missed()) {
            retransform(missed);
        }
    }

    /** Offers the classes that are loaded once more, for a rewriter that has learnt something since. */
    public void rewriteAgain(Predicate<Class<?>> which) {
        retransform(wanted().stream().filter(which).toList());
    }

    private List<Class<?>> wanted() {
        List<Class<?>> wanted = new ArrayList<>();
        for (Class<?> type : jvm.getAllLoadedClasses()) {
            if (jvm.isModifiableClass(type) && rewriter.wants(type.getClassLoader(), nameOf(type))) {
                wanted.add(type);
            }
        }
        return wanted;
    }

    private static String nameOf(Class<?> type) {
        return type.getName().replace('.', '/');
    }

    private List<Class<?>> missed() {
        List<Class<?>> missed = new ArrayList<>();
        for (Class<?> type : wanted()) {
            if (offered.add(key(type.getClassLoader(), nameOf(type)))) {
                missed.add(type);
            }
        }
        return missed;
    }

    private void retransform(List<Class<?>> classes) {
        try {
            jvm.retransformClasses(classes.toArray(new Class<?>[0]));
        } catch (UnmodifiableClassException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String key(@Nullable ClassLoader loader, String name) {
        return name.concat(Integer.toString(-System.identityHashCode(loader)));
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] classFile) {
        if (name == null || !rewriter.wants(loader, name)) {
            return null;
        }
        try {
            offered.add(key(loader, name));
            return rewriter.rewrite(loader, name, classFile);
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            // The JVM would drop it without a word.
            rewriter.failed(name, e);
            return null;
        }
    }
}
