package io.perfscenario.cli.baselines;

import io.perfscenario.cli.files.FileTree;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.os.ClassReaders;
import io.perfscenario.internal.plan.ScenarioName;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The scenarios in a module's class files. The files are parsed and not loaded, since loading them would take the
 * project's whole test class path. A disabled scenario still owns its baseline.
 */
final class CompiledTests {
    private static final String SCENARIO = "io/perfscenario/PerfScenario";
    private static final String JMH_SCENARIOS = "io/perfscenario/jmh/JmhScenarios";

    /** Types that neither hold nor stand for a scenario. */
    private static final Pattern KNOWN = Pattern.compile(
            "(javax?|jakarta|kotlin|groovy|scala|org/(junit|jspecify|jetbrains))/.*|io/perfscenario/[^/]+");

    private final Map<String, ClassNode> classes = new HashMap<>();
    private final Set<String> names = new HashSet<>();
    private final Set<String> jmhSuites = new HashSet<>();
    private final Set<String> inheritFromElsewhere = new HashSet<>();
    private final Set<String> annotatedFromElsewhere = new HashSet<>();

    CompiledTests(List<Path> folders) {
        for (Path file : FileTree.under(
                folders.stream().filter(Files::isDirectory).toList(),
                path -> path.toString().endsWith(".class"))) {
            ClassNode type = new ClassNode();
            try {
                new ClassReader(ClassReaders.withKnownVersion(Files.readAllBytes(file)))
                        .accept(type, ClassReader.SKIP_CODE);
            } catch (IOException | RuntimeException e) {
                throw new PerfException(
                        "Cannot read " + file + " (" + e
                                + "). Compile it again, for an older release if it is very new.",
                        e);
            }
            classes.put(type.name, type);
        }
        classes.values().stream()
                .filter(type -> !Modifier.isAbstract(type.access))
                .forEach(this::collect);
    }

    /**
     * Arguments are made at run time, so a parameterized scenario owns the baselines of any. So does a class with
     * {@code @JmhScenarios}, whose benchmarks may be anywhere on the class path.
     */
    Ownership ownershipOf(String scenario) {
        if (names.stream().anyMatch(name -> isOf(scenario, name))
                || jmhSuites.contains(scenario.replaceFirst("(?s)#.*", ""))) {
            return Ownership.OWNED;
        }
        boolean namedByMethod = scenario.matches("(?s)[\\p{javaJavaIdentifierPart}.]+#.+");
        boolean hidden = namedByMethod
                ? inheritFromElsewhere.contains(scenario.substring(0, scenario.indexOf('#')))
                        || annotatedFromElsewhere.stream()
                                .anyMatch(name -> isOf(scenario, name) || scenario.startsWith(name + "("))
                : !inheritFromElsewhere.isEmpty() || !annotatedFromElsewhere.isEmpty();
        return classes.isEmpty() || hidden ? Ownership.UNKNOWN : Ownership.ORPHANED;
    }

    private static boolean isOf(String scenario, String name) {
        return scenario.equals(name) || scenario.startsWith(name + "[");
    }

    private void collect(ClassNode type) {
        String testClass = type.name.replace('/', '.');
        Map<String, MethodNode> methods = new HashMap<>();
        inherit(type.name, testClass, methods);
        Map<MethodNode, String> baselines = new HashMap<>();
        for (MethodNode method : methods.values()) {
            List<AnnotationNode> annotations = new ArrayList<>();
            expand(method.visibleAnnotations, annotations, new HashSet<>());
            annotations.stream()
                    .filter(one -> typeOf(one).equals(SCENARIO))
                    .findFirst()
                    .ifPresent(one -> baselines.put(method, baseline(one)));
            if (!baselines.containsKey(method)
                    && annotations.stream().map(CompiledTests::typeOf).anyMatch(this::isFromElsewhere)) {
                annotatedFromElsewhere.add(testClass + "#" + method.name);
            }
        }
        baselines.forEach((method, baseline) -> {
            boolean overloaded = baselines.keySet().stream()
                            .filter(other -> other.name.equals(method.name))
                            .count()
                    > 1;
            names.add(ScenarioName.of(
                            testClass,
                            method.name,
                            overloaded ? Optional.of(parameters(method)) : Optional.empty(),
                            baseline,
                            "")
                    .key());
        });
    }

    /** Adds the type's methods, then those of its supertypes that it does not override. */
    private void inherit(String name, String testClass, Map<String, MethodNode> methods) {
        ClassNode type = classes.get(name);
        if (type != null) {
            List<AnnotationNode> annotations = new ArrayList<>();
            expand(type.visibleAnnotations, annotations, new HashSet<>());

            if (annotations.stream().map(CompiledTests::typeOf).anyMatch(JMH_SCENARIOS::equals)) {
                jmhSuites.add(testClass);
            }
            type.methods.stream()
                    .filter(method -> (method.access & Opcodes.ACC_SYNTHETIC) == 0)
                    .forEach(method -> methods.putIfAbsent(method.name + method.desc, method));
            Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream())
                    .forEach(parent -> inherit(parent, testClass, methods));
        } else if (isFromElsewhere(name)) {
            inheritFromElsewhere.add(testClass);
        }
    }

    /** Adds the annotations, then those that they are composed of. */
    private void expand(@Nullable List<AnnotationNode> direct, List<AnnotationNode> all, Set<String> seen) {
        List<AnnotationNode> added = direct == null
                ? List.of()
                : direct.stream().filter(one -> seen.add(one.desc)).toList();
        all.addAll(added);
        added.stream()
                .map(one -> classes.get(typeOf(one)))
                .filter(Objects::nonNull)
                .forEach(type -> expand(type.visibleAnnotations, all, seen));
    }

    private boolean isFromElsewhere(String type) {
        return !classes.containsKey(type) && !KNOWN.matcher(type).matches();
    }

    private static String typeOf(AnnotationNode annotation) {
        return Type.getType(annotation.desc).getInternalName();
    }

    private static String baseline(AnnotationNode scenario) {
        List<Object> namesAndValues = Objects.requireNonNullElse(scenario.values, List.of());
        return IntStream.range(0, namesAndValues.size() / 2)
                .filter(i -> namesAndValues.get(2 * i).equals("baseline"))
                .mapToObj(i -> namesAndValues.get(2 * i + 1).toString())
                .findFirst()
                .orElse("");
    }

    private static List<String> parameters(MethodNode method) {
        return Arrays.stream(Type.getArgumentTypes(method.desc))
                .map(type -> type.getClassName().replaceFirst(".*[.$]", ""))
                .toList();
    }
}
