package io.perfscenario.internal.fork.reach;

import io.perfscenario.internal.fork.agent.Rewriter;
import io.perfscenario.internal.os.ClassReaders;
import io.perfscenario.internal.protocol.TripWire;
import io.perfscenario.internal.protocol.WireFiles;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Inside a fork: makes each changed method, and each {@link JdkHook}, report to the {@link Watcher} as it starts. */
public final class TripWires implements Rewriter {
    private static final String EVENTS = Type.getInternalName(Events.class);

    private final Set<TripWire> wires;
    private final Set<String> mainClasses;
    private final Watcher watcher;
    private final List<JdkHook> hooks = JdkHook.all();
    private final Set<String> hooked = new HashSet<>();
    private final Set<String> wired = new HashSet<>();
    private final Set<JdkHook> placed = Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));

    public TripWires(Path folder) throws IOException, ClassNotFoundException {
        WireFiles.Watched watched = WireFiles.read(folder);
        wires = watched.wires();
        mainClasses = watched.mainClasses();
        for (TripWire wire : wires) {
            if (wire.trigger() == TripWire.Trigger.RUN) {
                wired.add(wire.key().substring(0, wire.key().indexOf('.')));
            } else if (wire.trigger() == TripWire.Trigger.LOAD) {
                wired.add(wire.key());
            }
        }
        watcher = new Watcher(watched, wired, new WireFiles(folder));
        // Where nothing differs, not even a child process can meet a difference.
        for (JdkHook hook : wires.isEmpty() ? List.<JdkHook>of() : hooks) {
            for (String owner : hook.owners()) {
                hooked.add(Type.getInternalName(Class.forName(owner.replace('/', '.'), false, null)));
            }
        }
    }

    @Override
    public boolean wants(@Nullable ClassLoader loader, String name) {
        return wired.contains(name) || mainClasses.contains(name) || (loader == null && hooked.contains(name));
    }

    @Override
    public byte @Nullable [] rewrite(@Nullable ClassLoader loader, String name, byte[] classFile) {
        watcher.trip(TripWire.Trigger.LOAD, name);
        if ((wired.contains(name) || mainClasses.contains(name))
                && (loader != TripWires.class.getClassLoader() || !watcher.isListening())) {
            // Another loader may have its own copy or not see Events, and what another agent loaded may have run.
            watcher.cannotWire(name);
            return null;
        }
        ClassReader reader = ClassReaders.of(classFile);
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(new Inserter(writer, name), 0);
        return writer.toByteArray();
    }

    @Override
    public void failed(String name, Throwable cause) {
        watcher.failed(cause);
    }

    @Override
    public void nextScenario() {
        watcher.nextScenario();
    }

    @Override
    public void started() {
        if (!wires.isEmpty()) {
            if (placed.size() < hooks.size()) {
                watcher.failed(new UnsupportedOperationException());
            }
            watcher.listen(ManagementFactory.getRuntimeMXBean().getInputArguments());
        }
    }

    private final class Inserter extends ClassVisitor {
        private final String owner;

        Inserter(ClassVisitor next, String owner) {
            super(Opcodes.ASM9, next);
            this.owner = owner;
        }

        @Override
        public MethodVisitor visitMethod(
                int access, String name, String descriptor, @Nullable String signature, String @Nullable [] thrown) {
            MethodVisitor next = super.visitMethod(access, name, descriptor, signature, thrown);
            TripWire wire = TripWire.onMethod(owner, name, descriptor);
            List<JdkHook> matching = new ArrayList<>();
            for (JdkHook hook : hooks) {
                if (hook.owners().contains(owner)
                        && (access & Opcodes.ACC_STATIC) == 0
                        && hook.methods().matcher(name.concat(descriptor)).matches()) {
                    matching.add(hook);
                }
            }
            boolean isMain = mainClasses.contains(owner);
            return matching.isEmpty() && !wires.contains(wire) && !isMain
                    ? next
                    : new Prologue(next, wire, matching, isMain);
        }
    }

    private final class Prologue extends MethodVisitor {
        private final TripWire wire;
        private final List<JdkHook> matching;
        private final boolean isMain;

        Prologue(MethodVisitor next, TripWire wire, List<JdkHook> matching, boolean isMain) {
            super(Opcodes.ASM9, next);
            this.isMain = isMain;
            this.wire = wire;
            this.matching = matching;
        }

        @Override
        @SuppressWarnings("EnumOrdinal") // The JDK's classes cannot see the enum.
        public void visitCode() {
            super.visitCode();
            if (isMain) {
                visitLdcInsn(Event.MAIN_CODE.ordinal());
                visitMethodInsn(Opcodes.INVOKESTATIC, EVENTS, "inMainCode", "(I)V", false);
            }
            if (wires.contains(wire)) {
                visitLdcInsn(Event.RUN.ordinal());
                visitLdcInsn(wire.key());
                fire();
            }
            for (JdkHook hook : matching) {
                visitLdcInsn(hook.event().ordinal());
                visitVarInsn(Opcodes.ALOAD, hook.slot());
                fire();
                placed.add(hook);
            }
        }

        private void fire() {
            visitMethodInsn(Opcodes.INVOKESTATIC, EVENTS, "fire", "(ILjava/lang/Object;)V", false);
        }

        @Override
        public void visitMaxs(int stack, int locals) {
            super.visitMaxs(Math.max(stack, 2), locals);
        }
    }
}
