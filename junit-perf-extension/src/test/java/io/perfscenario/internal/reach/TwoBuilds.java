package io.perfscenario.internal.reach;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.build.WorkTree;
import io.perfscenario.internal.fork.reach.TripWires;
import io.perfscenario.internal.measure.Rewriting;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.result.Difference;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;

/**
 * Two builds of many small programs, which share one compilation and one JVM a side. A program has a package of its
 * own, and a {@code Main.run()} whose result shows what it did.
 *
 * <p>Files are given as text, each after a line {@code --- entry/name}. The entry is a folder, a jar, or {@code work}
 * for the working folder; without one it is {@code classes}. {@code [[old|new]]} is an edit, a file that is left blank
 * does not exist, and {@code PKG} is the program's package.
 */
final class TwoBuilds {
    private static final Pattern EDIT = Pattern.compile("\\[\\[(.*?)\\|(.*?)]]", Pattern.DOTALL);
    private static final String IMPORTS = "import java.io.*; import java.lang.invoke.*; import java.net.*;"
            + " import java.nio.file.*; import java.util.*; import java.util.function.*; import java.util.jar.*;";
    private static final String RUNNER = """
            public class Runner {
                public static void main(String[] none) throws Exception {
                    for (java.util.Scanner calls = new java.util.Scanner(System.in); calls.hasNext(); ) {
                        Object result;
                        try {
                            result = Class.forName(calls.next() + ".Main").getMethod(calls.next()).invoke(null);
                        } catch (java.lang.reflect.InvocationTargetException e) {
                            result = "threw " + e.getCause().getClass();
                        }
                        System.out.println(String.valueOf(result).replace('\\n', ' '));
                    }
                }
            }
            """;

    private final Path folder;
    private final Map<String, String> files = new LinkedHashMap<>(Map.of("classes/Runner.java", RUNNER));
    private final List<String> programs = new ArrayList<>();

    /** A static method of a program's {@code Main}. Programs are numbered in the order of adding. */
    record Call(int program, String method) {}

    /**
     * What one call did on each side.
     *
     * @param met what its program's wires had said when it returned
     * @param endsTheFork whether any program had by then met more than additions
     */
    record Outcome(String reference, String now, List<Difference> met, boolean endsTheFork) {
        boolean metOnlyAdditions() {
            return met.stream().allMatch(it -> it.kind() == Difference.Kind.ADDED);
        }

        boolean differs() {
            return !reference.equals(now);
        }
    }

    TwoBuilds(Path folder) throws IOException {
        this.folder = folder.toRealPath();
    }

    void add(String program) {
        String name = "p%03d".formatted(programs.size());
        programs.add(name);
        for (String file : program.replace("PKG", name).split("(?m)^--- ", -1)) {
            String[] parts = file.split("\n", 2);
            if (!file.isBlank()) {
                String path = parts[0].contains("/") ? parts[0] : "classes/" + name + "/" + parts[0];
                String inPackage =
                        "package " + path.replaceAll("^[^/]*/|/[^/]*$", "").replace('/', '.') + "; ";
                files.put(path, path.endsWith(".java") ? inPackage + IMPORTS + parts[1] : parts[1]);
            }
        }
    }

    /** In the order of adding. The class paths are lists of entries, with spaces between them. */
    List<Outcome> run(String classPath) throws IOException {
        return run(
                classPath,
                IntStream.range(0, programs.size())
                        .mapToObj(program -> new Call(program, "run"))
                        .toList());
    }

