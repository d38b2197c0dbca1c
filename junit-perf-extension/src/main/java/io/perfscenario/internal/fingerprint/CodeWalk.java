package io.perfscenario.internal.fingerprint;

import io.perfscenario.internal.plan.OwnCode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Follows a scenario method and its hooks through the test classes, and lists the steps that they can take. */
final class CodeWalk {
    static final String SINK = "io/perfscenario/Sink";

    private static final Pattern HOOK = Pattern.compile(
            ".*/(?:Before(?:All|Each|Scenario|Run|Iteration)|AfterRun|PerThread|jmh/annotations/(?:Setup|TearDown));");
    private static final Pattern BOXING =
            Pattern.compile("java/lang/(?:Boolean|Byte|Character|Short|Integer|Long|Float|Double)");

    private final ClassFiles classes;
    private final Predicate<ClassNode> isTestCode;
    private final String testClass;
    private final Map<Object, Integer> numbers = new HashMap<>();
    private final Deque<List<AbstractInsnNode>> open = new ArrayDeque<>();
    private final Map<FieldNode, List<List<AbstractInsnNode>>> initializers = new HashMap<>();

    final List<Instruction> steps = new ArrayList<>();
    final Flow flow = new Flow();
    final Set<String> texts = new TreeSet<>();
    final Set<ClassNode> types = new LinkedHashSet<>();

    CodeWalk(ClassFiles classes, Predicate<ClassNode> isTestCode, OwnCode own) {
        this.classes = classes;
        this.isTestCode = isTestCode;
        testClass = own.type().replace('.', '/');
        List<MethodNode> scenario = methods(testClass)
                .filter(method -> own.methods().contains(method.name))
                .toList();
        scenario.forEach(this::visit);
        for (String name = testClass; !name.isEmpty(); name = name.substring(0, Math.max(0, name.lastIndexOf('$')))) {
            testTypes(name).forEach(type -> initialize(type, "<init>"));
            testTypes(name).forEach(this::use);
            methods(name)
                    .filter(method -> annotations(method)
                            .anyMatch(
                                    annotation -> HOOK.matcher(annotation.desc).matches()))
                    .sorted(Comparator.comparing(method -> method.name))
                    .forEach(this::visit);
        }
        scenario.forEach(this::visitArgumentFactories);
        own.states().forEach(state -> visitCallbacks(state.replace('.', '/')));
        while (!open.isEmpty()) {
            open.pop().forEach(this::read);
            steps.add(Instruction.of("end"));
        }
    }

    static Stream<AnnotationNode> annotations(MethodNode method) {
        return Stream.ofNullable(method.visibleAnnotations).flatMap(List::stream);
    }

    /** A plain argument is part of the scenario's name. Any other is known only by the code that makes it. */
    private void visitArgumentFactories(MethodNode scenario) {
        if (scenario.desc.matches(".*(?:\\[|[(;ZBCSIJFD]L(?!java/lang/|io/perfscenario/\\w+;)).*")) {
            annotations(scenario)
                    .filter(annotation -> annotation.desc.endsWith("/MethodSource;"))
                    .flatMap(source -> source.values == null
                            ? Stream.of(scenario.name)
                            : ((List<?>) source.values.get(1)).stream().map(Object::toString))
                    .map(factory -> (factory.contains("#") ? factory.replace('.', '/') : testClass + "#" + factory)
                            .split("[#(]", -1))
                    .forEach(factory -> methods(factory[0])
                            .filter(method -> method.name.equals(factory[1]))
                            .forEach(this::visit));
        }
    }

    private Stream<ClassNode> testTypes(String name) {
        return classes.hierarchy(name).filter(isTestCode);
    }

    private Stream<MethodNode> methods(String name) {
        return testTypes(name).flatMap(type -> type.methods.stream());
    }

    private int visit(MethodNode method) {
        return number(method, () -> {
            flow.declare(method);
            open.add(List.of(method.instructions.toArray()));
        });
    }

    /** Members are numbered in the order in which they are first met. */
    private int number(Object member, Runnable whenNew) {
        if (numbers.putIfAbsent(member, numbers.size()) == null) {
            whenNew.run();
        }
        return Objects.requireNonNull(numbers.get(member));
    }

    private void use(ClassNode type) {
        if (types.add(type)) {
            initialize(type, "<clinit>");
        }
    }

    /** A field's plain initializer counts only once the field is read: it may be another scenario's. */
    private void initialize(ClassNode type, String initializer) {
        for (MethodNode method :
                type.methods.stream().filter(it -> it.name.equals(initializer)).toList()) {
            flow.declare(method);
            List<AbstractInsnNode> statement = new ArrayList<>();
            for (AbstractInsnNode instruction : method.instructions) {
                statement.add(instruction);
                Optional<FieldNode> assigned =
                        instruction instanceof FieldInsnNode put && isPut(put) && put.owner.equals(type.name)
                                ? field(put)
                                : Optional.empty();
                if (assigned.isPresent()
                        || isSuperCall(type, instruction)
                        || instruction.getOpcode() == Opcodes.RETURN) {
                    if (assigned.isPresent()
                            && !numbers.containsKey(assigned.get())
                            && statement.stream().noneMatch(CodeWalk::hasOtherEffect)) {
                        initializers
                                .computeIfAbsent(assigned.get(), any -> new ArrayList<>())
                                .add(statement);
                    } else if (statement.stream()
                            .anyMatch(it -> it.getOpcode() >= 0 && it.getOpcode() != Opcodes.RETURN)) {
                        open.add(statement);
                    }
                    statement = new ArrayList<>();
                }
            }
        }
    }

