package io.perfscenario.internal.fork.count;

import static org.objectweb.asm.Opcodes.*;

import io.perfscenario.internal.fork.count.runtime.Node;
import io.perfscenario.internal.fork.count.runtime.Recorder;
import io.perfscenario.internal.plan.WorkKind;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Puts the counters into one method. It gains two local variables: its caller's {@link Node}, and its own. */
final class MethodCounters {
    private static final String RECORDER = Type.getInternalName(Recorder.class);
    private static final String NODE = Type.getInternalName(Node.class);
    private static final String GIVES_NODE = "()" + Type.getDescriptor(Node.class);
    private static final String ENTER = "(I)" + Type.getDescriptor(Node.class);
    private static final String ENTER_NAMED = "(Ljava/lang/Object;I)" + Type.getDescriptor(Node.class);
    private static final String TAKES_OBJECT = "(Ljava/lang/Object;)V";
    private static final int ADDED_STACK = 4;

    private final ClassCounters type;
    private final MethodNode method;
    private final InsnList code;
    private final boolean isLambda;
    private final int caller;
    private final int own;

    MethodCounters(ClassCounters type, MethodNode method) {
        this.type = type;
        this.method = method;
        code = method.instructions;
        isLambda = ClassCounters.isLambda(type.name());
        caller = method.maxLocals;
        own = caller + 1;
    }

    /** For the constructor of {@code Object}, which sees every object that is made. */
    static void countObjects(MethodNode constructor) {
        constructor.instructions.insert(list(new VarInsnNode(ALOAD, 0), callRecorder("constructed", TAKES_OBJECT)));
        constructor.maxStack++;
    }

    void insert(boolean coarsely) {
        List<Blocks.Block> blocks = coarsely ? Blocks.coarse(method) : Blocks.exact(method);
        AbstractInsnNode[] original = code.toArray();
        for (Blocks.Block block : isLambda ? List.<Blocks.Block>of() : blocks) {
            countBlock(block);
        }
        for (AbstractInsnNode instruction : original) {
            if (instruction instanceof FrameNode frame) {
                frame.local = withNodes(frame.local);
            } else if (Blocks.returns(instruction)) {
                code.insertBefore(instruction, resume(caller));
            } else if (!coarsely) {
                if (!isLambda) {
                    countOperation(instruction);
                }
                if (instruction instanceof MethodInsnNode call) {
                    countSite(call);
                }
            }
        }
        Operations.Region region = Operations.region(type.name(), method.name, method.desc);
        if (region != Operations.Region.COUNTED) {
            resumeOnException();
        }
        code.insert(prologue(region));
        method.maxLocals += 2;
        method.maxStack += ADDED_STACK;
    }

    private InsnList prologue(Operations.Region region) {
        InsnList start = list(callRecorder("current", GIVES_NODE), new InsnNode(DUP), new VarInsnNode(ASTORE, caller));
        if (region != Operations.Region.COUNTED) {
            start.add(call(region == Operations.Region.LOADING ? "enterLoading" : "enterPaused", GIVES_NODE));
        } else if (!isLambda && type.isNamed(method.name)) {
            boolean hasReceiver = (method.access & ACC_STATIC) == 0 && !method.name.equals("<init>");
            start.add(hasReceiver ? new VarInsnNode(ALOAD, 0) : new InsnNode(ACONST_NULL));
            start.add(list(number(type.numberOf(method.name)), call("enterNamed", ENTER_NAMED)));
        } else if (!isLambda) {
            start.add(list(number(type.numberOf(method.name)), call(type.isJdk() ? "enterJdk" : "enter", ENTER)));
        }
        start.add(new VarInsnNode(ASTORE, own));
        if ((method.access & ACC_SYNCHRONIZED) != 0) {
            start.add(count(WorkKind.MONITORS, 1));
        }
        return start;
    }

    private void countBlock(Blocks.Block block) {
        InsnList counter = block.catches ? resume(own) : new InsnList();
        counter.add(list(new VarInsnNode(ALOAD, own), number(block.size), call("ran", "(I)V")));
        // Frames name an object that is not yet constructed by the label of its NEW, so nothing may come between.
        if (block.first.getOpcode() == NEW) {
            code.insert(block.first, counter);
        } else {
            code.insertBefore(block.first, counter);
        }
    }

