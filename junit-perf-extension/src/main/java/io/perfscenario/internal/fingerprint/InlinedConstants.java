package io.perfscenario.internal.fingerprint;

import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.os.ClassPathEntry;
import java.io.File;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/**
 * A compiler copies a constant's value into the code that uses it, so today's test classes would carry today's values
 * to the reference. Test sources that use a constant which differs are compiled again against the reference.
 */
public final class InlinedConstants {
    private static final Map<List<Build>, Set<String>> CHANGED = new ConcurrentHashMap<>();

    private InlinedConstants() {}

    /**
     * The reference with its own constants in the scenario, or empty if the scenario cannot be given them.
     *
     * @param output an empty folder for classes, asked for only if there are any
     */
    public static Optional<Build> adapt(TestCode code, Build today, Build reference, Supplier<Path> output) {
        Set<String> changed = CHANGED.computeIfAbsent(List.of(today, reference), builds -> changed(today, reference));
        if (code.sources().values().stream().allMatch(words -> Collections.disjoint(changed, words))) {
            return Optional.of(reference);
        }
        Path folder = output.get();
        Build adapted = new Build(
                reference.javaHome(),
                Stream.concat(Stream.of(folder), reference.classPath().stream()).toList());
        String testClass = code.own().type().replace('.', '/');
        try (ClassFiles before = new ClassFiles(today)) {
            ClassNode compiled = before.find(testClass).orElseThrow();
            if (!compile(code.sources().keySet(), compiled, reference, folder)) {
                return Optional.empty();
            }
            // A constant in opsPerCall or the like would have the sides count different work as the same.
            try (ClassFiles after = new ClassFiles(adapted)) {
                List<String> methods = code.own().methods();
                boolean sameWork = attributes(before, testClass, methods).equals(attributes(after, testClass, methods));
                return sameWork ? Optional.of(adapted) : Optional.empty();
            }
        }
    }

    /** Compiles as today's class was, since any other difference would count as a change. */
    private static boolean compile(Set<Path> sources, ClassNode today, Build against, Path folder) {
        int release = today.version - Opcodes.V17 + 17;
        boolean namesParameters =
                today.methods.stream().anyMatch(it -> it.parameters != null && !it.name.equals("<init>"));
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        if (javac == null || !sources.stream().allMatch(file -> file.toString().endsWith(".java"))) {
            return false;
        }
        String classPath =
                against.classPath().stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
        Stream<String> options = Stream.of(
                "-g",
                namesParameters ? "-parameters" : "-nowarn",
                "-encoding",
                "UTF-8",
                "-implicit:none",
                "-source",
                "" + release,
                "-target",
                "" + release,
                "-cp",
                classPath,
                "-d",
                folder.toString());
        OutputStream ignored = OutputStream.nullOutputStream();
        return javac.run(
                        null,
                        ignored,
                        ignored,
                        Stream.concat(options, sources.stream().map(Path::toString))
                                .toArray(String[]::new))
                == 0;
    }

    private static List<String> attributes(ClassFiles classes, String testClass, List<String> methods) {
        return classes.hierarchy(testClass)
                .flatMap(type -> Stream.concat(
                        Stream.ofNullable(type.visibleAnnotations).flatMap(List::stream),
                        type.methods.stream()
                                .filter(it -> methods.contains(it.name))
                                .flatMap(CodeWalk::annotations)))
                .filter(annotation -> annotation.desc.matches(".*/(?:PerfScenario|OperationsPerInvocation);"))
                .map(annotation -> String.valueOf(annotation.values))
                .toList();
    }

    /** The names of today's constants that the reference gives another value, or may have under another name. */
    private static Set<String> changed(Build today, Build reference) {
        Set<String> names = new HashSet<>();
        try (ClassFiles now = new ClassFiles(today);
                ClassFiles then = new ClassFiles(reference)) {
            reference.classPath().stream()
                    .filter(entry -> !today.classPath().contains(entry))
                    .flatMap(InlinedConstants::classesIn)
                    .forEach(type -> {
                        Map<String, Optional<Object>> old = then.fields(type);
                        Map<String, Optional<Object>> current = now.fields(type);
                        boolean lostOne = old.entrySet().stream()
                                .anyMatch(
                                        field -> field.getValue().isPresent() && !current.containsKey(field.getKey()));
                        current.forEach((field, value) -> {
                            if (value.isPresent()
                                    && (old.containsKey(field) ? !value.equals(old.get(field)) : lostOne)) {
                                names.add(field);
                            }
                        });
                    });
        }
        return names;
    }

    private static Stream<String> classesIn(Path entry) {
        try (ClassPathEntry files = new ClassPathEntry(entry)) {
            return files.classes();
        }
    }
}
