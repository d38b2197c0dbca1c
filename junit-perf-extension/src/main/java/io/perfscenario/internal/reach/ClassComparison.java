package io.perfscenario.internal.reach;

import io.perfscenario.internal.protocol.TripWire;
import io.perfscenario.internal.result.Difference;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/**
 * Sets the wires for one class whose file differs between the builds.
 *
 * @param classFiles finds this build's classes and the JDK's, by internal name
 */
record ClassComparison(String name, Map<TripWire, Difference> wires, Function<String, Optional<byte[]>> classFiles) {
    void compare(byte[] nowFile, byte[] referenceFile) {
        try {
            compare(ClassOutline.of(nowFile), ClassOutline.of(referenceFile));
        } catch (IllegalArgumentException | IndexOutOfBoundsException | NegativeArraySizeException unreadable) {
            differsWholly(Optional.empty());
        }
    }

    /** Loading the class, looking for it and reading its file all count. */
    void differsWholly(Optional<String> source) {
        Difference whole = new Difference(Difference.Kind.CLASS, shownName(), source, Optional.empty());
        wires.put(new TripWire(TripWire.Trigger.LOAD, name), whole);
        wires.put(new TripWire(TripWire.Trigger.RESOURCE, name + ".class"), whole);
    }

    private void compare(ClassOutline now, ClassOutline reference) {
        Optional<String> source = Optional.ofNullable(now.node().sourceFile);
        Difference file = new Difference(Difference.Kind.RESOURCE, name + ".class");
        wires.put(new TripWire(TripWire.Trigger.CLASS_FILE, file.name()), file);
        if (!now.declarations().equals(reference.declarations())) {
            Difference members = new Difference(Difference.Kind.MEMBERS, shownName(), source, Optional.empty());
            wires.put(new TripWire(TripWire.Trigger.REFLECT, name), members);
            wires.put(new TripWire(TripWire.Trigger.RESOURCE, file.name()), members);
        }
        // What is removed has no code to carry a wire, and a call may now end in an inherited method.
        boolean whole = !now.structure().equals(reference.structure())
                || reference.methods().entrySet().stream()
                        .anyMatch(old -> !now.methods().containsKey(old.getKey())
                                && !old.getValue().is(Opcodes.ACC_PRIVATE));
        for (Map.Entry<String, ClassOutline.Method> entry : now.methods().entrySet()) {
            ClassOutline.Method method = entry.getValue();
            ClassOutline.Method old = reference.methods().get(entry.getKey());
            if (old == null || !old.code().equals(method.code())) {
                wires.put(
                        TripWire.onMethod(name, method.name(), method.descriptor()),
                        new Difference(
                                Difference.Kind.METHOD, shownName() + "." + method.name(), source, method.line()));
                whole |= old == null ? actsWithoutRunning(now.node(), method) : actsWithoutRunning(old, method);
            }
        }
        if (whole) {
            differsWholly(source);
        }
    }

    /** Modifiers decide what overrides what, and the JVM treats objects apart unless their finalizer is empty. */
    private static boolean actsWithoutRunning(ClassOutline.Method old, ClassOutline.Method changed) {
        return ((old.access() ^ changed.access()) & ~Opcodes.ACC_SYNCHRONIZED) != 0
                || changed.name().equals("finalize");
    }

    /**
     * An override keeps the JIT compiler from binding calls to the inherited method, and a default method makes its
     * interface initialize with each class that implements it.
     */
    private boolean actsWithoutRunning(ClassNode owner, ClassOutline.Method added) {
        if (added.is(Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) {
            return true;
        }
        if (added.is(Opcodes.ACC_STATIC) || added.name().equals("<init>")) {
            return false;
        }
        return (owner.access & Opcodes.ACC_INTERFACE) != 0
                || (!added.is(Opcodes.ACC_PRIVATE) && mayInherit(owner, added));
    }

    private boolean mayInherit(ClassNode type, ClassOutline.Method method) {
        return Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream())
                .anyMatch(supertype -> classFiles
                        .apply(supertype)
                        .map(file -> ClassOutline.read(file, ClassReader.SKIP_CODE))
                        .map(above -> mayInherit(above, method)
                                || above.methods.stream()
                                        .anyMatch(other -> other.name.equals(method.name())
                                                && other.desc.equals(method.descriptor())))
                        .orElse(true));
    }

    private String shownName() {
        return name.replace('/', '.');
    }
}
