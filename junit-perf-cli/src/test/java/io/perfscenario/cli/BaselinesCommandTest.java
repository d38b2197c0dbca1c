package io.perfscenario.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.cli.baselines.Inventory;
import io.perfscenario.cli.baselines.Ownership;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.result.Baseline;
import io.perfscenario.internal.result.Baselines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BaselinesCommandTest {
    private static final Path BASELINES = Path.of("src/test/perf-baselines");
    private static final String SOURCE = """
            package shop;
            import io.perfscenario.*;
            import java.lang.annotation.*;
            import org.junit.jupiter.api.*;
            @Retention(RetentionPolicy.RUNTIME) @PerfScenario @interface Fast {}
            @Retention(RetentionPolicy.RUNTIME) @PerfScenario @interface Foreign {}
            class Library {}
            abstract class Base { @PerfScenario void inherited() {} }
            class OtherTest extends Library {}
            @io.perfscenario.jmh.JmhScenarios class BenchmarksTest {}
            class ScanTest extends Base {
                @PerfScenario void scan(Library library) {}
                @PerfScenario(forks = 2, baseline = "kept") void renamed() {}
                @PerfScenario void twice() {}
                @PerfScenario void twice(Sink sink) {}
                @Disabled @PerfScenario void disabled() {}
                @Fast void composed() {}
                @Foreign void foreign() {}
                @Test void plain() {}
                @Nested class Inner { @PerfScenario void deep() {} }
            }
            """;

    @TempDir
    Path module;

    @ParameterizedTest
    @CsvSource({
        "shop.ScanTest#scan, OWNED",
        "'shop.ScanTest#scan[1, 2]', OWNED",
        "kept, OWNED",
        "shop.ScanTest#twice(Sink), OWNED",
        "shop.ScanTest#disabled, OWNED",
        "shop.ScanTest#composed, OWNED",
        "shop.ScanTest#inherited, OWNED",
        "shop.ScanTest$Inner#deep, OWNED",
        "shop.ScanTest#sca, ORPHANED",
        "shop.ScanTest#renamed, ORPHANED",
        "shop.ScanTest#twice, ORPHANED",
        "shop.ScanTest#plain, ORPHANED",
        "shop.Base#inherited, ORPHANED",
        "shop.GoneTest#scan, ORPHANED",
        "shop.OtherTest#any, UNKNOWN",
        "shop.ScanTest#foreign, UNKNOWN",
        "shop.BenchmarksTest#Sort.quick[size=1], OWNED"
    })
    void takesOwnersFromTheCompiledTests(String scenario, Ownership expected) throws IOException {
        compile("target/test-classes");
        record(module, scenario, false);
        assertThat(Inventory.under(module, BASELINES, List.of(), LocalDate.of(2026, 2, 1)))
                .singleElement()
                .satisfies(item -> {
                    assertThat(item.ownership()).isEqualTo(expected);
                    assertThat(item.ageInDays()).isEqualTo(31);
                });
    }

    @Test
    void listsOrphansAndLeavesThem() throws IOException {
        compile("app/build/classes/java/test");
        Path orphan = record(module.resolve("app"), "shop.GoneTest#scan", false);
        record(module.resolve("app"), "shop.ScanTest#scan", true);
        assertThat(Ran.cli("baselines", module).exiting(0))
                .containsSubsequence("small (local)", "No scenario owns these:", orphan.toString(), "2 baselines");
        assertThat(orphan).exists();
    }

    @Test
    void testsThatAreNotCompiledOrphanNothing() {
        record(module, "shop.ScanTest#scan", false);
        assertThat(Ran.cli("baselines", module).exiting(3))
                .contains("Compile the tests")
                .doesNotContain("orphaned");
    }

    /** Two of the classes are then removed, to stand for those of a library. */
    private void compile(String folder) throws IOException {
        Path classes = Files.createDirectories(module.resolve(folder));
        Path source = Files.writeString(module.resolve("ScanTest.java"), SOURCE);
        Path annotation = Files.writeString(
                module.resolve("JmhScenarios.java"),
                "package io.perfscenario.jmh; import java.lang.annotation.*; @Retention(RetentionPolicy.RUNTIME) public @interface JmhScenarios {}");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-cp",
                                System.getProperty("java.class.path"),
                                "-d",
                                classes.toString(),
                                annotation.toString(),
                                source.toString()))
                .isZero();
        Files.delete(classes.resolve("shop/Library.class"));
        Files.delete(classes.resolve("shop/Foreign.class"));
    }

    private static Path record(Path module, String scenario, boolean local) {
        Baselines store = new Baselines(module.resolve(BASELINES));
        Baseline baseline = baseline(scenario);
        return store.write(store.file(Baseline.class, scenario, baseline.machine(), local), baseline);
    }

    private static Baseline baseline(String scenario) {
        return new Baseline(
                scenario,
                LocalDate.of(2026, 1, 1),
                Optional.of("abc1234"),
                MadeUp.MACHINE,
                Workload.PLAIN,
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                List.of(new Baseline.Recorded(
                        "", List.of(), Optional.empty(), MadeUp.forks(100), Optional.empty(), Optional.empty())));
    }
}
