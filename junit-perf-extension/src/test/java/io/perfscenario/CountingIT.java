package io.perfscenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.perfscenario.internal.result.SideResult;
import io.perfscenario.testing.Ran;
import io.perfscenario.testing.ScenarioKit;
import io.perfscenario.testing.Work;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** What a counting fork sees, on bodies whose work is known. */
@Tag("concurrent")
class CountingIT {
    private ScenarioKit kit;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        kit = new ScenarioKit(folder)
                .with("perf.measure", "work")
                .with("perf.mode", "report")
                .with("perf.forks", "1");
    }

    @Test
    @Tag("basic")
    void bytecodesAreExactAndHooksTheHarnessAndClassLoadingStayOut() {
        Ran ran = kit.run(KnownCase.class, "loop").succeeded();

        // Two to start, 11 tests of three, 10 rounds of two, and one to return; for five operations.
        assertThat(ran.value("work")).isCloseTo((2 + 11 * 3 + 10 * 2 + 1) / 5.0, within(1e-9));
        assertThat(ran.value("counter.hooks")).isEqualTo(1 / 5.0);
    }

    @Test
    @Tag("basic")
    void eachKindIsSeenAndTheCountRepeatsExactly() {
        Ran ran = kit.with("perf.forks", "2").run(KnownCase.class, "kinds").succeeded();

        assertThat(ran.value("work.copiedElements")).isEqualTo(700);
        assertThat(ran.value("work.atomics")).isEqualTo(1);
        assertThat(ran.value("work.systemCalls")).isEqualTo(2);
        assertThat(ran.value("work.stackTraces")).isEqualTo(1);
        assertThat(ran.value("work.nativeCalls")).isEqualTo(2);
        // One of them is the exception's own.
        assertThat(ran.value("work.monitors")).isEqualTo(2);
        assertThat(ran.value("allocation")).isBetween(2 * 1016.0, 2 * 1016.0 + 100);
        assertThat(ran.result()
                        .side("", SideResult.Role.NOW)
                        .orElseThrow()
                        .counts()
                        .orElseThrow())
                .hasSize(2)
                .satisfies(forks -> assertThat(forks.get(0)).isEqualTo(forks.get(1)));
    }

    @Test
    void callsAreSeenInSubtypesLambdasTheJdkAndOtherThreadsAndCountOnceInsideEachOther() {
        Ran ran = kit.run(KnownCase.class, "calls").succeeded();

        assertThat(ran.value("calls.java.util.function.IntSupplier#getAsInt")).isEqualTo(4);
        assertThat(ran.value("calls.java.util.regex.Pattern#compile")).isEqualTo(1);
        assertThat(ran.value("calls.io.perfscenario.CountingIT$Derived#inherited"))
                .isEqualTo(1);
        assertThat(ran.value("work.waits")).isPositive();
    }

    @Test
    void workThatRecursOnceInAThousandCallsIsSpreadAndLoadingInEveryCallCounts() {
        Ran ran = kit.run(KnownCase.class, "recurring").succeeded();

        assertThat(ran.value("calls.io.perfscenario.CountingIT$KnownCase#flush"))
                .isCloseTo(0.001, within(0.0003));
        assertThat(kit.run(KnownCase.class, "failsToLoad").value("work.stackTraces"))
                .isGreaterThanOrEqualTo(1);
    }

    @Test
    void aCauseNamesAProxyByItsInterfaceAndTheLineThatCallsIt() {
        assertThat(kit.with("perf.mode", "check")
                        .run(KnownCase.class, "throughAProxy")
                        .failure())
                .hasMessageContaining("KnownCase.throughAProxy calls LongSupplier.getAsLong 9 times")
                .hasMessageMatching("(?s).*line +CountingIT.java:\\d+, in CountingIT\\$KnownCase.throughAProxy.*");
    }

    @Test
    void aDearFirstCallDoesNotCutTheCountShort() {
        assertThat(kit.run(KnownCase.class, "startsLate").value("calls.io.perfscenario.CountingIT$KnownCase#flush"))
                .isCloseTo(1 / 7.0, within(0.01));
    }

    @Test
    void aMethodNearTheSizeLimitIsNeverFree() {
        Ran coarse = kit.property("large.blocks", 9_000).run(LargeCase.class).succeeded();

        assertThat(coarse.value("work.bytecodes")).isGreaterThan(2 * 9_000);
        assertThat(coarse.result().notes()).anyMatch(note -> note.startsWith("Too large for exact counters"));

        assertThat(kit.with("perf.mode", "check")
                        .property("large.blocks", 16_383)
                        .run(LargeCase.class)
                        .abort())
                .hasMessageContaining("is inconclusive")
                .hasMessageContaining("io.perfscenario.Large cannot be given counters");
    }

    static class Base {
        void inherited() {}
    }

    static class Derived extends Base implements IntSupplier {
        final IntSupplier inner = () -> 1;

        @Override
        public int getAsInt() {
            return inner.getAsInt();
        }
    }

    static class KnownCase {
        final ExecutorService pool = Executors.newSingleThreadExecutor();
        final AtomicLong number = new AtomicLong();
        final byte[] bytes = new byte[1000];
        final Derived derived = new Derived();
        RandomAccessFile file;
        int calls;

        @BeforeEach
        void open(@TempDir Path folder) throws IOException {
            file = new RandomAccessFile(
                    Files.write(folder.resolve("file"), bytes).toFile(), "r");
        }

        @BeforeIteration
        void hook(Counters counters) {
            counters.add("hooks", String.valueOf(calls).isEmpty() ? 0 : 1);
        }

        @PerfScenario(opsPerCall = 5, threads = 2)
        void loop() {
            for (int i = 0; i < 10; i++) {
                // Only the loop itself.
            }
        }

        @PerfScenario
        void kinds(Sink sink) throws IOException {
            System.arraycopy(bytes, 0, new byte[1000], 0, 700);
            sink.consume(bytes.clone());
            synchronized (this) {
                sink.consume(number.incrementAndGet());
            }
            file.seek(0);
            sink.consume(file.read());
            sink.consume(new IllegalStateException());
            sink.consume(Math.sin(calls) + (double) System.nanoTime());
        }

        @PerfScenario
        @PerfLimit(calls = "java.util.function.IntSupplier#getAsInt", max = "9")
        @PerfLimit(calls = "java.util.regex.Pattern#compile", max = "9")
        @PerfLimit(calls = "io.perfscenario.CountingIT$Derived#inherited", max = "9")
        void calls(Sink sink) throws Exception {
            sink.consume(derived.getAsInt() + derived.inner.getAsInt());
            sink.consume("a1b".replaceAll("\\d", ""));
            for (Base each : new Base[] {derived, new Base()}) {
                each.inherited();
            }
            sink.consume(pool.submit(derived::getAsInt).get());
            Thread thread = new Thread(derived::getAsInt);
            thread.start();
            thread.join();
            Thread.sleep(1);
        }

        @PerfScenario
        @PerfLimit(calls = "io.perfscenario.CountingIT$KnownCase#flush", max = "1")
        void recurring() {
            if (++calls % 1000 == 0) {
                flush();
            }
        }

        @PerfScenario
        @PerfLimit(calls = "io.perfscenario.CountingIT$KnownCase#flush", max = "1")
        void startsLate(Sink sink) {
            sink.consume(Work.compute(calls == 0 ? 30_000 : 10));
            if (++calls % 7 == 0) {
                flush();
            }
        }

        final LongSupplier proxy = (LongSupplier) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {LongSupplier.class},
                (self, method, none) -> Work.compute(1));

        @PerfScenario(minThroughputPercent = 0)
        @PerfLimit(metric = Metric.WORK, max = "100")
        void throughAProxy(Sink sink) {
            for (int i = 0; i < 9; i++) {
                sink.consume(proxy.getAsLong());
            }
        }

        void flush() {}

        @PerfScenario
        void failsToLoad(Sink sink) {
            try {
                sink.consume(Class.forName("no.such.Type"));
            } catch (ClassNotFoundException expected) {
                calls++;
            }
        }
    }

    /** Calls a method of four bytes a block, in a class file that is too old to have frames. */
    static class LargeCase {
        Runnable large;

        @BeforeEach
        void generate() throws ReflectiveOperationException {
            ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            type.visit(
                    Opcodes.V1_3, Opcodes.ACC_PUBLIC, "io/perfscenario/Large", null, "java/lang/Object", new String[] {
                        "java/lang/Runnable"
                    });
            MethodVisitor constructor = type.visitMethod(Opcodes.ACC_PUBLIC, "<init>", "()V", null, null);
            constructor.visitVarInsn(Opcodes.ALOAD, 0);
            constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
            constructor.visitInsn(Opcodes.RETURN);
            constructor.visitMaxs(0, 0);
            MethodVisitor run = type.visitMethod(Opcodes.ACC_PUBLIC, "run", "()V", null, null);
            for (int i = Integer.getInteger("large.blocks"); i > 0; i--) {
                Label next = new Label();
                run.visitInsn(Opcodes.ICONST_0);
                run.visitJumpInsn(Opcodes.IFEQ, next);
                run.visitLabel(next);
            }
            run.visitInsn(Opcodes.RETURN);
            run.visitMaxs(0, 0);
            large = (Runnable) MethodHandles.lookup()
                    .defineClass(type.toByteArray())
                    .getConstructor()
                    .newInstance();
        }

        @PerfScenario(minThroughputPercent = 0, iterations = 4)
        @PerfLimit(metric = Metric.WORK, max = "1M")
        void call() {
            large.run();
        }
    }
}
