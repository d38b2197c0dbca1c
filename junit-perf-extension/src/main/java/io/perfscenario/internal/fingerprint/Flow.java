package io.perfscenario.internal.fingerprint;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** What joins a scenario's steps: the variables between them, and the jumps. Types and a {@code Sink} do not show. */
final class Flow {
    private record Link(int step, String text, List<LabelNode> targets) {}

    private final Map<AbstractInsnNode, Integer> variables = new HashMap<>();
    private final Map<LabelNode, String> places = new HashMap<>();
    private final List<Link> links = new ArrayList<>();

    /** Numbers the method's variables as if it had no sink. It must precede the method's instructions. */
    void declare(MethodNode method) {
        int sink = slotOfSink(method);
        for (AbstractInsnNode instruction : method.instructions) {
            int slot = slotOf(instruction);
            if (slot >= 0 && slot != sink) {
                variables.put(instruction, slot > sink ? slot - 1 : slot);
            }
        }
    }

    private static int slotOf(AbstractInsnNode instruction) {
        if (instruction instanceof IincInsnNode increment) {
            return increment.var;
        }
        return instruction instanceof VarInsnNode access ? access.var : -1;
    }

    private static int slotOfSink(MethodNode method) {
        int slot = (method.access & Opcodes.ACC_STATIC) == 0 ? 1 : 0;
        for (Type parameter : Type.getArgumentTypes(method.desc)) {
            if (parameter.getInternalName().equals(CodeWalk.SINK)) {
                return slot;
            }
            slot += parameter.getSize();
        }
        return Integer.MAX_VALUE;
    }

    /** Takes the next instruction, which follows so many steps. */
    void add(AbstractInsnNode instruction, int step) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof LabelNode label) {
            places.put(label, step + "." + links.size());
        } else if (variables.containsKey(instruction)) {
            String use = opcode >= Opcodes.ISTORE ? "store " : "load ";
            links.add(new Link(step, use + variables.get(instruction), List.of()));
        } else if (instruction instanceof JumpInsnNode jump) {
            links.add(new Link(step, "jump " + opcode, List.of(jump.label)));
        } else if (instruction instanceof TableSwitchInsnNode table) {
            links.add(new Link(step, "cases from " + table.min, table.labels));
        } else if (instruction instanceof LookupSwitchInsnNode lookup) {
            links.add(new Link(step, "cases " + lookup.keys, lookup.labels));
        } else if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
            links.add(new Link(step, "return", List.of()));
        }
    }

    Stream<String> texts() {
        return links.stream()
                .map(link -> link.step() + " " + link.text()
                        + link.targets().stream()
                                .map(target -> places.getOrDefault(target, "elsewhere"))
                                .toList());
    }
}
