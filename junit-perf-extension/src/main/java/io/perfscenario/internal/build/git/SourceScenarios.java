package io.perfscenario.internal.build.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.build.TestSources;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.plan.ScenarioName;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds scenarios in the text of a repository's sources, for where JUnit cannot be asked: a module that is gone, has
 * no test left, or was not built. It follows composed annotations and supertypes by their simple names.
 */
public final class SourceScenarios {
    private static final Pattern IN_SOURCE_SET =
            Pattern.compile("((?:(?!src/)[^/]+/)*)src/[^/]+/(?:java|kotlin|groovy|scala)/.*");
    private static final Pattern COMMENT_OR_TEXT = Pattern.compile(
            "(?s)//[^\\n]*+|/\\*.*?\\*/|\"\"\".*?\"\"\"|\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|'(?:[^'\\\\\\n]|\\\\.)'");
    private static final Pattern PACKAGE = Pattern.compile("\\bpackage\\s+([\\w.]+)");
    private static final Pattern BASELINE = Pattern.compile("\\bbaseline\\s*=\\s*\"([^\"]*)\"");
    private static final Pattern ANNOTATION = Pattern.compile("@(?:\\w+\\.)*+(\\w+)");
    private static final Pattern ANNOTATED = Pattern.compile(
            "(?:@interface|\\bannotation\\s+class)\\s+(\\w+)|\\b(?:void|fun|def)\\s+(?:([\\p{L}\\d_$]+)|`([^`]+)`)\\s*\\(");
    private static final String ON_CLASS = "JmhScenarios";

    /** A scenario, and the folder of its module. */
    public record Declared(Path module, ScenarioName name) {
        boolean isSameAs(Declared other) {
            return module.equals(other.module) && name.key().equals(other.name.key());
        }
    }

    private record Member(String method, String baseline) {}

    private final Set<String> annotations = new HashSet<>(Set.of("PerfScenario", "PerfGrowth"));
    private final Map<String, Set<Member>> byType = new HashMap<>();

    private SourceScenarios() {}

    /** Those of the work tree. */
    public static List<Declared> in(Repository repository) {
        return in(repository, List.of(), file -> "");
    }

    /** Those of the work tree, if the {@code changed} files had this other text. */
    static List<Declared> in(Repository repository, List<Path> changed, Function<Path, String> otherText) {
        Map<Path, String> sources = new TreeMap<>();
        changed.stream().filter(TestSources::isSource).forEach(file -> sources.put(file, code(otherText.apply(file))));
        SourceScenarios search = new SourceScenarios();
        Map<Path, Set<Member>> members = new TreeMap<>();
        for (Set<String> sought = Set.of(); !sought.equals(search.names()); ) {
            sought = search.names();
            mentioning(repository, sought, changed.isEmpty())
                    .forEach(file -> sources.computeIfAbsent(
                            file, unread -> code(new String(Disk.get(() -> Files.readAllBytes(file)), UTF_8))));
            sources.forEach((file, code) -> members.put(file, search.read(typeOf(file), code)));
        }
        List<Declared> declared = new ArrayList<>();
        sources.forEach((file, code) -> {
            if (!header(typeOf(file), code).matches("(?s)(abstract|interface)\\b.*")) {
                moduleOf(repository.top(), file)
                        .ifPresent(module -> names(typeOf(file), code, members.getOrDefault(file, Set.of()))
                                .forEach(name -> declared.add(new Declared(module, name))));
            }
        });
        return declared;
    }

    private Set<String> names() {
        Set<String> names = new HashSet<>(annotations);
        names.addAll(byType.keySet());
        names.add(ON_CLASS);
        return names;
    }

    private static Stream<Path> mentioning(Repository repository, Set<String> words, boolean untrackedToo) {
        List<String> arguments = new ArrayList<>(List.of("grep", "-lzwIF", "--no-color"));
        arguments.add(untrackedToo ? "--untracked" : "--no-untracked");
        words.forEach(word -> arguments.addAll(List.of("-e", word)));
        return Stream.of(repository
                        .git()
                        .attempt(arguments.toArray(String[]::new))
                        .out()
                        .split("\0"))
                .filter(TestSources::isSource)
                .map(name -> repository.top().resolve(Git.path(name)))
                .filter(Files::isRegularFile);
    }

    /** Notes the annotations that the file composes, and returns the scenarios that it declares or inherits. */
    private Set<Member> read(String type, String code) {
        Set<Member> members = new HashSet<>();
        Matcher use = ANNOTATION.matcher(code);
        Matcher target = ANNOTATED.matcher(code);
        while (use.find()) {
            if (!annotations.contains(use.group(1)) || !target.find(use.end())) {
                continue;
            }
            if (target.group(1) != null) {
                annotations.add(target.group(1));
            } else {
                members.add(new Member(
                        target.group(target.group(2) != null ? 2 : 3),
                        first(BASELINE, code.substring(use.end(), target.start()))
                                .orElse("")));
            }
        }
        String header = header(type, code);
        Stream.of(header.split("\\W+"))
                .filter(word -> !word.equals(type))
                .forEach(word -> members.addAll(byType.getOrDefault(word, Set.of())));
        if (!members.isEmpty() && header.matches("(?s)(abstract|interface|open)\\b.*")) {
            byType.put(type, members);
        }
        return members;
    }

    private static Stream<ScenarioName> names(String type, String code, Set<Member> members) {
        String testClass = first(PACKAGE, code).map(name -> name + ".").orElse("") + type;
        Stream<ScenarioName> ofClass = ANNOTATION
                .matcher(code)
                .results()
                .filter(use -> use.group(1).equals(ON_CLASS))
                .limit(1)
                .map(any -> new ScenarioName(testClass, type, testClass, ""));
        return Stream.concat(
                ofClass,
                members.stream()
                        .map(member ->
                                ScenarioName.of(testClass, member.method(), Optional.empty(), member.baseline(), "")));
    }

    /** From the word that tells what kind of type it is, to its opening brace. */
    private static String header(String type, String code) {
        return first(
                        Pattern.compile("\\b((?:(?:abstract|open)\\s+(?:\\w+\\s+)?)?(?:class|interface)\\s+"
                                + Pattern.quote(type) + "\\b[^{]*+)"),
                        code)
                .orElse("");
    }

    /** Empty for a sample that lies among another module's files. */
    private static Optional<Path> moduleOf(Path top, Path file) {
        String path = Folders.portable(top.relativize(file));
        Matcher standard = IN_SOURCE_SET.matcher(path);
        if (standard.matches()) {
            return Optional.of(top.resolve(standard.group(1)));
        }
        if (path.matches("(.*/)?src/(.*/)?(src|resources)/.*")) {
            return Optional.empty();
        }
        return Disk.upToWorkTree(file).stream()
                .filter(folder -> Stream.of("pom.xml", "build.gradle", "build.gradle.kts")
                        .anyMatch(name -> Files.exists(folder.resolve(name))))
                .findFirst();
    }

    private static String typeOf(Path file) {
        return Disk.name(file, 0).replaceFirst("\\.\\w+$", "");
    }

    /** Without comments, and without any text that could be taken for code. */
    private static String code(String source) {
        return COMMENT_OR_TEXT.matcher(source).replaceAll(found -> found.group().matches("\"[^\"@({]*\"") ? "$0" : " ");
    }

    private static Optional<String> first(Pattern pattern, String text) {
        return pattern.matcher(text).results().findFirst().map(found -> found.group(1));
    }
}
