package io.perfscenario.internal.fork.count;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The native methods of the classes seen so far. They have no code to count in, so their callers count them. */
final class Natives {
    private final Map<String, Set<String>> byOwner = new ConcurrentHashMap<>();
    private final AtomicBoolean cameLate = new AtomicBoolean();

    Natives() {
        // Whether the public wait and sleep are native themselves depends on the Java version.
        for (Class<?> type : List.of(Object.class, Thread.class)) {
            Set<String> found = new HashSet<>();
            for (Method method : type.getDeclaredMethods()) {
                if (Modifier.isNative(method.getModifiers())) {
                    found.add(method.getName().concat(Type.getMethodDescriptor(method)));
                }
            }
            byOwner.put(Type.getInternalName(type), found);
        }
    }

    void add(ClassNode type, boolean isJdk) {
        Set<String> found = new HashSet<>();
        boolean isShared = false;
        for (MethodNode method : type.methods) {
            if ((method.access & Opcodes.ACC_NATIVE) != 0) {
                found.add(method.name.concat(method.desc));
                isShared |= (method.access & Opcodes.ACC_PRIVATE) == 0;
            }
        }
        if (!found.isEmpty() && byOwner.put(type.name, found) == null && isShared && !isJdk) {
            cameLate.set(true);
        }
    }

    boolean has(MethodInsnNode call) {
        Set<String> ofOwner = byOwner.get(call.owner);
        return (ofOwner != null && ofOwner.contains(call.name.concat(call.desc)))
                || Operations.isSharedNative(call.owner, call.name);
    }

    /** Whether a library has shown native methods since the last time, whose callers may be rewritten already. */
    boolean cameLate() {
        return cameLate.getAndSet(false);
    }
}
