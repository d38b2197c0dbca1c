package io.perfscenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.result.JudgedBy;
import io.perfscenario.internal.result.Result;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.testing.Ran;
import io.perfscenario.testing.ScenarioKit;
import io.perfscenario.testing.Work;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Live sides that need no build tool. */
class SideBySideIT {
    @TempDir
    Path folder;

    private ScenarioKit kit;

    @BeforeEach
    void setUp() {
        kit = new ScenarioKit(folder);
    }

    /** Stands for the code under test. Other builds of it are compiled by the tests. */
    static class LibraryCase {
        @PerfScenario(forks = 1, warmups = 1, repeats = 1)
        void call(Sink sink) {
            sink.consume(Work.compute(10 * Swappable.cost()));
        }

        @PerfScenario(forks = 1, warmups = 0, repeats = 1, iterations = 1)
        void unrelated() {}
    }

    @Test
    @Tag("basic")
    void aFasterReferenceFailsThisBuildAndTheResultSaysWhatEachSideLoaded() throws IOException {
        Ran ran = kit.with("perf.against", "path:" + swappable("return 1;"))
                .with("perf.unchanged", "measure")
                .run(LibraryCase.class, "call");

        assertThat(ran.failure())
                .hasMessageContainingAll("of the reference's throughput", "differ between the sides: Swappable.");
        assertThat(ran.result().sides().get(0).loaded()).doesNotContain("other-classes");
        assertThat(ran.result().sides().get(1).loaded()).contains("other-classes");
        assertThat(kit.baselineFiles()).isEmpty();
    }

    @Test
    @Tag("basic")
    void aSlowerReferencePasses() throws IOException {
        Result result = kit.with("perf.against", "path:" + swappable("return 100;"))
                .run(LibraryCase.class, "call")
                .succeeded()
                .result();

        assertThat(result.verdict()).isEqualTo(Verdict.PASSED);
        assertThat(result.judgedBy()).contains(JudgedBy.TIME);
        assertThat(result.metrics().get("throughput").ratio().orElseThrow())
                .as("of a true 10")
                .isGreaterThan(3);
    }

    @Test
    void aReferenceThatTheScenarioNeverTouchesIsNoComparison() throws IOException {
        Ran ran = kit.with("perf.against", "path:" + swappable("return 1;"))
                .with("perf.unchanged", "measure")
                .run(LibraryCase.class, "unrelated");

        assertThat(ran.abort()).hasMessageContaining("both sides would run the same code");
        assertThat(ran.result().verdict()).isEqualTo(Verdict.NOT_COMPARED);
    }

    @Test
    void absoluteLimitsAloneDoNotMissAReference() throws IOException {
        Ran ran = kit.with("perf.against", "path:" + swappable("return 1;"))
                .with("perf.missing", "fail")
                .run(AbsoluteCase.class)
                .succeeded();

        assertThat(ran.result().judgedBy()).contains(JudgedBy.TIME);
        assertThat(ran.value("counter.pages")).isEqualTo(1);
        assertThat(ran.result().checks()).extracting(Check::status).containsExactly(Check.Status.HOLDS);
    }

    static class AbsoluteCase {
        @PerfScenario(forks = 1, warmups = 0, repeats = 1, iterations = 1, minThroughputPercent = 0)
        @PerfLimit(counter = "pages", max = "1")
        void call(Counters counters) {
            counters.add("pages", 1);
        }
    }

    @Test
    void aFailureOnTheOtherSideSaysWhichSide() throws IOException {
        Path broken = swappable("throw new IllegalStateException(\"old bug\");");

        assertThat(kit.with("perf.against", "path:" + broken)
                        .run(LibraryCase.class, "call")
                        .failure())
                .hasMessage("old bug")
                .hasStackTraceContaining("the reference (path other-classes)");
    }

    private Path swappable(String body) throws IOException {
        Path source = Files.writeString(
                folder.resolve("Swappable.java"),
                "package io.perfscenario; class Swappable { static int cost() { " + body + " } }");
        Path classes = folder.resolve("other-classes");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-d", classes.toString(), source.toString()))
                .isZero();
        return classes;
    }

    @Test
    void againstItselfItReportsTheNoise() {
        Ran ran = kit.with("perf.against", "self")
                .with("perf.mode", "report")
                .run(SelfCase.class)
                .succeeded();

        assertThat(ran.console())
                .containsPattern("Noise is [\\d.]+% .* can catch within the budget \\(3 pairs\\) is about [\\d.]+%");
    }

