package io.perfscenario.internal.jmh;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.Verdict;
import io.perfscenario.internal.result.Result;
import io.perfscenario.jmh.JmhScenarios;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Group;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Benchmarks in the test sources, in real forks. */
class ForksIT {
    @TempDir
    Path folder;

    public static class Flags {
        @Benchmark
        @Fork(jvmArgsAppend = "-Dfrom.fork=yes")
        public void checked() {
            if (!"yes".equals(System.getProperty("from.fork"))) {
                throw new IllegalStateException("no flag");
            }
        }

        @Benchmark
        public void throwing() throws IOException {
            throw new IOException("its own");
        }
    }

    @JmhScenarios(include = "ForksIT.Flags")
    static class FlagsSuite {}

    @Test
    @Tag("basic")
    void smokeModeCallsEachInAForkWithItsFlags() {
        Launch launch = Launch.of(folder, FlagsSuite.class, "perf.mode=smoke");

        assertThat(launch.outcomes()).hasSize(2);
        assertThat(launch.failures()).isEqualTo(Map.of("ForksIT.Flags.throwing", "java.io.IOException: its own"));
    }

    @State(Scope.Thread)
    public static class Compiled {
        double seed = Math.E;

        private static double chain(double start) {
            double value = start;
            for (int i = 0; i < 12; i++) {
                value = Math.sqrt(value + 1.5) / 1.25;
            }
            return value;
        }

        @Benchmark
        public void dropped() {
            chain(seed);
        }

        @Benchmark
        public double returned() {
            return chain(seed);
        }

        @Benchmark
        public void consumed(Blackhole blackhole) {
            blackhole.consume(chain(seed));
        }

        @Benchmark
        public void kept() {
            notInlined(seed);
        }

        @CompilerControl(CompilerControl.Mode.EXCLUDE)
        static double notInlined(double start) {
            return chain(start);
        }
    }

    @JmhScenarios(include = "ForksIT.Compiled")
    static class CompiledSuite {}

    @Test
    void onlyAValueThatIsNeitherReturnedNorConsumedIsOptimisedAway() {
        Map<String, Result> results = Launch.of(
                        folder, CompiledSuite.class, "perf.mode=report", "perf.forks=1", "perf.repeats=1")
                .results();

        Function<String, Double> cpuNanos = name -> results.get("ForksIT.Compiled." + name)
                .metrics()
                .get("threadCpuTime")
                .value();
        assertThat(Stream.of("returned", "consumed", "kept").map(cpuNanos))
                .allMatch(nanos -> nanos > 3 * cpuNanos.apply("dropped"));
    }

    @State(Scope.Group)
    public static class Shop {
        private final int cost = Integer.getInteger("shop.cost", 1);

        @Benchmark
        @Group("shop")
        public void read() {
            Blackhole.consumeCPU(100);
        }

        @Benchmark
        @Group("shop")
        public void write() {
            Blackhole.consumeCPU(100L * cost);
        }
    }

    @JmhScenarios(include = "ForksIT.Shop")
    static class ShopSuite {}

    @Test
    @Tag("basic")
    void eachMemberIsJudgedByItselfAgainstItsOwnBaseline() {
        assertThat(Launch.of(folder, ShopSuite.class, "perf.measure=work", "perf.mode=record", "perf.forks=1")
                        .failures())
                .isEmpty();
        System.setProperty("shop.cost", "4");
        try {
            Launch launch = Launch.of(folder, ShopSuite.class, "perf.measure=work", "perf.forks=2");

            assertThat(launch.failures()).containsOnlyKeys("ForksIT.Shop.shop:write");
            assertThat(launch.results().get("ForksIT.Shop.shop:read").verdict()).isEqualTo(Verdict.PASSED);
            assertThat(launch.results()
                            .get("ForksIT.Shop.shop:read")
                            .metrics()
                            .get("work")
                            .value())
                    .isBetween(1000.0, 3000.0);
            assertThat(launch.results().get("ForksIT.Shop.shop:write").verdict())
                    .isEqualTo(Verdict.REGRESSED);
            assertThat(launch.failures().get("ForksIT.Shop.shop:write"))
                    .contains("Blackhole.consumeCPU", "ShopSuite#ForksIT_Shop_shop:write");
        } finally {
            System.clearProperty("shop.cost");
        }
    }
}