    List<Outcome> run(String classPath, List<Call> calls) throws IOException {
        List<Path> reference = build("reference", 1, classPath);
        List<Path> now = build("now", 2, classPath);
        Set<Path> edited = files.keySet().stream()
                .filter(file -> file.startsWith("work/")
                        && EDIT.matcher(files.get(file)).find())
                .map(file -> Path.of("work").relativize(Path.of(file)))
                .collect(Collectors.toSet());
        Changes changes = Changes.between(now, reference)
                .with(new WorkTree(
                        folder.resolve("now/work"), folder.resolve("reference/work"), edited, Set.of(), Map.of()));
        List<Path> watched = new ArrayList<>(now);
        Stream.of(TripWires.class, ClassReader.class).map(TwoBuilds::location).forEach(watched::add);

        List<String> before = new ArrayList<>();
        java("reference", reference, List.of(), calls, (call, result) -> before.add(result));
        List<Outcome> outcomes = new ArrayList<>();
        try (Rewriting agent = new Rewriting()) {
            java("now", watched, agent.installWatching(changes), calls, (call, result) -> {
                List<Difference> met = changes.met(agent.folder()).stream()
                        .filter(it -> it.name().contains(programs.get(call.program())))
                        .toList();
                outcomes.add(new Outcome(before.get(outcomes.size()), result, met, changes.isMet(agent.folder())));
            });
            assertThat(changes.met(agent.folder()))
                    .extracting(Difference::kind)
                    .doesNotContain(Difference.Kind.UNWATCHED);
        }
        return outcomes;
    }

    private List<Path> build(String side, int choice, String classPath) throws IOException {
        Path root = folder.resolve(side);
        UnaryOperator<String> edited = text -> EDIT.matcher(text).replaceAll("$" + choice);
        Files.createDirectories(root.resolve("work"));
        List<String> javac = new ArrayList<>(
                List.of("-proc:none", "-nowarn", "-d", root.resolve("classes").toString()));
        for (Map.Entry<String, String> file : files.entrySet()) {
            String text = edited.apply(file.getValue()).strip();
            if (!text.isEmpty()) {
                boolean source = file.getKey().endsWith(".java");
                Path path =
                        root.resolve(source ? "src" : "").resolve(file.getKey().replace(".jar/", ".unpacked/"));
                Files.createDirectories(path.getParent());
                Files.writeString(path, text + "\n");
                javac.addAll(source ? List.of(path.toString()) : List.of());
            }
        }
        tool("javac", javac);
        for (String file : files.keySet()) {
            if (file.matches(".*\\.jar/.*\\.java")) {
                Path unpacked = root.resolve(file.replace(".jar/", ".unpacked/").replace(".java", ".class"));
                Files.createDirectories(unpacked.getParent());
                Files.move(
                        root.resolve(file.replaceFirst(".*\\.jar/", "classes/").replace(".java", ".class")), unpacked);
            }
        }
        for (Path unpacked : Folders.children(root)) {
            if (unpacked.toString().endsWith(".unpacked")) {
                tool(
                        "jar",
                        List.of(
                                "cfM",
                                unpacked.toString().replace(".unpacked", ".jar"),
                                "-C",
                                unpacked.toString(),
                                "."));
            }
        }
        return Stream.of(edited.apply(classPath).split(" +")).map(root::resolve).toList();
    }

    private static void tool(String name, List<String> arguments) {
        StringWriter output = new StringWriter();
        PrintWriter writer = new PrintWriter(output);
        int status = java.util.spi.ToolProvider.findFirst(name)
                .orElseThrow()
                .run(writer, writer, arguments.toArray(String[]::new));
        assertThat(status).as(output::toString).isZero();
    }

    private void java(
            String side, List<Path> classPath, List<String> flags, List<Call> calls, BiConsumer<Call, String> afterEach)
            throws IOException {
        List<String> command =
                new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java", "-XX:TieredStopAtLevel=1"));
        command.addAll(flags);
        command.addAll(List.of(
                "-cp",
                classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)),
                "Runner"));
        Path errors = folder.resolve("errors");
        Process jvm = new ProcessBuilder(command)
                .directory(folder.resolve(side).resolve("work").toFile())
                .redirectError(errors.toFile())
                .start();
        try (Writer orders = jvm.outputWriter(UTF_8)) {
            for (Call call : calls) {
                orders.append(programs.get(call.program()) + " " + call.method() + "\n")
                        .flush();
                String result = jvm.inputReader(UTF_8).readLine();
                assertThat(result).as(Files.readString(errors)).isNotNull();
                afterEach.accept(call, result);
            }
        }
        jvm.onExit().join();
    }

    private static Path location(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}