    private void countOperation(AbstractInsnNode instruction) {
        switch (instruction.getOpcode()) {
            case MONITORENTER -> code.insertBefore(instruction, count(WorkKind.MONITORS, 1));
            case NEWARRAY, ANEWARRAY -> code.insert(instruction, passResult("allocated"));
            case MULTIANEWARRAY -> code.insert(instruction, passResult("allocatedDeep"));
            case PUTFIELD, PUTSTATIC -> {
                if (type.isVolatile((FieldInsnNode) instruction)) {
                    code.insertBefore(instruction, count(WorkKind.ATOMICS, 1));
                }
            }
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE -> countCall((MethodInsnNode) instruction);
            default -> {}
        }
    }

    private void countCall(MethodInsnNode call) {
        if (Operations.copies(call.owner, call.name)) {
            InsnList length =
                    call.desc.endsWith("J)V") ? list(new InsnNode(DUP2), new InsnNode(L2I)) : list(new InsnNode(DUP));
            length.add(list(new VarInsnNode(ALOAD, own), new InsnNode(SWAP)));
            length.add(count(WorkKind.COPIED_ELEMENTS));
            code.insertBefore(call, length);
        } else if (Operations.allocates(call.owner, call.name)) {
            code.insert(call, passResult(call.name.equals("multiNewArray") ? "allocatedDeep" : "allocated"));
        } else {
            WorkKind kind = Operations.ofCall(call.owner, call.name, type.isNative(call));
            if (kind != null) {
                int amount = kind == WorkKind.SYSTEM_CALLS ? Operations.systemCalls(call.owner, call.name) : 1;
                code.insertBefore(call, count(kind, amount));
            }
        }
    }

    /** The callee may be native, a lambda or a mock, and then has no counter of its own. */
    private void countSite(MethodInsnNode call) {
        // A continuation reaches a private function through an accessor.
        String name = type.isContinuation() ? call.name.replace("access$", "") : call.name;
        if (type.isNamed(name)) {
            code.insertBefore(
                    call,
                    list(
                            new VarInsnNode(ALOAD, own),
                            new InsnNode(ACONST_NULL),
                            number(type.numberOfSite(call.owner, name)),
                            call("enterNamed", ENTER_NAMED),
                            new InsnNode(POP)));
            code.insert(call, resume(own));
        }
    }

    /** Elsewhere the method that catches resumes its own node, but what catches here may be the JVM itself. */
    private void resumeOnException() {
        LabelNode start = new LabelNode();
        LabelNode handler = new LabelNode();
        code.insert(start);
        code.add(handler);
        if (type.hasFrames()) {
            List<Object> locals = withNodes(List.of());
            code.add(new FrameNode(F_NEW, locals.size(), locals.toArray(), 1, new Object[] {"java/lang/Throwable"}));
        }
        code.add(resume(caller));
        code.add(new InsnNode(ATHROW));
        method.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
    }

    private List<Object> withNodes(List<Object> locals) {
        List<Object> all = new ArrayList<>(locals);
        int slots = 0;
        for (Object local : locals) {
            slots += LONG.equals(local) || DOUBLE.equals(local) ? 2 : 1;
        }
        for (; slots < caller; slots++) {
            all.add(TOP);
        }
        all.add(NODE);
        all.add(NODE);
        return all;
    }

    private InsnList passResult(String name) {
        return list(new InsnNode(DUP), new VarInsnNode(ALOAD, own), new InsnNode(SWAP), call(name, TAKES_OBJECT));
    }

    private InsnList count(WorkKind kind, int amount) {
        InsnList counter = list(new VarInsnNode(ALOAD, own), number(amount));
        counter.add(count(kind));
        return counter;
    }

    @SuppressWarnings("EnumOrdinal") // Kinds index arrays.
    private static InsnList count(WorkKind kind) {
        return list(number(kind.ordinal()), call("count", "(II)V"));
    }

    private static InsnList resume(int node) {
        return list(new VarInsnNode(ALOAD, node), call("resume", "()V"));
    }

    private static AbstractInsnNode call(String name, String descriptor) {
        return new MethodInsnNode(INVOKEVIRTUAL, NODE, name, descriptor);
    }

    static AbstractInsnNode callRecorder(String name, String descriptor) {
        return new MethodInsnNode(INVOKESTATIC, RECORDER, name, descriptor);
    }

    private static AbstractInsnNode number(int value) {
        if (value <= 5) {
            return new InsnNode(ICONST_0 + value);
        }
        return value > Short.MAX_VALUE
                ? new LdcInsnNode(value)
                : new IntInsnNode(value > Byte.MAX_VALUE ? SIPUSH : BIPUSH, value);
    }

    static InsnList list(AbstractInsnNode... instructions) {
        InsnList list = new InsnList();
        for (AbstractInsnNode instruction : instructions) {
            list.add(instruction);
        }
        return list;
    }
}