    private static boolean isPut(FieldInsnNode access) {
        return access.getOpcode() == Opcodes.PUTFIELD || access.getOpcode() == Opcodes.PUTSTATIC;
    }

    private static boolean isSuperCall(ClassNode type, AbstractInsnNode instruction) {
        return instruction instanceof MethodInsnNode call
                && call.name.equals("<init>")
                && call.owner.equals(type.superName);
    }

    private static boolean hasOtherEffect(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        return opcode == Opcodes.POP
                || opcode == Opcodes.POP2
                || (opcode >= Opcodes.ISTORE && opcode <= Opcodes.ASTORE)
                || (instruction instanceof MethodInsnNode call
                        && call.desc.endsWith("V")
                        && !call.name.equals("<init>"));
    }

    private Optional<FieldNode> field(FieldInsnNode access) {
        return testTypes(access.owner)
                .flatMap(type -> type.fields.stream())
                .filter(field -> field.name.equals(access.name))
                .findFirst();
    }

    private void read(AbstractInsnNode instruction) {
        flow.add(instruction, steps.size());
        int opcode = instruction.getOpcode();
        if (instruction instanceof MethodInsnNode call) {
            call(call.owner, call.name, call.desc);
        } else if (instruction instanceof FieldInsnNode access) {
            testTypes(access.owner).forEach(this::use);
            steps.add(field(access)
                    .map(field -> Instruction.of(opcode + " field "
                            + number(field, () -> open.addAll(initializers.getOrDefault(field, List.of())))))
                    .orElseGet(() -> ofLibrary(access.owner, access.name, access.desc)));
        } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
            Stream.of(dynamic.bsmArgs)
                    .filter(argument -> !(argument instanceof Type))
                    .forEach(this::constant);
        } else if (instruction instanceof LdcInsnNode load) {
            constant(load.cst);
        } else if (instruction instanceof IntInsnNode push) {
            steps.add(Instruction.of(opcode + " " + push.operand));
        } else if (instruction instanceof IincInsnNode increment) {
            steps.add(Instruction.of("+= " + increment.incr));
        } else if ((opcode >= Opcodes.ACONST_NULL && opcode <= Opcodes.DCONST_1)
                || (opcode >= Opcodes.IADD && opcode <= Opcodes.LXOR)
                || (opcode >= Opcodes.IFEQ && opcode <= Opcodes.IF_ACMPNE)
                || opcode == Opcodes.MONITORENTER) {
            steps.add(Instruction.of(opcode));
        }
    }

    private void constant(Object value) {
        if (value instanceof Handle handle) {
            call(handle.getOwner(), handle.getName(), handle.getDesc());
        } else if (value instanceof Type type
                && classes.find(type.getInternalName()).filter(isTestCode).isPresent()) {
            visitCallbacks(type.getInternalName());
        } else {
            // A concatenation has a control character in place of each value.
            texts.addAll(value instanceof String text ? List.of(text.split("[\\u0001\\u0002]", -1)) : List.of());
            steps.add(Instruction.of(value));
        }
    }

    private void call(String owner, String name, String descriptor) {
        if (owner.equals(SINK) || (BOXING.matcher(owner).matches() && name.matches("valueOf|\\w+Value"))) {
            return;
        }
        boolean mayBeOverridden =
                !name.equals("<init>") && classes.hierarchy(testClass).anyMatch(type -> type.name.equals(owner));
        List<MethodNode> targets = methods(mayBeOverridden ? testClass : owner)
                .filter(method -> method.name.equals(name) && method.desc.equals(descriptor))
                .toList();
        boolean isOwnConstructor =
                name.equals("<init>") && classes.hierarchy(testClass).anyMatch(type -> type.name.equals(owner));
        if (targets.isEmpty()) {
            steps.add(ofLibrary(owner, name, descriptor));
        } else if (!isOwnConstructor) {
            testTypes(owner).forEach(this::use);
            steps.add(
                    Instruction.of("method " + targets.stream().map(this::visit).toList()));
            if (name.equals("<init>")) {
                visitCallbacks(owner);
            }
        }
    }

    /** Whoever is given an object or a class can call it back. */
    private void visitCallbacks(String name) {
        if (!(testClass + "$").startsWith(name + "$")) {
            testTypes(name).forEach(this::use);
            methods(name)
                    .filter(method -> (method.access & Opcodes.ACC_PRIVATE) == 0 && !method.name.equals("<clinit>"))
                    .forEach(this::visit);
        }
    }

    private Instruction ofLibrary(String owner, String name, String descriptor) {
        return new Instruction(
                owner + "." + name + descriptor,
                classes.find(owner).map(any -> new Instruction.Member(owner, name, descriptor)));
    }
}