    static class SelfCase {
        @PerfScenario(forks = 3, warmups = 0, repeats = 1)
        void call(Sink sink) {
            sink.consume(Work.compute(10));
        }
    }

    @Test
    @Tag("basic")
    void variantsAreTabulatedAndGatedAgainstTheFirst() {
        Ran ran = kit.run(VariantsCase.class);

        assertThat(ran.failure())
                .hasMessageContainingAll(
                        "call (slow) breaks a limit", "of the first variant's throughput", "first = 100");
        assertThat(ran.result().variants())
                .extracting(variant -> variant.metrics()
                        .get("counter.factor")
                        .ofFirst()
                        .orElseThrow()
                        .value())
                .usingElementComparator(Comparator.comparingLong(value -> Math.round(value * 100)))
                .containsExactly(1.0, 10.0, 0.1);
        assertThat(ran.result().checks())
                .extracting(Check::status)
                .containsExactly(Check.Status.BROKEN, Check.Status.HOLDS);
    }

    @Test
    @Tag("basic")
    void smokeCallsEveryVariant() throws IOException {
        Path log = folder.resolve("log");

        kit.with("perf.mode", "smoke")
                .property("fixture.log", log)
                .run(VariantsCase.class)
                .succeeded();

        assertThat(Files.readAllLines(log)).containsExactly("10", "100", "1");
    }

    static class VariantsCase {
        final int factor = Work.factor();

        @BeforeEach
        void note() {
            if (System.getProperty("fixture.log") != null) {
                Work.log(String.valueOf(factor));
            }
        }

        @PerfScenario(forks = 1, warmups = 1, repeats = 1, minThroughputPercent = 0)
        @Variant(name = "usual", properties = "fixture.factor=10")
        @Variant(name = "slow", properties = "fixture.factor=100", minThroughputPercent = 90)
        @Variant(name = "fast", jvmArgs = "-Dfixture.factor=1", minThroughputPercent = 150)
        void call(Sink sink, Counters counters) {
            sink.consume(Work.compute(10 * factor));
            counters.add("factor", factor);
        }
    }

    @Test
    void eachVariantIsGatedAgainstItsOwnBaseline() {
        kit.recording().run(StoredVariantsCase.class).succeeded();

        assertThat(kit.property(Work.FACTOR, 2).run(StoredVariantsCase.class).failure())
                .hasMessageContaining("call (scaled) breaks a limit: 200% of its baseline");
    }

    static class StoredVariantsCase {
        @PerfScenario(forks = 1, warmups = 0, repeats = 1, iterations = 1, minThroughputPercent = 0)
        @PerfLimit(counter = "pages", maxPercent = 105)
        @Variant(name = "fixed", properties = "fixture.factor=7")
        @Variant(name = "scaled")
        void call(Counters counters) {
            counters.add("pages", Work.factor());
        }
    }

    @Test
    @org.junit.jupiter.api.condition.DisabledOnOs(org.junit.jupiter.api.condition.OS.WINDOWS)
    void workLeftRunningNeitherSlowsTheOtherSideNorGoesUncounted() {
        List<Result.VariantResult> variants =
                kit.run(BackgroundCase.class).succeeded().result().variants();

        // Left running, a dozen threads or more for each core would slow both sides alike.
        assertThat(variants.get(1)
                        .metrics()
                        .get("throughput")
                        .ofFirst()
                        .orElseThrow()
                        .value())
                .isLessThan(0.5);
        assertThat(variants.get(1)
                        .metrics()
                        .get("processCpuTime")
                        .ofFirst()
                        .orElseThrow()
                        .value())
                .isGreaterThan(3);
    }

    static class BackgroundCase {
        static volatile long spun;

        @BeforeRun
        void leaveThreadsRunning() {
            for (int i = 0;
                    Boolean.getBoolean("fixture.spins")
                            && i < 12 * Runtime.getRuntime().availableProcessors();
                    i++) {
                Thread spinner = new Thread(() -> {
                    while (!Thread.interrupted()) {
                        spun = Work.compute(100);
                    }
                });
                spinner.setDaemon(true);
                spinner.start();
            }
        }

        @PerfScenario(forks = 1, warmups = 0, repeats = 2, minThroughputPercent = 0)
        @Variant(name = "calm")
        @Variant(name = "spinning", properties = "fixture.spins=true")
        void call(Sink sink) {
            sink.consume(Work.compute(20_000));
        }
    }
}
