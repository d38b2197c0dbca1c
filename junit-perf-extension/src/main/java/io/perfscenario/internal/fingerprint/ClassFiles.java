package io.perfscenario.internal.fingerprint;

import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.os.ClassPath;
import io.perfscenario.internal.os.ClassReaders;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** The classes of a build, parsed and never loaded. The JDK's are not among them. */
final class ClassFiles implements AutoCloseable {
    private final ClassPath classPath;
    private final Map<String, Optional<ClassNode>> known = new HashMap<>();

    ClassFiles(Build build) {
        classPath = new ClassPath(build.classPath());
    }

    Optional<ClassNode> find(String internalName) {
        return known.computeIfAbsent(internalName, name -> parse(name, ClassReader.SKIP_FRAMES));
    }

    /** The class, then its supertypes. */
    Stream<ClassNode> hierarchy(String internalName) {
        return find(internalName).stream()
                .flatMap(type -> Stream.concat(
                        Stream.of(type),
                        Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream())
                                .flatMap(this::hierarchy)));
    }

    /** The fields that other classes can see, each with its value if it is a constant. */
    Map<String, Optional<Object>> fields(String internalName) {
        return parse(internalName, ClassReader.SKIP_CODE).stream()
                .flatMap(type -> type.fields.stream())
                .filter(field -> (field.access & Opcodes.ACC_PRIVATE) == 0)
                .collect(Collectors.toMap(
                        field -> field.name, field -> Optional.ofNullable(field.value), (first, second) -> first));
    }

    private Optional<ClassNode> parse(String internalName, int options) {
        return classPath.classFile(internalName).map(bytes -> ClassReaders.tree(bytes, options));
    }

    @Override
    public void close() {
        classPath.close();
    }
}
