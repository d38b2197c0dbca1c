package io.perfscenario.internal.fingerprint;

import io.perfscenario.internal.Digest;
import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.build.LinkedFolders;
import io.perfscenario.internal.build.TestSources;
import io.perfscenario.internal.plan.OwnCode;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.result.Fingerprint;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.tree.ClassNode;

/** What one scenario takes from the test source set of one build. */
public final class TestCode {
    private static final int HASH_LENGTH = 16;
    private static final int SHORTEST_FILE_NAME = 3;
    private static final long LARGEST_TEXT = 32 << 20;

    private final OwnCode own;
    private final List<Instruction> steps;
    private final Map<Path, List<String>> sources = new TreeMap<>();
    private final Fingerprint fingerprint;

    private TestCode(ClassFiles classes, Path module, ScenarioName name, Plan plan, OwnCode own) {
        this.own = own;
        TestSources tests = new TestSources(module, own.files());
        SourceFiles files = new SourceFiles(tests);

        Map<ClassNode, Boolean> known = new HashMap<>();
        CodeWalk walk = new CodeWalk(
                classes,
                type -> known.computeIfAbsent(
                        type,
                        any -> own.classes().test(type.name.replace('/', '.'))
                                || files.of(type).isPresent()),
                own);
        steps = walk.steps;
        files.closure(walk.types.stream()
                        .flatMap(type -> files.of(type).stream())
                        .collect(Collectors.toSet()))
                .forEach(file -> sources.put(file, files.tokens(file)));
        List<String> texts = Stream.of(
                        walk.texts.stream(),
                        own.traits().stream(),
                        Stream.of(name.key().split("[\\[\\],]\\s*", -1)).skip(1))
                .flatMap(part -> part)
                .toList();
        List<Path> named = namedFiles(tests, texts).toList();
        Predicate<Path> isLinked = file -> LinkedFolders.contain(module, file);
        fingerprint = new Fingerprint(
                hash(steps.stream().map(Instruction::text)),
                sources.isEmpty() ? "" : hash(sources.values().stream().flatMap(List::stream)),
                hash(Stream.concat(
                        named.stream().filter(isLinked.negate()).map(file -> Digest.of(SourceFiles.text(file))),
                        Stream.concat(
                                plan.variants().stream()
                                        .flatMap(variant -> new TreeMap<>(variant.properties()).entrySet().stream())
                                        .map(Object::toString),
                                own.traits().stream()))),
                Optional.of(hash(walk.flow.texts())),
                Optional.of(hash(named.stream().filter(isLinked).map(TestCode::digest))));
    }

    public static TestCode read(Build build, Path module, ScenarioName name, Plan plan, OwnCode own) {
        try (ClassFiles classes = new ClassFiles(build)) {
            return new TestCode(classes, module, name, plan, own);
        }
    }

    public Fingerprint fingerprint() {
        return fingerprint;
    }

    /** True if an older copy does the same work. It may differ only where its build lacks a member that today's uses. */
    public boolean doesTheSameAs(TestCode older, Build itsBuild) {
        try (ClassFiles classes = new ClassFiles(itsBuild)) {
            return fingerprint.matches(older.fingerprint)
                    || (fingerprint.hasSameData(older.fingerprint)
                            && fingerprint.flow().equals(older.fingerprint.flow())
                            && steps.size() == older.steps.size()
                            && IntStream.range(0, steps.size())
                                    .allMatch(i -> steps.get(i)
                                                    .text()
                                                    .equals(older.steps.get(i).text())
                                            || (older.steps.get(i).member().isPresent()
                                                    && steps.get(i)
                                                            .member()
                                                            .filter(member -> !member.isIn(classes))
                                                            .isPresent())));
        }
    }

    OwnCode own() {
        return own;
    }

    /** The source files that it is compiled from, each with its words. */
    Map<Path, List<String>> sources() {
        return sources;
    }

    /** A text names a file if the file's path, or a part of it after a slash, starts with the text. */
    private static Stream<Path> namedFiles(TestSources tests, List<String> texts) {
        List<String> names = texts.stream()
                .map(text -> TestSources.withinSet(text.replaceFirst("^(?:classpath:)?\\.?/?", "")))
                .filter(text -> text.length() >= SHORTEST_FILE_NAME)
                .map("/"::concat)
                .toList();
        return tests.data().entrySet().stream()
                .filter(file -> !file.getKey().startsWith("perf-baselines/")
                        && !file.getKey().equals("junit-platform.properties"))
                .filter(file -> names.stream().anyMatch(("/" + file.getKey())::contains))
                .map(Map.Entry::getValue);
    }

    /** A linked data set may not fit the heap. */
    private static String digest(Path file) {
        return file.toFile().length() > LARGEST_TEXT ? Digest.of(file) : Digest.of(SourceFiles.text(file));
    }

    private static String hash(Stream<String> parts) {
        return Digest.of(parts.collect(Collectors.joining("\n"))).substring(0, HASH_LENGTH);
    }
}
