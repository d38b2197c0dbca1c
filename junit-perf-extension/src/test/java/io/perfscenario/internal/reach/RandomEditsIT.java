package io.perfscenario.internal.reach;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** For random edits to random programs: whenever the two builds execute differently, a wire trips. */
@Tag("concurrent")
class RandomEditsIT {
    private static final int PROGRAMS = 150;
    private static final int CLASSES = 4;
    private static final int METHODS = 3;

    private final Random random = new Random(17);
    private int tags;

    @Test
    void whatExecutesDifferentlyIsMet(@TempDir Path folder) throws IOException {
        TwoBuilds builds = new TwoBuilds(folder);
        List<String> programs = Stream.generate(this::edited).limit(PROGRAMS).toList();
        programs.forEach(builds::add);

        List<TwoBuilds.Outcome> outcomes = builds.run("classes");

        for (int i = 0; i < PROGRAMS; i++) {
            TwoBuilds.Outcome outcome = outcomes.get(i);
            assertThat(outcome.now()).as(programs.get(i)).doesNotStartWith("threw");
            assertThat(outcome.differs() && outcome.met().isEmpty())
                    .as("%s%n%s", programs.get(i), outcome)
                    .isFalse();
        }
        // Neither answer may be the only one.
        assertThat(outcomes).filteredOn(TwoBuilds.Outcome::differs).hasSizeGreaterThan(PROGRAMS / 5);
        assertThat(outcomes).filteredOn(outcome -> outcome.met().isEmpty()).hasSizeGreaterThan(PROGRAMS / 5);
    }

    /** A program whose parts are each a choice, of which one or two are made differently in the second build. */
    private String edited() {
        List<Supplier<String>> parts = parts();
        List<String> text = new ArrayList<>(parts.stream().map(Supplier::get).toList());
        Set<Integer> edited = new HashSet<>();
        for (int edits = 1 + random.nextInt(2); edited.size() < edits; ) {
            int at = random.nextInt(parts.size());
            String other = parts.get(at).get();
            if (!other.equals(text.get(at)) && edited.add(at)) {
                text.set(at, "[[" + text.get(at) + "|" + other + "]]");
            }
        }
        return String.join(" ", text);
    }

    /** Every piece of code logs a tag of its own, so the log is a trace of the execution. */
    private List<Supplier<String>> parts() {
        List<Supplier<String>> parts = new ArrayList<>();
        parts.add(() -> """
                --- Main.java
                public class Main {
                    static final StringBuilder LOG = new StringBuilder();
                    static void log(Object what) { LOG.append(what).append(' '); }
                    static String read(InputStream in) throws IOException { return in == null ? "" : new String(in.readAllBytes()); }
                    static Object load(String name) { try { return Class.forName(name); } catch (ClassNotFoundException e) { return 0; } }
                    public static Object run() throws Exception {""");
        parts.add(() -> statement(0) + call(0));
        parts.add(() -> "return LOG; } } interface Marked {} class Base {");
        for (int m = 0; m < METHODS; m++) {
            String inherited = "void m" + m + "() throws Exception { " + tag() + " }";
            parts.add(() -> inherited);
        }
        parts.add(() -> "}");
        for (int c = 0; c < CLASSES; c++) {
            int type = c;
            parts.add(() -> either("", "@Deprecated") + " class C" + type + " extends "
                    + (type == 0 ? "Base" : either("Base", "C" + random.nextInt(type)))
                    + either("", " implements Marked"));
            parts.add(() -> "{");
            parts.add(() -> either(
                    "",
                    "int field;",
                    "static { " + tag() + " }",
                    "C" + type + "() { " + tag() + " }",
                    "private void spare() {}"));
            for (int m = 0; m < METHODS; m++) {
                int method = m;
                parts.add(() -> random.nextInt(4) == 0
                        ? ""
                        : either("", "@Deprecated ") + "void m" + method + "() throws Exception { " + tag()
                                + statement(method + 1) + " }");
            }
            parts.add(() -> "}");
        }
        parts.add(() -> either("", "class Plugin {}"));
        for (String file : List.of("data.txt", "work/PKG/data.txt")) {
            parts.add(() -> "\n--- " + file + "\n");
            parts.add(() -> either("", "one", "two"));
        }
        return parts;
    }

    /** Calls only methods from that number on, so that every program ends. */
    private String statement(int firstMethod) {
        String type = "C" + random.nextInt(CLASSES);
        return either(
                call(firstMethod),
                "if (Main.LOG.length() % 3 == 0) { " + call(firstMethod) + " }",
                "((Runnable) () -> { " + tag() + " }).run();",
                "Main.log((Object) new " + type + "() instanceof Marked);",
                "Main.log(" + type + ".class.getDeclaredMethods().length + \"/\" + " + type
                        + ".class.getDeclaredFields().length);",
                "Main.log(" + type + ".class.getAnnotations().length);",
                "Main.log(Arrays.stream(" + type
                        + ".class.getDeclaredMethods()).mapToInt(it -> it.getAnnotations().length).sum());",
                "Main.log(Main.load(\"PKG.Plugin\"));",
                "Main.log(Main.read(Main.class.getResourceAsStream(\"data.txt\")));",
                "Main.log(new File(\"PKG/data.txt\").exists() ? Main.read(new FileInputStream(\"PKG/data.txt\")) : 0);");
    }

    private String call(int firstMethod) {
        return firstMethod == METHODS
                ? ""
                : "((Base) new C" + random.nextInt(CLASSES) + "()).m" + random.nextInt(firstMethod, METHODS) + "();";
    }

    private String tag() {
        return "Main.log(" + tags++ + ");";
    }

    private String either(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
