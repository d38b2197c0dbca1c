package io.perfscenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.result.Result;
import io.perfscenario.internal.result.SideResult;
import io.perfscenario.internal.stats.ForkValues;
import io.perfscenario.testing.Ran;
import io.perfscenario.testing.ScenarioKit;
import io.perfscenario.testing.Work;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Work that a counter could easily miss. It is counted, or the count is incomplete and passes nothing. */
@Tag("concurrent")
class HiddenWorkIT {
    private ScenarioKit kit;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        kit = new ScenarioKit(folder).with("perf.measure", "work").with("perf.forks", "1");
    }

    private Ran report(String method) {
        return kit.with("perf.mode", "report").run(HiddenCase.class, method).succeeded();
    }

    @Test
    void intrinsicsCostMoreForLongerArrays() {
        Ran ran = report("compare");

        assertThat(ran.value("work.bytecodes")).isGreaterThan(8192);
        assertThat(ran.value("work.copiedElements")).isEqualTo(8192);
        assertThat(report("checksum").value("work.bytecodes")).isGreaterThan(8192);
    }

    @Test
    void aMethodReferenceHidesNoCalls() {
        assertThat(report("reference").value("calls.java.util.function.IntUnaryOperator#applyAsInt"))
                .isEqualTo(50);
    }

    @Test
    void hiddenClassesIsolatedLoadersAndDeepRecursionAreCounted() {
        assertThat(report("unusualCode").value("calls.java.lang.Integer#signum"))
                .isEqualTo(2 * 100);
        assertThat(report("recursion").value("work.bytecodes")).isGreaterThan(6000);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void theWorkOfAChildProcessPassesNoLimitOnWorkAndIsNeverStored() {
        assertThat(kit.run(HiddenCase.class, "child").abort())
                .hasMessageContaining("The count is incomplete, because a child process did some of the work");
        assertThat(kit.recording().run(HiddenCase.class, "child").failure())
                .hasMessageContaining("No work baseline was recorded");
        assertThat(kit.workBaselineFiles()).isEmpty();
    }

    @Test
    void aCacheIsCountedOnceItHasFilled() {
        kit.recording().run(HiddenCase.class, "cache").succeeded();

        assertThat(kit.property("cache.entries", 2000)
                        .run(HiddenCase.class, "cache")
                        .failure())
                .hasMessageContaining("does more work");
    }

    @Test
    void workThatKeepsFallingIsIncomplete() {
        assertThat(kit.run(HiddenCase.class, "falling").abort()).hasMessageContaining("kept falling");
    }

    @Test
    void callsThatAddToTheirInputDoNotOutgrowIt() {
        assertThat(kit.run(GrowingCase.class, "prepend").failure()).hasMessageContaining("grows too fast");
        kit.run(GrowingCase.class, "append").succeeded();
    }

    @Test
    void roundsSampleTheOrderOfSetsAndIdentityHashesAndBothSidesOfARoundAgree() {
        Result result = kit.with("perf.against", "self")
                .with("perf.forks", "2")
                .run(HiddenCase.class, "order")
                .succeeded()
                .result();

        List<ForkValues> now =
                result.side("", SideResult.Role.NOW).orElseThrow().counts().orElseThrow();
        List<ForkValues> reference = result.side("", SideResult.Role.REFERENCE)
                .orElseThrow()
                .counts()
                .orElseThrow();
        assertThat(now).map(fork -> fork.metrics().get("counter.first")).containsExactlyInAnyOrder(1.0, 2.0);
        assertThat(reference)
                .map(fork -> fork.metrics().get("counter.first"))
                .isEqualTo(now.stream()
                        .map(fork -> fork.metrics().get("counter.first"))
                        .toList());
        assertThat(now).map(fork -> fork.metrics().get("counter.hash")).doesNotHaveDuplicates();
    }

    /** Its class file is also defined as a hidden class, and by a loader that finds nothing but the JDK. */
    public static final class Countdown implements Runnable {
        @Override
        public void run() {
            for (int i = 0; i < 100; i++) {
                int unused = Integer.signum(i);
            }
        }
    }

    static final class BundleLoader extends ClassLoader {
        Class<?> define(byte[] classFile) {
            return defineClass(null, classFile, 0, classFile.length);
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith("java.")) {
                throw new ClassNotFoundException(name);
            }
            return super.loadClass(name, resolve);
        }
    }

    static class HiddenCase {
        final byte[] bytes = new byte[8192];
        final byte[] same = new byte[8192];
        final IntUnaryOperator repository = id -> id;
        final List<Runnable> countdowns = new ArrayList<>();
        final Set<Integer> unordered = Set.of(1, 2);
        final Random keys = new Random(1);
        final Map<Integer, Long> cache = new LinkedHashMap<>(16, 0.75f, true);
        final int entries = Integer.getInteger("cache.entries", 20_000);
        int calls;

        @BeforeEach
        void define() throws Exception {
            try (InputStream file = getClass().getResourceAsStream("HiddenWorkIT$Countdown.class")) {
                byte[] classFile = file.readAllBytes();
                for (Class<?> type : List.of(
                        MethodHandles.lookup()
                                .defineHiddenClass(classFile, true)
                                .lookupClass(),
                        new BundleLoader().define(classFile))) {
                    countdowns.add((Runnable) type.getConstructor().newInstance());
                }
            }
        }

        @PerfScenario
        void compare(Sink sink) {
            sink.consume(Arrays.equals(bytes, same));
            new CRC32().update(bytes);
        }

        @PerfScenario
        void checksum() {
            new CRC32C().update(bytes);
        }

        @PerfScenario
        @PerfLimit(calls = "java.util.function.IntUnaryOperator#applyAsInt", max = "99")
        void reference(Sink sink) {
            sink.consume(
                    IntStream.range(0, 50).boxed().map(repository::applyAsInt).toList());
        }

        @PerfScenario
        @PerfLimit(calls = "java.lang.Integer#signum", max = "999")
        void unusualCode() {
            countdowns.forEach(Runnable::run);
        }

        @PerfScenario(jvmArgs = "-Xss256k")
        void recursion(Sink sink) {
            sink.consume(depth(6000));
        }

        int depth(int left) {
            return left == 0 ? 0 : 1 + depth(left - 1);
        }

        @PerfScenario(minThroughputPercent = 0)
        @PerfLimit(metric = Metric.WORK, max = "1G")
        void child(Sink sink) throws Exception {
            sink.consume(new ProcessBuilder("sh", "-c", "i=0; while [ $i -lt 30000 ]; do i=$((i+1)); done")
                    .start()
                    .waitFor());
        }

        @PerfScenario
        void cache(Sink sink) {
            sink.consume(cache.computeIfAbsent(keys.nextInt(10_000), key -> Work.compute(8)));
            if (cache.size() > entries) {
                cache.remove(cache.keySet().iterator().next());
            }
        }

        @PerfScenario(minThroughputPercent = 0)
        @PerfLimit(metric = Metric.WORK, max = "1G")
        void falling(Sink sink) {
            sink.consume(Work.compute((int) (4000 / Math.pow(++calls, 0.2))));
        }

        @PerfScenario(minThroughputPercent = 0)
        @PerfLimit(metric = Metric.WORK, maxPercent = 102)
        void order(Counters counters) {
            counters.add("first", unordered.iterator().next());
            counters.add("hash", System.identityHashCode(bytes));
        }
    }

    static class GrowingCase {
        final List<Integer> numbers = new ArrayList<>();

        @BeforeEach
        void fill(@InputSize int size) {
            numbers.addAll(Collections.nCopies(size, 1));
        }

        @PerfGrowth(
                sizes = {100, 10_000},
                atMost = Growth.CONSTANT)
        void prepend() {
            numbers.add(0, 1);
        }

        @PerfGrowth(
                sizes = {100, 10_000},
                atMost = Growth.CONSTANT)
        void append() {
            numbers.add(1);
        }
    }
}
