package io.perfscenario.internal.fingerprint;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.build.TestSources;
import io.perfscenario.internal.plan.OwnCode;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.RunSizes;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.result.Fingerprint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TestCodeTest {
    private static final Map<String, String> PROJECT = Map.of(
            "src/main/java/shop/Main.java", """
            package shop;
            public class Main { public static final int COST = 11; public static int work(Object input) { return 12; } }
            """,
            "src/test/java/shop/Sizes.java", """
            package shop;
            class Sizes {
                static final int ROWS = 21;
                static int columns() { return 22; }
                static int unused() { return 23; }
            }
            """,
            "src/test/java/shop/ShopTest.java", """
            package shop;
            import io.perfscenario.*;
            class ShopTest {
                final int[] data = new int[31];
                final int[] others = new int[32];
                final int[] lookedUp = new int[Main.work(0) > 0 ? 1 : 2];
                static class Job implements Runnable { public void run() { Main.work(33); } }
                @org.junit.jupiter.api.BeforeEach void fill() { data[0] = 34; }
                @org.junit.jupiter.api.AfterEach void empty() { data[0] = 35; }
                // A remark.
                @PerfScenario void scan() {
                    Main.work(data.length * Sizes.ROWS * Sizes.columns() + 36);
                    Main.work(Main.COST);
                    Main.work(new Job());
                    Main.work((Runnable) () -> Main.work(37));
                    Main.work("/input/rows.csv");
                    Main.work("/linked/rows.csv");
                    choose(51, 52);
                }
                void choose(int many, int few) {
                    int[] big = new int[many], small = new int[few];
                    Main.work(big);
                    for (int i = 0; i < 53; i++) { Main.work(54); Main.work(55); } Main.work(56);
                    switch (many) { case 57: Main.work(few); break; default: Main.work(58); }
                    switch (few) { case 61: Main.work(1); case 62: Main.work(2); case 63: Main.work(3); }
                }
                @PerfScenario void other() { Main.work(others.length + 38); }
            }
            """,
            "src/test/resources/input/rows.csv", "41\n",
            "src/test/resources/input/else.csv", "42\n",
            "shared/rows.csv", "43\n",
            "shared/else.csv", "44\n");
    private static final Plan PLAN = new Plan(
            Workload.PLAIN,
            RunSizes.ONE_CALL,
            List.of(),
            Duration.ZERO,
            false,
            false,
            false,
            true,
            List.of(),
            Optional.empty());

    /** What release 1c92ae5 makes of the project, with or without the links. */
    private static final Fingerprint RELEASED = new Fingerprint(
            "c9d74476a27b86fc", "612e5652adc821a1", "3086057e4bbc0f7d", Optional.empty(), Optional.empty());

    @TempDir
    static Path folder;

    private static Fingerprint recorded;

    @BeforeAll
    static void recordIt() throws IOException {
        recorded = fingerprint("", "");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "a constant of a helper, 21, 99",
        "a helper, 22, 99",
        "a field, 31, 99",
        "a callback, 33, 99",
        "set-up, 34, 99",
        "the body, 36, 99",
        "an operator, + 36, - 36",
        "a lambda, 37, 99",
        "a data file, 41, 99",
        "a local variable, work(big), work(small)",
        "a parameter, work(few), work(many)",
        "the end of a loop, 'Main.work(55); }', '} Main.work(55);'",
        "a case, case 57, case 59",
        "a case of a table, 'case 61: Main.work(1); case 62', 'case 62: Main.work(1); case 61'",
        "a break, break;, ''"
    })
    void aChangeToItsWorkShows(String what, String before, String after) throws IOException {
        assertThat(recorded.matches(fingerprint(before, after))).isFalse();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "a constant under test, 11, 99",
        "code under test, 12, 99",
        "an unused helper, 23, 99",
        "another scenario's field, 32, 99",
        "clean-up, 35, 99",
        "another scenario, 38, 99",
        "a comment, A remark, Another",
        "another data file, 42, 99",
        "a helper's name, columns, width",
        "layout, { return 22; }, {return 22;}",
        "a variable's name, small, tiny",
        "a jump in another field, new int[32], new int[Main.work(0) > 0 ? 3 : 4]"
    })
    void otherChangesDoNot(String what, String before, String after) throws IOException {
        assertThat(recorded.matches(fingerprint(before, after))).isTrue();
    }

    @Test
    void lineEndsDoNotCount() throws IOException {
        assertThat(fingerprint("\n", "\r\n")).isEqualTo(recorded);
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Making a link takes a privilege")
    void namedDataUnderALinkedFolderCounts() throws IOException {
        Path module = compile();
        Path resources = module.resolve("src/test/resources");
        Files.createSymbolicLink(resources.resolve("linked"), module.resolve("shared"));
        Files.createSymbolicLink(module.resolve("shared/circle"), resources);
        Files.createSymbolicLink(resources.resolve("up"), folder);
        Files.createSymbolicLink(resources.resolve("dangling"), folder.resolve("nothing"));
        Disk.write(module.resolve("shared/Main.java"), PROJECT.get("src/main/java/shop/Main.java"));
        Fingerprint before = read(module).fingerprint();

        assertThat(before)
                .extracting(Fingerprint::code, Fingerprint::source, Fingerprint::data)
                .containsExactly(RELEASED.code(), RELEASED.source(), RELEASED.data());
        Disk.write(module.resolve("shared/else.csv"), "");
        assertThat(before.matches(read(module).fingerprint())).isTrue();
        Disk.write(module.resolve("shared/rows.csv"), "");
        assertThat(before.matches(read(module).fingerprint())).isFalse();
    }

    @Test
    void aReleasedFingerprintFitsUntilTheScenarioChanges() throws IOException {
        assertThat(RELEASED.matches(recorded)).isTrue();
        assertThat(RELEASED.matches(fingerprint("38", "99"))).isTrue();
        assertThat(RELEASED.matches(fingerprint("36", "99"))).isFalse();
    }

    @Test
    void anOlderCopyMayLackARenamingAndASinkButNotUseAnotherVariable() throws IOException {
        Path older = compile();
        Path sunk = compile(
                "scan()", "scan(Sink sink)",
                "choose(51", "choose(sink, 51",
                "choose(int", "choose(Sink sink, int",
                "Main.work(big)", "sink.consume(Main.work(big))",
                "work(", "renamed(");
        Path shrunk = compile("work(big)", "work(small)", "work(", "renamed(");

        assertThat(read(sunk).doesTheSameAs(read(older), build(older))).isTrue();
        assertThat(read(shrunk).doesTheSameAs(read(older), build(older))).isFalse();
    }

    private static Fingerprint fingerprint(String before, String after) throws IOException {
        return read(compile(before, after)).fingerprint();
    }

    /** Takes pairs of a text and its replacement, and returns the module. */
    private static Path compile(String... edits) throws IOException {
        Path module = Files.createTempDirectory(folder, "module");
        List<String> arguments = new ArrayList<>(
                List.of("-proc:none", "-d", module.resolve("classes").toString()));
        for (Map.Entry<String, String> file : PROJECT.entrySet()) {
            String text = file.getValue();
            for (int i = 0; i < edits.length; i += 2) {
                text = text.replace(edits[i], edits[i + 1]);
            }
            Path written = Disk.write(module.resolve(file.getKey()), text);
            arguments.addAll(TestSources.isSource(written) ? List.of(written.toString()) : List.of());
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();
        return module;
    }

    private static Build build(Path module) {
        return new Build(module, List.of(module.resolve("classes")));
    }

    private static TestCode read(Path module) {
        ScenarioName name = new ScenarioName("key", "title", "shop.ShopTest", "scan");
        return TestCode.read(build(module), module, name, PLAN, OwnCode.of(name));
    }
}
