package io.perfscenario.internal.fork.count;

import io.perfscenario.internal.fork.count.runtime.Recorder;
import io.perfscenario.internal.os.ClassReaders;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Puts the counters into one class. */
final class ClassCounters {
    private final @Nullable ClassLoader loader;
    private final ClassReader reader;
    private final String name;
    private final boolean isJdk;
    private final Methods methods;
    private final Natives natives;
    private final ForkEdits edits;
    private final Map<String, Integer> numbers = new HashMap<>();
    private final Set<String> volatileFields = new HashSet<>();
    private final Set<String> coarse = new HashSet<>();
    private boolean hasFrames;
    private boolean isContinuation;

    ClassCounters(@Nullable ClassLoader loader, byte[] classFile, Methods methods, Natives natives, ForkEdits edits) {
        this.loader = loader;
        this.methods = methods;
        this.natives = natives;
        this.edits = edits;
        reader = ClassReaders.of(classFile);
        name = reader.getClassName();
        isJdk = isJdk(loader) || name.startsWith("jdk/internal/reflect/");
    }

    static boolean isJdk(@Nullable ClassLoader loader) {
        return loader == null || loader == ClassLoader.getPlatformClassLoader();
    }

    /** Throws if a method has no room even for coarse counters. */
    byte[] rewrite() {
        while (true) {
            try {
                return write();
            } catch (MethodTooLargeException e) {
                if (!coarse.add(e.getMethodName().concat(e.getDescriptor()))) {
                    throw e;
                }
            }
        }
    }

    /** The methods that had no room for exact counters, by their numbers. */
    Set<Integer> coarse() {
        Set<Integer> found = new HashSet<>();
        for (String method : coarse) {
            found.add(numberOf(method.substring(0, method.indexOf('('))));
        }
        return found;
    }

    private byte[] write() {
        ClassNode type = new ClassNode();
        reader.accept(type, ClassReader.EXPAND_FRAMES);
        hasFrames = (type.version & 0xFFFF) >= Opcodes.V1_6;
        isContinuation = "kotlin/coroutines/jvm/internal/ContinuationImpl".equals(type.superName);
        for (FieldNode field : type.fields) {
            if ((field.access & Opcodes.ACC_VOLATILE) != 0) {
                volatileFields.add(field.name);
            }
        }
        natives.add(type, isJdk);
        for (MethodNode method : type.methods) {
            if (name.equals("java/lang/Object") && method.name.equals("<init>")) {
                MethodCounters.countObjects(method);
            } else if (method.instructions.size() > 0) {
                new MethodCounters(this, method)
                        .insert(!coarse.isEmpty() && coarse.contains(method.name.concat(method.desc)));
                edits.apply(this, method);
            }
        }
        ClassWriter writer = new ClassWriter(reader, 0);
        type.accept(writer);
        return writer.toByteArray();
    }

    String name() {
        return name;
    }

    boolean isJdk() {
        return isJdk;
    }

    /** The class that the JVM makes for a lambda or a method reference only passes the call on. */
    static boolean isLambda(String name) {
        return name.contains("$$Lambda");
    }

    /** Kotlin resumes a suspend function by calling it again, from a class of this kind. */
    boolean isContinuation() {
        return isContinuation;
    }

    boolean hasFrames() {
        return hasFrames;
    }

    boolean isNamed(String method) {
        return !method.startsWith("lambda$") && methods.isNamed(method);
    }

    boolean isVolatile(FieldInsnNode field) {
        return volatileFields.contains(field.name) && field.owner.equals(name);
    }

    boolean isNative(MethodInsnNode call) {
        return natives.has(call.owner, call.name, call.desc);
    }

    int numberOf(String method) {
        Integer number = numbers.get(method);
        if (number == null) {
            number = methods.add(
                    new Methods.Method(loader, name, standsFor(), method, isJdk ? Recorder.Classifier.JDK : 0));
            numbers.put(method, number);
        }
        return number;
    }

    /** A proxy has the name of its first interface. One of a class must not be taken for that class, which it calls. */
    private String standsFor() {
        String parent = reader.getSuperName();
        if (parent != null && !parent.startsWith("java/lang/")) {
            return parent.concat("(generated)");
        }
        return reader.getInterfaces().length > 0 ? reader.getInterfaces()[0] : "(generated)";
    }

    int numberOfSite(String owner, String method) {
        int site = Recorder.Classifier.JDK | Recorder.Classifier.SITE;
        return methods.add(new Methods.Method(
                loader, owner, owner, method, isContinuation ? site | Recorder.Classifier.RESUMES : site));
    }
}
