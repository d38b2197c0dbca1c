package io.perfscenario.internal.reach;

import io.perfscenario.internal.os.ClassReaders;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A class file in parts that can be compared. Each part is written as a class file of its own, so that debug
 * information and the order of the constant pool play no part.
 *
 * @param structure all that is declared, except methods and nested classes
 * @param declarations all but the code: the structure, and then each method and nested class
 * @param methods by name and descriptor, with lambdas numbered within the method that holds them
 */
record ClassOutline(
        ClassNode node, ByteBuffer structure, List<Object> declarations, Map<String, ClassOutline.Method> methods) {
    private static final Pattern LAMBDA = Pattern.compile("(lambda\\$.*\\$)\\d+");
    private static final Set<String> KOTLIN_DEBUG_INFORMATION =
            Set.of("Lkotlin/jvm/internal/SourceDebugExtension;", "Lkotlin/coroutines/jvm/internal/DebugMetadata;");

    record Method(String name, String descriptor, int access, ByteBuffer code, List<SourceLines.Line> lines) {
        boolean is(int flags) {
            return (access & flags) != 0;
        }
    }

    static ClassOutline of(byte[] classFile) {
        ClassNode whole = ClassReaders.tree(classFile, ClassReader.SKIP_FRAMES);
        UnaryOperator<String> stable = stableNames(whole);
        Map<String, Method> methods = new LinkedHashMap<>();
        whole.methods.forEach(
                method -> methods.put(stable.apply(method.name) + method.desc, method(whole, method, stable)));

        ClassNode bare = ClassReaders.tree(classFile, ClassReader.SKIP_CODE);
        bare.sourceFile = null;
        bare.sourceDebug = null;
        Stream.of(bare.visibleAnnotations, bare.invisibleAnnotations)
                .filter(Objects::nonNull)
                .forEach(all -> all.removeIf(annotation -> KOTLIN_DEBUG_INFORMATION.contains(annotation.desc)));
        List<Object> declarations = new ArrayList<>();
        for (MethodNode method : bare.methods) {
            method.name = stable.apply(method.name);
            declarations.add(written(bare, method));
        }
        // The list also has every nested class that the code only mentions.
        bare.innerClasses.stream()
                .filter(inner -> bare.name.equals(inner.outerName))
                .map(inner -> inner.name + " " + inner.access)
                .sorted()
                .forEach(declarations::add);
        declarations.addAll(Objects.requireNonNullElse(bare.nestMembers, List.of()));
        bare.methods.clear();
        bare.nestMembers = null;
        bare.innerClasses.removeIf(inner -> !inner.name.equals(bare.name));
        ByteBuffer structure = written(bare);
        declarations.add(0, structure);
        return new ClassOutline(whole, structure, declarations, methods);
    }

    /** True if it declares all that the other does, alike and in the same order, and more. */
    boolean onlyAddsTo(ClassOutline other) {
        List<Object> kept = new ArrayList<>(declarations);
        return kept.retainAll(new HashSet<>(other.declarations)) && kept.equals(other.declarations);
    }

    /** The compiler numbers lambdas through the whole class, so a new one would rename all that follow. */
    private static UnaryOperator<String> stableNames(ClassNode owner) {
        Map<String, String> names = new HashMap<>();
        Map<String, Integer> counts = new HashMap<>();
        for (MethodNode method : owner.methods) {
            Matcher lambda = LAMBDA.matcher(method.name);
            int flags = Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC;
            if ((method.access & flags) == flags && lambda.matches()) {
                // No real name has a slash.
                names.put(method.name, lambda.group(1) + "/" + counts.merge(lambda.group(1), 1, Integer::sum));
            }
        }
        return name -> names.getOrDefault(name, name);
    }

    private static Method method(ClassNode owner, MethodNode method, UnaryOperator<String> stable) {
        List<SourceLines.Line> lines = SourceLines.of(method);
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof LineNumberNode) {
                method.instructions.remove(instruction);
            } else if (instruction instanceof MethodInsnNode call && call.owner.equals(owner.name)) {
                call.name = stable.apply(call.name);
            } else if (instruction instanceof InvokeDynamicInsnNode call) {
                Arrays.setAll(
                        call.bsmArgs,
                        i -> call.bsmArgs[i] instanceof Handle target
                                        && target.getOwner().equals(owner.name)
                                ? new Handle(
                                        target.getTag(),
                                        owner.name,
                                        stable.apply(target.getName()),
                                        target.getDesc(),
                                        target.isInterface())
                                : call.bsmArgs[i]);
            }
        }
        int access = method.access & ~Opcodes.ACC_DEPRECATED;
        MethodNode code = new MethodNode(access, "code", method.desc, null, null);
        code.instructions = method.instructions;
        code.tryCatchBlocks = method.tryCatchBlocks;
        return new Method(method.name, method.desc, access, written(owner, code), lines);
    }

    private static ByteBuffer written(ClassNode owner, MethodNode method) {
        ClassNode holder = new ClassNode();
        holder.visit(owner.version, 0, owner.name, null, owner.superName, null);
        holder.methods.add(method);
        return written(holder);
    }

    private static ByteBuffer written(ClassNode node) {
        ClassWriter writer = new ClassWriter(0);
        node.accept(writer);
        return ByteBuffer.wrap(writer.toByteArray());
    }
}
