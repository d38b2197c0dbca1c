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
                }
                @PerfScenario void other() { Main.work(others.length + 38); }
            }
            """,
            "src/test/resources/input/rows.csv", "41\n",
            "src/test/resources/input/else.csv", "42\n");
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
        "a data file, 41, 99"
    })
    void aChangeToItsWorkShows(String what, String before, String after) throws IOException {
        assertThat(recorded.matches(fingerprint(before, after))).isFalse();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "a constant under test, 11, 99", "code under test, 12, 99", "an unused helper, 23, 99",
                "another scenario's field, 32, 99",
        "clean-up, 35, 99", "another scenario, 38, 99", "a comment, A remark, Another", "another data file, 42, 99",
        "a helper's name, columns, width", "layout, { return 22; }, {return 22;}"
    })
    void otherChangesDoNot(String what, String before, String after) throws IOException {
        assertThat(recorded.matches(fingerprint(before, after))).isTrue();
    }

    @Test
    void lineEndsDoNotCount() throws IOException {
        assertThat(fingerprint("\n", "\r\n")).isEqualTo(recorded);
    }

    private static Fingerprint fingerprint(String before, String after) throws IOException {
        Path module = Files.createTempDirectory(folder, "module");
        List<String> arguments = new ArrayList<>(
                List.of("-proc:none", "-d", module.resolve("classes").toString()));
        for (Map.Entry<String, String> file : PROJECT.entrySet()) {
            Path written =
                    Disk.write(module.resolve(file.getKey()), file.getValue().replace(before, after));
            arguments.addAll(TestSources.isSource(written) ? List.of(written.toString()) : List.of());
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();
        ScenarioName name = new ScenarioName("key", "title", "shop.ShopTest", "scan");
        return TestCode.read(
                        new Build(module, List.of(module.resolve("classes"))), module, name, PLAN, OwnCode.of(name))
                .fingerprint();
    }
}
