package io.perfscenario.internal.measure;

import io.perfscenario.internal.fork.agent.Agent;
import io.perfscenario.internal.fork.agent.Rewriter;
import io.perfscenario.internal.fork.count.CountingRewriter;
import io.perfscenario.internal.fork.count.runtime.CallTree;
import io.perfscenario.internal.fork.count.runtime.Node;
import io.perfscenario.internal.fork.count.runtime.Recorder;
import io.perfscenario.internal.fork.count.runtime.Totals;
import io.perfscenario.internal.fork.reach.Events;
import io.perfscenario.internal.fork.reach.TripWires;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.os.Io;
import io.perfscenario.internal.os.TempFolders;
import io.perfscenario.internal.plan.WorkKind;
import io.perfscenario.internal.protocol.CountRequest;
import io.perfscenario.internal.protocol.Encoder;
import io.perfscenario.internal.reach.Changes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** An agent that rewrites the classes of forks, in a folder of its own. Any number of forks can start with it. */
public final class Rewriting implements AutoCloseable {
    /**
     * C1 alone, because C2 replaces methods by intrinsics, and would skip their counters. So would the two of C1's that
     * loop. A fixed number of processors sizes pools and tables alike on every machine.
     */
    public static final List<String> COUNTING_FLAGS = List.of(
            "-XX:+TieredCompilation",
            "-XX:TieredStopAtLevel=1",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:DisableIntrinsic=_vectorizedMismatch",
            "-XX:-UseCRC32CIntrinsics",
            "-XX:-DontCompileHugeMethods",
            "-XX:ReservedCodeCacheSize=240m",
            "-XX:-AlwaysPreTouch",
            "-XX:ActiveProcessorCount=4");

    private final Path folder = Io.get(TempFolders::create);

    /** It still holds what the agent has written after its forks have ended. */
    public Path folder() {
        return folder;
    }

    /** Returns the flags of a JVM that has a trip wire on each change. */
    public List<String> installWatching(Changes changes) throws IOException {
        changes.writeTo(folder);
        return install(TripWires.class, List.of(Events.class), List.of());
    }

    /** Returns the flags of a JVM that counts. */
    List<String> installCounting(CountRequest request) throws IOException {
        Encoder.writeFile(folder.resolve(CountRequest.FILE), request);
        return install(
                CountingRewriter.class,
                List.of(Recorder.class, Node.class, Totals.class, CallTree.class, WorkKind.class),
                COUNTING_FLAGS);
    }

    /**
     * The runtime is the classes that rewritten code calls. They go on the boot class path with their nested classes,
     * so that the JDK's own can call them. They may use only each other and java.base, and only their public members
     * can be reached from outside.
     */
    private List<String> install(Class<? extends Rewriter> rewriter, List<Class<?>> runtime, List<String> flags)
            throws IOException {
        Path boot = Files.createDirectory(folder.resolve("boot"));
        for (Class<?> host : runtime) {
            for (Class<?> type : host.getNestMembers()) {
                copy(type, boot);
            }
        }
        List<String> arguments = new ArrayList<>(flags);
        arguments.add("-Xbootclasspath/a:" + boot);
        arguments.add("-javaagent:" + writeAgent(folder.resolve("agent.jar")) + "=" + rewriter.getName() + ","
                + folder.toUri().toASCIIString());
        return arguments;
    }

    private static void copy(Class<?> type, Path root) throws IOException {
        String name = type.getName().replace('.', '/') + ".class";
        Path file = root.resolve(name);
        Files.createDirectories(Objects.requireNonNull(file.getParent()));
        try (InputStream classFile = Objects.requireNonNull(type.getResourceAsStream("/" + name))) {
            Files.copy(classFile, file);
        }
    }

    /** A manifest is enough, since the JVM looks for the agent's class on the fork's class path too. */
    private static Path writeAgent(Path jar) throws IOException {
        Manifest manifest = new Manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        attributes.putValue("Premain-Class", Agent.class.getName());
        attributes.putValue("Can-Retransform-Classes", "true");
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        return jar;
    }

    @Override
    public void close() {
        Folders.delete(folder);
    }
}
