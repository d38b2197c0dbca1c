package io.perfscenario.internal.reach;

import static io.perfscenario.internal.os.ClassPathEntry.CLASS;

import io.perfscenario.internal.os.ClassReaders;
import io.perfscenario.internal.protocol.TripWire;
import io.perfscenario.internal.result.Difference;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
    /** Every JVM has classes that override these. */
    private static final Set<String> OVERRIDDEN_ANYWAY =
            Set.of("equals(Ljava/lang/Object;)Z", "hashCode()I", "toString()Ljava/lang/String;");

    /** For a class of this build, which the reference may lack. */
    void compare(byte[] nowFile, Optional<byte[]> referenceFile) {
        try {
            ClassOutline now = ClassOutline.of(nowFile);
            referenceFile.map(ClassOutline::of).ifPresentOrElse(old -> compare(now, old), () -> added(now));
        } catch (IllegalArgumentException | IndexOutOfBoundsException | NegativeArraySizeException unreadable) {
            differsWholly(Optional.empty());
        }
    }

    /** Loading the class, looking for it and reading its file all count. */
    void differsWholly(Optional<String> source) {
        Difference whole = difference(Difference.Kind.CLASS, source);
        wires.put(new TripWire(TripWire.Trigger.LOAD, name), whole);
        wires.put(new TripWire(TripWire.Trigger.RESOURCE, name + CLASS), whole);
    }

    private void added(ClassOutline now) {
        Optional<String> source = Optional.ofNullable(now.node().sourceFile);
        now.methods().values().forEach(method -> wire(method, List.of(), source));
        boolean actsOnceLoaded = now.methods().entrySet().stream()
                .anyMatch(method ->
                        !OVERRIDDEN_ANYWAY.contains(method.getKey()) && overrides(now.node(), method.getValue()));
        Difference added = difference(Difference.Kind.ADDED, source);
        wires.put(
                new TripWire(TripWire.Trigger.LOAD, name),
                actsOnceLoaded ? difference(Difference.Kind.CLASS, source) : added);
        wires.put(new TripWire(TripWire.Trigger.RESOURCE, name + CLASS), added);
        wires.put(new TripWire(TripWire.Trigger.COPIES, name + CLASS), added);
    }

    private void compare(ClassOutline now, ClassOutline reference) {
        Optional<String> source = Optional.ofNullable(now.node().sourceFile);
        // What is removed has no code to carry a wire, and a call may now end in an inherited method.
        boolean whole = !now.structure().equals(reference.structure())
                || reference.methods().entrySet().stream()
                        .anyMatch(old -> !now.methods().containsKey(old.getKey())
                                && !old.getValue().is(Opcodes.ACC_PRIVATE));
        boolean editsCode = false;
        for (Map.Entry<String, ClassOutline.Method> entry : now.methods().entrySet()) {
            ClassOutline.Method method = entry.getValue();
            ClassOutline.Method old = reference.methods().get(entry.getKey());
            if (old == null || !old.code().equals(method.code())) {
                wire(method, old == null ? List.of() : old.lines(), source);
                editsCode |= old != null;
                whole |= old == null ? actsWithoutRunning(now.node(), method) : actsWithoutRunning(old, method);
            }
        }
        boolean onlyAdds = !whole && now.onlyAddsTo(reference);
        Difference members = difference(onlyAdds ? Difference.Kind.ADDED : Difference.Kind.MEMBERS, source);
        if (!now.declarations().equals(reference.declarations())) {
            wires.put(new TripWire(TripWire.Trigger.REFLECT, name), members);
            wires.put(new TripWire(TripWire.Trigger.RESOURCE, name + CLASS), members);
        }
        wires.put(
                new TripWire(TripWire.Trigger.CLASS_FILE, name + CLASS),
                onlyAdds && !editsCode ? members : new Difference(Difference.Kind.RESOURCE, name + CLASS));
        if (whole) {
            differsWholly(source);
        }
    }

    private void wire(ClassOutline.Method method, List<SourceLines.Line> old, Optional<String> source) {
        // An edit that only removes lines has none of its own.
        Optional<Integer> line = Stream.concat(
                        SourceLines.changed(method.lines(), old).stream(), method.lines().stream())
                .findFirst()
                .map(first -> first.number);
        wires.put(
                TripWire.onMethod(name, method.name(), method.descriptor()),
                new Difference(
                        Difference.Kind.METHOD,
                        shownName() + "." + method.name().replaceFirst("^lambda\\$(.+)\\$\\d+$", "$1"),
                        source,
                        line));
    }

    /** Modifiers decide what overrides what, and the JVM treats objects apart unless their finalizer is empty. */
    private static boolean actsWithoutRunning(ClassOutline.Method old, ClassOutline.Method changed) {
        return ((old.access() ^ changed.access()) & ~Opcodes.ACC_SYNCHRONIZED) != 0
                || changed.name().equals("finalize");
    }

    /** A default method makes its interface initialize with each class that implements it. */
    private boolean actsWithoutRunning(ClassNode owner, ClassOutline.Method added) {
        return added.is(Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)
                || ((owner.access & Opcodes.ACC_INTERFACE) != 0 && !added.is(Opcodes.ACC_STATIC))
                || overrides(owner, added);
    }

    /** An override keeps the JIT compiler from binding calls to the inherited method. */
    private boolean overrides(ClassNode owner, ClassOutline.Method method) {
        return !method.is(Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE)
                && !method.name().equals("<init>")
                && mayInherit(owner, method);
    }

    private boolean mayInherit(ClassNode type, ClassOutline.Method method) {
        return Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream())
                .anyMatch(supertype -> classFiles
                        .apply(supertype)
                        .map(file -> ClassReaders.tree(file, ClassReader.SKIP_CODE))
                        .map(above -> mayInherit(above, method)
                                || above.methods.stream()
                                        .anyMatch(other -> other.name.equals(method.name())
                                                && other.desc.equals(method.descriptor())))
                        .orElse(true));
    }

    private Difference difference(Difference.Kind kind, Optional<String> source) {
        return new Difference(kind, shownName(), source, Optional.empty());
    }

    private String shownName() {
        return name.replace('/', '.');
    }
}
