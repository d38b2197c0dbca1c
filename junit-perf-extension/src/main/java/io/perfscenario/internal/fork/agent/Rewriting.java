package io.perfscenario.internal.fork.agent;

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

/**
 * How a fork's classes are to be rewritten.
 *
 * @param runtime the classes that rewritten code calls. They go on the boot class path with their nested classes, so
 *     that the JDK's own can call them. They may use only each other and java.base, and only their public members can
 *     be reached from outside
 * @param flags for the JVM. They win over the user's
 */
public record Rewriting(Class<? extends Rewriter> rewriter, List<Class<?>> runtime, List<String> flags) {

    /** Writes the agent into a fork's private folder, and returns the JVM's arguments. */
    public List<String> install(Path folder) throws IOException {
        Path boot = Files.createDirectory(folder.resolve("boot"));
        for (Class<?> host : runtime) {
            for (Class<?> type : host.getNestMembers()) {
                copy(type, boot);
            }
        }
        List<String> arguments = new ArrayList<>(flags);
        arguments.add("-Xbootclasspath/a:" + boot);
        arguments.add(
                "-javaagent:" + writeAgent(folder.resolve("agent.jar")) + "=" + rewriter.getName() + "," + folder);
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
}
