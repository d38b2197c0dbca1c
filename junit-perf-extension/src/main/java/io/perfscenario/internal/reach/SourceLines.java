package io.perfscenario.internal.reach;

import io.perfscenario.internal.os.ClassPath;
import io.perfscenario.internal.os.ClassReaders;
import io.perfscenario.internal.profile.CountedCause;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The lines of a method as its class file has them, and the one among them that is to blame for more work. */
public final class SourceLines {
    /**
     * {@code code} leaves out what an edit elsewhere shifts: the numbers of variables and lambdas, and where jumps
     * lead.
     */
    static final class Line {
        final int number;
        final List<Object> code = new ArrayList<>();
        final Set<String> calls = new HashSet<>();
        boolean isInLoop;

        Line(int number) {
            this.number = number;
        }
    }

    private SourceLines() {}

    static List<Line> of(MethodNode method) {
        NavigableMap<Integer, Line> lines = new TreeMap<>();
        List<Line> passed = new ArrayList<>();
        Map<LabelNode, Integer> labels = new HashMap<>();
        Line line = new Line(0);
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof LineNumberNode start) {
                line = lines.computeIfAbsent(start.line, Line::new);
            } else if (instruction instanceof LabelNode label) {
                labels.put(label, passed.size());
            } else if (instruction.getOpcode() >= 0) {
                passed.add(line);
                add(instruction, line);
                if (instruction instanceof JumpInsnNode jump) {
                    passed.subList(labels.getOrDefault(jump.label, passed.size()), passed.size())
                            .forEach(inLoop -> inLoop.isInLoop = true);
                }
            }
        }
        return List.copyOf(lines.values());
    }

    private static void add(AbstractInsnNode instruction, Line line) {
        line.code.add(instruction.getOpcode());
        if (instruction instanceof MethodInsnNode call) {
            line.code.add(call.owner + "." + call.name + call.desc);
            line.calls.add(call.name);
        } else if (instruction instanceof InvokeDynamicInsnNode call) {
            for (Object argument : call.bsmArgs) {
                if (argument instanceof Handle target && !target.getName().startsWith("lambda$")) {
                    line.code.add(target);
                    line.calls.add(target.getName());
                }
            }
        } else if (instruction instanceof FieldInsnNode field) {
            line.code.add(field.name);
        } else if (instruction instanceof LdcInsnNode constant) {
            line.code.add(constant.cst);
        } else if (instruction instanceof IntInsnNode constant) {
            line.code.add(constant.operand);
        }
    }

    /** The lines whose code the older method has nowhere, or less often. */
    static List<Line> changed(List<Line> now, List<Line> old) {
        Map<List<Object>, Integer> left = new HashMap<>();
        old.forEach(line -> left.merge(line.code, 1, Integer::sum));
        return now.stream()
                .filter(line -> left.merge(line.code, -1, Integer::sum) < 0)
                .toList();
    }

    /**
     * Of the project's methods in the cause, a line that the change touched comes first, then one with the call that
     * gained the work, then one in a loop. The reference's class path is empty for a baseline.
     */
    public static Optional<CountedCause.Place> blamed(CountedCause cause, List<Path> now, List<Path> reference) {
        List<String> way = cause.under();
        CountedCause.Place best = null;
        int most = 0;
        try (ClassPath here =
                        new ClassPath(now.stream().filter(Files::isDirectory).toList());
                ClassPath there = new ClassPath(
                        reference.stream().filter(Files::isDirectory).toList())) {
            for (int i = way.size() - 1; i >= 0; i--) {
                String method = way.get(i);
                String callee = i + 1 < way.size() ? nameOf(way.get(i + 1)) : "";
                Optional<ClassNode> type = classOf(method, here).filter(found -> found.sourceFile != null);
                List<Line> lines = linesOf(method, type);
                List<Line> changed =
                        reference.isEmpty() ? List.of() : changed(lines, linesOf(method, classOf(method, there)));
                for (Line line : lines) {
                    int score = (changed.contains(line) ? 4 : 0)
                            + (line.calls.contains(callee) ? 2 : 0)
                            + (line.isInLoop ? 1 : 0);
                    if (score > most) {
                        most = score;
                        best = new CountedCause.Place(method, type.orElseThrow().sourceFile, line.number);
                    }
                }
            }
        }
        return Optional.ofNullable(best);
    }

    private static String nameOf(String method) {
        return method.substring(method.lastIndexOf('.') + 1);
    }

    private static Optional<ClassNode> classOf(String method, ClassPath classes) {
        return classes.classFile(method.substring(0, Math.max(0, method.lastIndexOf('.'))))
                .map(file -> ClassReaders.tree(file, ClassReader.SKIP_FRAMES));
    }

    /** Counts know a method with its overloads and lambdas. */
    private static List<Line> linesOf(String method, Optional<ClassNode> type) {
        return type.stream()
                .flatMap(found -> found.methods.stream())
                .filter(each ->
                        each.name.equals(nameOf(method)) || each.name.startsWith("lambda$" + nameOf(method) + "$"))
                .flatMap(each -> of(each).stream())
                .toList();
    }
}
