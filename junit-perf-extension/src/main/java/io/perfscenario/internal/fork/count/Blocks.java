package io.perfscenario.internal.fork.count;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Finds the places in a method at which bytecodes are counted. */
final class Blocks {

    /** Instructions that are counted together, before the first of them. */
    static final class Block {
        final AbstractInsnNode first;
        final boolean catches;
        int size;

        Block(AbstractInsnNode first, boolean catches, int size) {
            this.first = first;
            this.catches = catches;
            this.size = size;
        }
    }

    private Blocks() {}

    /** The basic blocks, which give an exact count unless an exception leaves one early. */
    static List<Block> exact(MethodNode method) {
        Map<LabelNode, Boolean> starts = starts(method);
        List<Block> blocks = new ArrayList<>();
        Block block = null;
        boolean catches = false;
        for (AbstractInsnNode next = method.instructions.getFirst(); next != null; next = next.getNext()) {
            if (next instanceof LabelNode label && starts.containsKey(label)) {
                block = null;
                catches |= Boolean.TRUE.equals(starts.get(label));
            } else if (next.getOpcode() >= 0) {
                if (block == null) {
                    block = new Block(next, catches, 0);
                    blocks.add(block);
                    catches = false;
                }
                block.size++;
                block = next instanceof JumpInsnNode ? null : block;
            }
        }
        return blocks;
    }

    /** For a method with no room for more: all of it for each call, and all of a loop for each round. */
    static List<Block> coarse(MethodNode method) {
        Map<LabelNode, Integer> passed = new HashMap<>();
        List<Block> blocks = new ArrayList<>();
        Block whole = null;
        for (AbstractInsnNode next : method.instructions) {
            if (next instanceof LabelNode label) {
                passed.put(label, whole == null ? 0 : whole.size);
            } else if (next.getOpcode() >= 0) {
                if (whole == null) {
                    whole = new Block(method.instructions.getFirst(), false, 0);
                    blocks.add(whole);
                }
                whole.size++;
                int start = whole.size;
                for (LabelNode target : targets(next)) {
                    start = Math.min(start, passed.getOrDefault(target, start));
                }
                if (start < whole.size) {
                    blocks.add(new Block(next, false, whole.size - start));
                }
            }
        }
        return blocks;
    }

    /** The labels at which a block starts, each with whether an exception leads there. */
    private static Map<LabelNode, Boolean> starts(MethodNode method) {
        Map<LabelNode, Boolean> starts = new HashMap<>();
        for (AbstractInsnNode next = method.instructions.getFirst(); next != null; next = next.getNext()) {
            List<LabelNode> targets = targets(next);
            for (int i = 0; i < targets.size(); i++) {
                starts.put(targets.get(i), false);
            }
        }
        for (TryCatchBlockNode range : method.tryCatchBlocks) {
            LabelNode end = endOfOwnRange(method, range.handler);
            starts.put(end == null ? range.handler : end, true);
        }
        return starts;
    }

    /** Handlers of synchronized and finally cover their own start. C1 compiles no method with a call there. */
    private static @Nullable LabelNode endOfOwnRange(MethodNode method, LabelNode handler) {
        int at = method.instructions.indexOf(handler);
        for (TryCatchBlockNode range : method.tryCatchBlocks) {
            if (range.handler == handler
                    && method.instructions.indexOf(range.start) <= at
                    && at < method.instructions.indexOf(range.end)) {
                return range.end;
            }
        }
        return null;
    }

    private static List<LabelNode> targets(AbstractInsnNode instruction) {
        return switch (instruction.getType()) {
            case AbstractInsnNode.JUMP_INSN -> List.of(((JumpInsnNode) instruction).label);
            case AbstractInsnNode.TABLESWITCH_INSN ->
                with(((TableSwitchInsnNode) instruction).labels, ((TableSwitchInsnNode) instruction).dflt);
            case AbstractInsnNode.LOOKUPSWITCH_INSN ->
                with(((LookupSwitchInsnNode) instruction).labels, ((LookupSwitchInsnNode) instruction).dflt);
            default -> List.of();
        };
    }

    private static List<LabelNode> with(List<LabelNode> cases, LabelNode otherwise) {
        List<LabelNode> all = new ArrayList<>(cases);
        all.add(otherwise);
        return all;
    }

    static boolean returns(AbstractInsnNode instruction) {
        return instruction.getOpcode() >= Opcodes.IRETURN && instruction.getOpcode() <= Opcodes.RETURN;
    }
}
