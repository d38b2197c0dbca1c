package io.perfscenario.internal.fork.count;

import io.perfscenario.internal.os.ClassReaders;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jdk.test.whitebox.WhiteBox;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Runs on the JDK under test with a counting fork's flags, and prints what the counters must know of it. */
final class JdkSurvey {
    private static final Pattern FILES_AND_SOCKETS = Pattern.compile("(java/io|java/net|sun/nio/ch|sun/nio/fs)/.*");

    private JdkSurvey() {}

    public static void main(String[] args) throws Exception {
        Map<String, ClassNode> classes = new TreeMap<>();
        try (Stream<Path> files =
                Files.walk(FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base"))) {
            for (Path file :
                    files.filter(it -> it.toString().endsWith(".class")).toList()) {
                ClassReader reader = new ClassReader(ClassReaders.withKnownVersion(Files.readAllBytes(file)));
                ClassNode type = new ClassNode();
                reader.accept(
                        type, FILES_AND_SOCKETS.matcher(reader.getClassName()).matches() ? 0 : ClassReader.SKIP_CODE);
                classes.put(type.name, type);
            }
        }
        for (ClassNode type : classes.values()) {
            printIntrinsics(type);
        }
        printNativeCalls(classes);
    }

    private static void printIntrinsics(ClassNode type) throws ClassNotFoundException {
        boolean hasCandidates = type.methods.stream()
                .flatMap(method -> Stream.ofNullable(method.visibleAnnotations).flatMap(List::stream))
                .anyMatch(annotation -> annotation.desc.contains("IntrinsicCandidate"));
        if (!hasCandidates || Operations.isLeftAlone(type.name)) {
            return;
        }
        for (Method method :
                Class.forName(type.name.replace('/', '.'), false, null).getDeclaredMethods()) {
            if (new WhiteBox().isIntrinsicOfC1(method)) {
                String name = method.getName();
                boolean isCounted = Operations.copies(type.name, name)
                        || Operations.allocates(type.name, name)
                        || Operations.ofCall(type.name, name, Modifier.isNative(method.getModifiers())) != null;
                boolean skipsCounters = !Modifier.isNative(method.getModifiers())
                        && Operations.region(type.name, name, Type.getMethodDescriptor(method))
                                != Operations.Region.PAUSED;
                print(skipsCounters ? "skipped" : isCounted ? "counted" : "free", type.name, name);
            }
        }
    }

    /** Static initializers count as class loading, and the natives that only they call are left out. */
    private static void printNativeCalls(Map<String, ClassNode> classes) {
        Map<String, Set<String>> implementers = new HashMap<>();
        List<ClassNode> surveyed = classes.values().stream()
                .filter(type -> FILES_AND_SOCKETS.matcher(type.name).matches())
                .toList();
        for (ClassNode type : surveyed) {
            for (MethodNode method : type.methods) {
                if ((method.access & Opcodes.ACC_NATIVE) != 0) {
                    implementers
                            .computeIfAbsent(method.name + method.desc, any -> new HashSet<>())
                            .add(type.name);
                }
            }
        }
        Natives natives = new Natives();
        for (ClassNode type : surveyed) {
            for (MethodNode method : type.methods) {
                for (AbstractInsnNode instruction : method.instructions) {
                    if (instruction instanceof MethodInsnNode call && !method.name.equals("<clinit>")) {
                        for (String owner : implementers.getOrDefault(call.name + call.desc, Set.of())) {
                            if (mayReach(call, owner, classes)) {
                                print(
                                        natives.has(call.owner, call.name, call.desc) ? "native" : "missed",
                                        owner,
                                        call.name);
                            }
                        }
                    }
                }
            }
        }
    }

    private static boolean mayReach(MethodInsnNode call, String owner, Map<String, ClassNode> classes) {
        boolean isVirtual = call.getOpcode() == Opcodes.INVOKEVIRTUAL || call.getOpcode() == Opcodes.INVOKEINTERFACE;
        boolean isPrivate = classes.get(owner).methods.stream()
                .anyMatch(method -> method.name.equals(call.name)
                        && method.desc.equals(call.desc)
                        && (method.access & Opcodes.ACC_PRIVATE) != 0);
        return owner.equals(call.owner)
                || (!isPrivate
                        && (inherits(call.owner, owner, classes)
                                || (isVirtual && inherits(owner, call.owner, classes))));
    }

    private static boolean inherits(String name, String from, Map<String, ClassNode> classes) {
        ClassNode type = classes.get(name);
        return name.equals(from)
                || (type != null
                        && Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream())
                                .anyMatch(supertype -> inherits(supertype, from, classes)));
    }

    private static void print(String kind, String owner, String method) {
        System.out.println(kind + " " + owner.substring(owner.lastIndexOf('/') + 1) + "." + method);
    }
}
