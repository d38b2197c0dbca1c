package io.perfscenario.internal.fork.count;

import io.perfscenario.internal.os.ClassReaders;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Knows which methods are native. They have no code to count in, so their callers count them. */
final class Natives {
    /** Other classes call the native methods of these, and may be loaded first. So they are read from the JDK's image. */
    private static final String[] READ_AHEAD = {
        "java/io/",
        "java/net/",
        "sun/nio/ch/",
        "sun/nio/fs/",
        "java/lang/Object",
        "java/lang/Thread",
        "java/lang/System",
        "java/lang/Str",
        Operations.UNSAFE
    };

    /** Abstract types, and the classes that implement some of their methods natively. */
    private static final Map<String, List<String>> IMPLEMENTATIONS = Map.of(
            "java/io/FileSystem", List.of("java/io/UnixFileSystem", "java/io/WinNTFileSystem"),
            "java/net/InetAddressImpl", List.of("java/net/Inet6AddressImpl"));

    private final Map<String, Set<String>> byOwner = new ConcurrentHashMap<>();
    private final AtomicBoolean cameLate = new AtomicBoolean();

    Natives() {
        // Reading the image loads classes, which must not first happen in the middle of loading one of them.
        of("java/lang/Object");
    }

    void add(ClassNode type, boolean isJdk) {
        Set<String> found = in(type, 0);
        if (!found.isEmpty() && byOwner.putIfAbsent(type.name, found) == null && !isJdk) {
            cameLate.compareAndSet(false, !in(type, Opcodes.ACC_PRIVATE).isEmpty());
        }
    }

    private static Set<String> in(ClassNode type, int unlessFlags) {
        Set<String> found = new HashSet<>();
        for (MethodNode method : type.methods) {
            if ((method.access & (Opcodes.ACC_NATIVE | unlessFlags)) == Opcodes.ACC_NATIVE) {
                found.add(method.name.concat(method.desc));
            }
        }
        return found;
    }

    boolean has(String owner, String name, String descriptor) {
        Set<String> ofOwner = of(owner);
        return !ofOwner.isEmpty() && ofOwner.contains(name.concat(descriptor));
    }

    private Set<String> of(String owner) {
        Set<String> known = byOwner.get(owner);
        for (int i = 0; known == null && i < READ_AHEAD.length; i++) {
            if (owner.startsWith(READ_AHEAD[i])) {
                known = new HashSet<>();
                for (String type : IMPLEMENTATIONS.getOrDefault(owner, List.of(owner))) {
                    known.addAll(inJdk(type));
                }
                byOwner.put(owner, known);
            }
        }
        return known == null ? Set.of() : known;
    }

    private static Set<String> inJdk(String name) {
        try (InputStream file = Object.class.getModule().getResourceAsStream(name.concat(".class"))) {
            return file == null ? Set.of() : in(ClassReaders.tree(file.readAllBytes(), ClassReader.SKIP_CODE), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Whether a library has shown native methods since the last time, whose callers may be rewritten already. */
    boolean cameLate() {
        return cameLate.getAndSet(false);
    }
}
