package io.perfscenario.internal.jmh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.perfscenario.Metric;
import io.perfscenario.PerfLimit;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.RunSizes;
import io.perfscenario.internal.platform.Session;
import io.perfscenario.jmh.JmhScenarios;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Group;
import org.openjdk.jmh.annotations.GroupThreads;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Control;
import org.openjdk.jmh.infra.IterationParams;

/** Which tests a class gets, and what each is planned to measure. No fork starts. */
class SuiteTest {
    @TempDir
    Path folder;

    public enum Order {
        UP,
        DOWN
    }

    @State(Scope.Benchmark)
    public static class Input {
        @Param({"10", "0.5, *"})
        String size;

        @Param
        Order order;
    }

    @State(Scope.Thread)
    public static class Copy {
        @Setup(Level.Iteration)
        public void copy(Input input) {}
    }

    public static class Sorting {
        @Benchmark
        public void plain() {}

        @Benchmark
        public void quick(Copy copy) {}

        @Benchmark
        @BenchmarkMode(Mode.All)
        @Warmup(iterations = 2)
        @Measurement(batchSize = 50)
        public void both() {}
    }

    @Fork(jvmArgsPrepend = "-Dbefore=1", jvmArgsAppend = "-Dafter=base")
    @Threads(3)
    @OperationsPerInvocation(7)
    public abstract static class Parent {
        @Benchmark
        public void inherited() {}
    }

    @Fork(jvmArgsAppend = "-Dafter=child")
    public static class Child extends Parent {
        @Benchmark
        @Threads(2)
        @Fork(jvmArgs = "-Xmx64m")
        public void own() {}
    }

    public static class Silent extends Parent {}

    @Threads(4)
    public static class Pair {
        @Benchmark
        @Group("rw")
        @GroupThreads(2)
        public void write() {}

        @Benchmark
        @Group("rw")
        public void read() {}
    }

    @JmhScenarios(
            include = "SuiteTest\\.(Sorting|Child|Silent|Pair)",
            exclude = "Silent.none",
            minThroughputPercent = 80)
    @PerfLimit(metric = Metric.ALLOCATION, maxPercent = 105)
    @Tag("nightly")
    static class All {}

    @Test
    void eachBenchmarkMemberAndCombinationIsATestThatBuildToolsCanSelect() {
        assertThat(tests(DiscoverySelectors.selectClass(All.class)))
                .extracting(test -> test.getDisplayName() + " "
                        + ((MethodSource) test.getSource().orElseThrow())
                                .getMethodName()
                                .replaceFirst("-\\p{XDigit}{8}$", "-hash"))
                .containsExactly(
                        "SuiteTest.Child.inherited SuiteTest_Child_inherited",
                        "SuiteTest.Child.own SuiteTest_Child_own",
                        "SuiteTest.Pair.rw:read SuiteTest_Pair_rw:read",
                        "SuiteTest.Pair.rw:write SuiteTest_Pair_rw:write",
                        "SuiteTest.Silent.inherited SuiteTest_Silent_inherited",
                        "SuiteTest.Sorting.both SuiteTest_Sorting_both",
                        "SuiteTest.Sorting.both[single-shot] SuiteTest_Sorting_both:single-shot",
                        "SuiteTest.Sorting.plain SuiteTest_Sorting_plain",
                        "SuiteTest.Sorting.quick[order=UP, size=10] SuiteTest_Sorting_quick:order=UP:size=10",
                        "SuiteTest.Sorting.quick[order=UP, size=0.5, *] SuiteTest_Sorting_quick:order=UP:size=0_5___-hash",
                        "SuiteTest.Sorting.quick[order=DOWN, size=10] SuiteTest_Sorting_quick:order=DOWN:size=10",
                        "SuiteTest.Sorting.quick[order=DOWN, size=0.5, *] SuiteTest_Sorting_quick:order=DOWN:size=0_5___-hash");
    }

    @Test
    void testsCarryTheTagOfScenariosAndTheirClassesOwn() {
        assertThat(tests(DiscoverySelectors.selectClass(All.class)))
                .isNotEmpty()
                .allSatisfy(test ->
                        assertThat(test.getTags()).containsOnly(TestTag.create("perf"), TestTag.create("nightly")));
    }

    @Test
    void aUniqueIdOrAMethodSelectsOneTest() {
        TestIdentifier last = tests(DiscoverySelectors.selectClass(All.class)).get(11);

        assertThat(tests(DiscoverySelectors.selectUniqueId(last.getUniqueId()))).containsExactly(last);
        assertThat(tests(DiscoverySelectors.selectMethod(
                        All.class.getName(), ((MethodSource) last.getSource().orElseThrow()).getMethodName())))
                .containsExactly(last);
    }

    @State(Scope.Thread)
    public abstract static class Sized {
        @Param({"1", "2"})
        int size;
    }

    public static class Resized extends Sized {
        @Param("9")
        @SuppressWarnings("HidingField")
        int size;

        @Benchmark
        @Threads(-2)
        public void half() {}

