package io.perfscenario.internal.reach;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.result.Difference;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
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
    private static final int SUITES = 60;
    private static final int SCENARIOS = 4;

    /** Like a framework, these look at all methods and classes, and use only those that are marked. */
    private static final String FRAMEWORK = """
            static final Map<Integer, String> CACHE = new HashMap<>();
            static void cached(int key, java.util.concurrent.Callable<?> work) throws Exception {
                int start = LOG.length();
                if (CACHE.containsKey(key)) { log(CACHE.get(key)); } else { work.call(); CACHE.put(key, LOG.substring(start)); }
            }
            static void callHooks(Object bean) throws Exception {
                for (var method : bean.getClass().getDeclaredMethods()) {
                    if (method.getName().equals("hook") && method.isAnnotationPresent(Deprecated.class)) { method.invoke(bean); }
                }
            }
            static void scan() throws Exception {
                for (String file : new File("../classes/PKG").list()) {
                    Class<?> type = file.equals("Plugin.class") ? Class.forName("PKG.Plugin") : Object.class;
                    if (type.isAnnotationPresent(Deprecated.class)) { type.getDeclaredConstructor().newInstance(); }
                }
            }
            """;

    private final Random random = new Random(17);
    private int tags;
    private boolean sharesState;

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

    /** A scenario that trips nothing itself may still use what an earlier one left behind. */
    @Test
    void scenariosThatShareStateExecuteAlikeUntilMoreThanAnAdditionIsMet(@TempDir Path folder) throws IOException {
        sharesState = true;
        TwoBuilds builds = new TwoBuilds(folder);
        List<String> programs = Stream.generate(this::edited).limit(SUITES).toList();
        programs.forEach(builds::add);
        List<TwoBuilds.Call> calls = new ArrayList<>();
        for (int i = 0; i < SUITES * SCENARIOS; i++) {
            calls.add(new TwoBuilds.Call(i / SCENARIOS, "scenario" + i % SCENARIOS));
        }
        Collections.shuffle(calls, random);

        List<TwoBuilds.Outcome> outcomes = builds.run("classes", calls);

        Map<Integer, List<Difference>> metBefore = new HashMap<>();
        int differWithoutATrip = 0;
        boolean hasEnded = false;
        for (int i = 0; i < calls.size(); i++) {
            TwoBuilds.Outcome outcome = outcomes.get(i);
            String program = programs.get(calls.get(i).program());
            assertThat(outcome.now()).as(program).doesNotStartWith("threw");
            assertThat(outcome.differs() && outcome.metOnlyAdditions())
                    .as("%s%n%s%n%s", program, calls.get(i), outcome)
                    .isFalse();
            hasEnded |= !outcome.metOnlyAdditions();
            assertThat(outcome.endsTheFork()).isEqualTo(hasEnded);
            boolean tripsNothing =
                    outcome.met().equals(metBefore.put(calls.get(i).program(), outcome.met()));
            differWithoutATrip += tripsNothing && outcome.differs() ? 1 : 0;
        }
        // Every kind of answer must occur.
        assertThat(differWithoutATrip).isGreaterThan(SUITES / 5);
        assertThat(outcomes).filteredOn(outcome -> outcome.met().isEmpty()).hasSizeGreaterThan(SUITES / 5);
        assertThat(outcomes)
                .filteredOn(outcome -> !outcome.met().isEmpty() && outcome.metOnlyAdditions())
                .hasSizeGreaterThan(SUITES / 5);
    }

    /**
     * A program whose parts are each a choice, of which one or two are made differently in the second build.
     * Where state is shared, it may gain hooks and a plugin too.
     */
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
        for (int s = 0; sharesState && s < SCENARIOS; s++) {
            String next = "return LOG; } public static Object scenario" + s + "() throws Exception {"
                    + " int start = LOG.length();";
            parts.add(() -> next);
            parts.add(() -> "Main.cached(" + random.nextInt(2) + ", () -> { " + statement(0) + " return 0; });"
                    + statement(0) + " if (start >= 0) { return LOG.substring(start); }");
        }
        parts.add(() -> "return LOG; } " + (sharesState ? FRAMEWORK : "") + " } interface Marked {} class Base {");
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
            if (sharesState) {
                String hook = either("", "", "@Deprecated ") + "void hook() { " + tag() + " }";
                String fixed = either("", hook, "[[|" + hook + "]]");
                parts.add(() -> fixed);
            }
            for (int m = 0; m < METHODS; m++) {
                int method = m;
                parts.add(() -> random.nextInt(4) == 0
                        ? ""
                        : either("", "@Deprecated ") + "void m" + method + "() throws Exception { " + tag()
                                + statement(method + 1) + " }");
            }
            parts.add(() -> "}");
        }
        String plugin = sharesState ? either("", "[[|" + plugin() + "]]") : "";
        parts.add(() -> sharesState ? plugin : either("", "class Plugin {}"));
        for (String file : List.of("data.txt", "work/PKG/data.txt")) {
            parts.add(() -> "\n--- " + file + "\n");
            parts.add(() -> either("", "one", "two"));
        }
        return parts;
    }

    private String plugin() {
        return either("", "@Deprecated ") + "class Plugin { " + either("Plugin()", "static") + " { " + tag() + " } }";
    }

    /**
     * Calls only methods from that number on, so that every program ends. Where state is shared, it logs nothing of what
     * it merely sees, since an addition may change that.
     */
    private String statement(int firstMethod) {
        String type = "C" + random.nextInt(CLASSES);
        String hooks = "Main.callHooks(new " + type + "());";
        return either(
                call(firstMethod),
                "if (Main.LOG.length() % 3 == 0) { " + call(firstMethod) + " }",
                "((Runnable) () -> { " + tag() + " }).run();",
                "Main.log((Object) new " + type + "() instanceof Marked);",
                sharesState
                        ? hooks + "Main.log(" + type + ".class.getDeclaredFields().length);"
                        : "Main.log(" + type + ".class.getDeclaredMethods().length + \"/\" + " + type
                                + ".class.getDeclaredFields().length);",
                "Main.log(" + type + ".class.getAnnotations().length);",
                sharesState
                        ? hooks
                        : "Main.log(Arrays.stream(" + type
                                + ".class.getDeclaredMethods()).mapToInt(it -> it.getAnnotations().length).sum());",
                sharesState ? "Main.scan();" : "Main.log(Main.load(\"PKG.Plugin\"));",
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
