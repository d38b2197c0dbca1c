package io.perfscenario.internal.fork.count;

import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.F_NEW;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INTEGER;
import static org.objectweb.asm.Opcodes.POP;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** What a counting fork changes in a method, besides giving it counters. */
final class ForkEdits {
    private static final String DEFINE_CLASS = "(Ljava/lang/ClassLoader;Ljava/lang/Class;Ljava/lang/String;[B"
            + "Ljava/security/ProtectionDomain;ZILjava/lang/Object;)Ljava/lang/Class;";

    private static final String TAKES_TWO = "(Ljava/lang/Object;Ljava/lang/Object;)V";
    private static final String COLLECTIONS = "java/util/ImmutableCollections";
    private static final long GOLDEN_RATIO = 0x9E3779B9L;

    private final int round;
    private final boolean watchesSql;
    private volatile boolean seesHiddenClasses;

    ForkEdits(int round, boolean watchesSql) {
        this.watchesSql = watchesSql;
        this.round = round;
    }

    /** False on a JDK that defines them in a way that is not known here. */
    boolean seesHiddenClasses() {
        return seesHiddenClasses;
    }

    void apply(ClassCounters type, MethodNode method) {
        if (type.name().startsWith(COLLECTIONS)) {
            fixOrder(method.instructions);
        } else if (type.name().startsWith("java/lang/System$") && method.desc.equals(DEFINE_CLASS)) {
            method.instructions.insert(offerHiddenClass());
            seesHiddenClasses = true;
        } else if (!type.isJdk() && (method.access & ACC_STATIC) == 0) {
            if (method.name.equals("loadClass")) {
                findRecorder(type, method);
            } else if (watchesSql) {
                tellSql(method);
            }
        }
    }

    private static void tellSql(MethodNode method) {
        boolean prepares = Statements.PREPARING.contains(method.name);
        if (!prepares && !Statements.EXECUTING.contains(method.name)) {
            return;
        }
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (prepares && instruction.getOpcode() == ARETURN) {
                method.instructions.insertBefore(
                        instruction,
                        MethodCounters.list(
                                new InsnNode(DUP), new InsnNode(DUP), MethodCounters.callRecorder("sql", TAKES_TWO)));
            }
        }
        method.instructions.insert(MethodCounters.list(
                new VarInsnNode(ALOAD, 0),
                method.desc.startsWith("(Ljava/lang/String;")
                        ? new VarInsnNode(ALOAD, 1)
                        : new InsnNode(Opcodes.ACONST_NULL),
                MethodCounters.callRecorder("sql", TAKES_TWO)));
    }

    /**
     * The order in a Set.of or Map.of is drawn in each JVM. Here both sides of a round get the same, and the next
     * another.
     */
    private void fixOrder(InsnList code) {
        for (AbstractInsnNode instruction : code.toArray()) {
            if (instruction instanceof FieldInsnNode field
                    && field.getOpcode() == Opcodes.GETSTATIC
                    && field.owner.equals(COLLECTIONS)) {
                if (field.name.equals("REVERSE")) {
                    code.set(field, new LdcInsnNode(round % 2));
                } else if (field.name.equals("SALT32L")) {
                    code.set(field, new LdcInsnNode(round * GOLDEN_RATIO & 0xFFFF_FFFFL));
                }
            }
        }
    }

    /** The JVM offers an agent no hidden class. */
    private static InsnList offerHiddenClass() {
        return MethodCounters.list(
                new VarInsnNode(ALOAD, 1),
                new VarInsnNode(ALOAD, 3),
                new VarInsnNode(ALOAD, 4),
                new VarInsnNode(ILOAD, 7),
                MethodCounters.callRecorder("defining", "(Ljava/lang/ClassLoader;Ljava/lang/String;[BI)[B"),
                new VarInsnNode(ASTORE, 4));
    }

    /** A loader such as an OSGi bundle's asks the boot class path for nothing but the JDK. */
    private static void findRecorder(ClassCounters type, MethodNode method) {
        boolean resolves = method.desc.equals("(Ljava/lang/String;Z)Ljava/lang/Class;");
        if (!resolves && !method.desc.equals("(Ljava/lang/String;)Ljava/lang/Class;")) {
            return;
        }
        LabelNode other = new LabelNode();
        InsnList start = MethodCounters.list(
                new VarInsnNode(ALOAD, 1),
                MethodCounters.callRecorder("classNamed", "(Ljava/lang/String;)Ljava/lang/Class;"),
                new InsnNode(DUP),
                new JumpInsnNode(IFNULL, other),
                new InsnNode(ARETURN),
                other);
        if (type.hasFrames()) {
            Object[] locals = {type.name(), "java/lang/String", INTEGER};
            start.add(new FrameNode(F_NEW, resolves ? 3 : 2, locals, 1, new Object[] {"java/lang/Class"}));
        }
        start.add(new InsnNode(POP));
        method.instructions.insert(start);
    }
}