        @Benchmark
        @Fork(jvmArgsAppend = "-Djmh.executor=VIRTUAL")
        public void virtual() {}
    }

    @JmhScenarios(include = "SuiteTest.Resized")
    static class Newer {}

    @Test
    void aSubclassGivesAParameterOtherValuesAndHalfMaxIsHalfTheCores() {
        assertThat(tests(DiscoverySelectors.selectClass(Newer.class)))
                .extracting(TestIdentifier::getDisplayName)
                .containsExactly("SuiteTest.Resized.half[size=9]", "SuiteTest.Resized.virtual[size=9]");
        assertThat(plan(Newer.class, "half[size=9]").workload().threads())
                .isEqualTo((Runtime.getRuntime().availableProcessors() + 1) / 2);
        assertThatThrownBy(() -> plan(Newer.class, "virtual[size=9]")).hasMessageContaining("-Djmh.executor");
    }

    @JmhScenarios(
            include = {"SuiteTest.Sorting.p", "Pair\\.rw$"},
            exclude = "read",
            threads = 7)
    static class Some {}

    @Test
    void patternsAreFoundInJmhsNamesWhichForAGroupIsTheGroups() {
        assertThat(tests(DiscoverySelectors.selectClass(Some.class)))
                .extracting(TestIdentifier::getDisplayName)
                .containsExactly("SuiteTest.Pair.rw:read", "SuiteTest.Pair.rw:write", "SuiteTest.Sorting.plain");
    }

    @Test
    void eachAttributeComesFromTheNearestAnnotationThatSetsIt() {
        Plan own = plan(All.class, "Child.own");
        Plan inherited = plan(All.class, "Child.inherited");

        assertThat(own.workload().threads()).isEqualTo(2);
        assertThat(own.workload().opsPerCall()).isEqualTo(7);
        assertThat(own.variants().get(0).jvmArgs()).containsExactly("-Dbefore=1", "-Xmx64m", "-Dafter=child");
        assertThat(inherited.workload().threads()).isEqualTo(3);
        assertThat(inherited.variants().get(0).jvmArgs()).containsExactly("-Dbefore=1", "-Xss2m", "-Dafter=child");
    }

    @Test
    void theClassesLimitsApplyToEachBenchmark() {
        assertThat(plan(All.class, "Sorting.plain")
                        .limits()
                        .map(limit -> limit.metric().key() + " " + limit.bound()))
                .containsExactly("throughput 0.8", "allocation 1.05");
    }

    @PerfLimit(metric = Metric.THREAD_CPU_TIME, maxPercent = 120)
    public static class Limited {
        @Benchmark
        @Group("rw")
        @PerfLimit(metric = Metric.ALLOCATION, max = "0B")
        @PerfLimit(metric = Metric.LATENCY_P50, maxPercent = 150)
        public void read() {}

        @Benchmark
        @Group("rw")
        public void write() {}
    }

    @JmhScenarios(include = "jmh.SuiteTest.Limited", minThroughputPercent = 0)
    @PerfLimit(metric = Metric.ALLOCATION, maxPercent = 105)
    static class WithOwnLimits {}

    @Test
    void theLimitsOnABenchmarksClassAndMethodApplyToo() {
        Plan read = plan(WithOwnLimits.class, "rw:read");
        Plan write = plan(WithOwnLimits.class, "rw:write");

        assertThat(tests(DiscoverySelectors.selectClass(WithOwnLimits.class)))
                .as("Beside a class of the same name in another package")
                .allMatch(test -> test.getDisplayName().startsWith("SuiteTest.Limited."));
        assertThat(read.limits().map(Limit::bound)).containsExactly(1.05, 1.2, 0.0, 1.5);
        assertThat(read.workload().timesEachCall()).isTrue();
        assertThat(write.limits().map(Limit::bound)).containsExactly(1.05, 1.2);
        assertThat(write.workload().timesEachCall()).isFalse();
    }

    @Test
    void threadsAreRoundedUpToWholeGroups() {
        assertThat(plan(All.class, "rw:write").workload().threads()).isEqualTo(4);
        assertThat(plan(All.class, "rw:write").workload().companions()).contains(2);
        assertThat(plan(Some.class, "rw:read").workload().threads()).isEqualTo(3);
        assertThat(plan(Some.class, "Sorting.plain").workload().threads()).isEqualTo(7);
    }

    @Test
    void onlyASingleShotKeepsJmhsCounts() {
        assertThat(plan(All.class, "both[single-shot]").sizes())
                .isEqualTo(new RunSizes(Optional.of(2), Optional.of(1), Optional.of(50), Optional.empty()));
        assertThat(plan(All.class, "Sorting.both").sizes())
                .isEqualTo(new RunSizes(Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty()));
    }

    @Test
    void iterationFixturesAreRunHooks() {
        assertThat(plan(All.class, "UP, size=10]").hasRunHooks()).isTrue();
        assertThat(plan(All.class, "Sorting.plain").hasRunHooks()).isFalse();
    }

    public static class Unsupported {
        @State(Scope.Thread)
        @AuxCounters
        public static class Hits {
            public long hits;
        }

        @State(Scope.Thread)
        public static class Open {
            @Param
            int size;
        }

        @State(Scope.Thread)
        public static class OtherInput {
            @Param("11")
            String size;
        }

        @State(Scope.Thread)
        public static class Cycle {
            @Setup
            public void setUp(Cycle other) {}
        }

        @Benchmark
        public void counters(Hits hits) {}

        @Benchmark
        @Fork(jvm = "/opt/jdk/bin/java")
        public void otherJvm() {}

        @Benchmark
        public void iteration(IterationParams parameters) {}

        @Benchmark
        public void control(Control control) {}

        @Benchmark
        public void noValues(Open open) {}

        @Benchmark
        public void twoLists(Input one, OtherInput other) {}

        @Benchmark
        public void cycle(Cycle cycle) {}

        @Benchmark
        public void noState(String text) {}
    }

    @JmhScenarios(include = "SuiteTest.Unsupported")
    static class Refused {}

    @Test
    void whatIsNotSupportedFailsByName() {
        Map<String, String> failures =
                Launch.of(folder, Refused.class, "perf.mode=smoke").failures();

        Map<String, String> reasons = Map.of(
                "counters", "@AuxCounters is not supported",
                "otherJvm", "@Fork(jvm) is not supported",
                "iteration", "IterationParams is not supported",
                "control", "Control is supported only in a @Group",
                "noValues", "@Param size has no values",
                "twoLists", "two states give @Param size different values",
                "cycle", "Cycle depends on itself",
                "noState", "takes a String, which is no @State");
        assertThat(failures).hasSameSizeAs(reasons);
        reasons.forEach((method, reason) -> assertThat(failures.get("SuiteTest.Unsupported." + method))
                .contains("Unsupported." + method + " cannot be run", reason));
    }

    @JmhScenarios(include = "NoSuchBenchmark")
    static class Empty {}

    @JmhScenarios(include = "*Sorting")
    static class Glob {}

    @JmhScenarios(include = "SuiteTest.Sorting.plain", minThroughputPercent = 0.9)
    static class Fraction {}

    @Test
    void aSuiteThatWouldGateNothingFails() {
        assertThat(Launch.of(folder, Empty.class).failures().values())
                .singleElement()
                .asString()
                .contains("include and exclude leave none");
        assertThat(Launch.of(folder, Glob.class).failures().values())
                .singleElement()
                .asString()
                .contains("\"*Sorting\" is no regular expression");
        assertThat(Launch.of(folder, Fraction.class).failures().values())
                .singleElement()
                .asString()
                .contains("Sorting.plain: minThroughputPercent");
        assertThat(Launch.of(folder, Some.class, "perf.mode=chek").failures().values())
                .isNotEmpty()
                .allMatch(message -> message.contains("perf.mode"));
    }

    @JmhScenarios(include = "SuiteTest\\.(Unsupported|Child)")
    static class TwoClasses {}

    @Test
    void shardsShareTheBenchmarksClassesOutAndOffSkipsThemAll() {
        Launch first = Launch.of(folder, TwoClasses.class, "perf.shard=1/2", "perf.mode=smoke");
        Launch second = Launch.of(folder, TwoClasses.class, "perf.shard=2/2", "perf.mode=smoke");

        assertThat(first.outcomes().keySet())
                .hasSize(8)
                .allMatch(name -> name.startsWith("SuiteTest.Unsupported."))
                .isEqualTo(second.skipped().keySet());
        assertThat(second.outcomes().keySet())
                .containsExactly("SuiteTest.Child.inherited", "SuiteTest.Child.own")
                .isEqualTo(first.skipped().keySet());
        assertThat(Launch.of(folder, Refused.class, "perf.mode=off").skipped()).hasSize(8);
    }

    @Disabled("for now")
    static class Off extends Refused {}

    @Test
    void aDisabledClassIsSkipped() {
        assertThat(Launch.of(folder, Off.class).skipped()).isEqualTo(Map.of("Off", "for now"));
    }

    private static List<TestIdentifier> tests(DiscoverySelector selector) {
        TestPlan plan = Launch.launcher()
                .discover(LauncherDiscoveryRequestBuilder.request()
                        .selectors(selector)
                        .build());
        return plan.getRoots().stream()
                .flatMap(root -> plan.getDescendants(root).stream())
                .filter(TestIdentifier::isTest)
                .toList();
    }

    private static Plan plan(Class<?> suite, String nameEnd) {
        Map<String, String> settings = Map.of("perf.jvmArgs", "-Xss2m");
        try (Session session = new Session(suite, key -> Optional.ofNullable(settings.get(key)), List.of())) {
            return Suite.entriesOf(suite).stream()
                    .filter(entry -> entry.displayName().endsWith(nameEnd))
                    .findFirst()
                    .orElseThrow()
                    .benchmark()
                    .get()
                    .plan(suite, session.settings(), 90);
        }
    }
}
