package io.perfscenario.internal.jmh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.perfscenario.internal.fork.worker.LocalWorker;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.protocol.UserFailure;
import io.perfscenario.internal.protocol.Worker;
import io.perfscenario.internal.stats.Run;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Group;
import org.openjdk.jmh.annotations.GroupThreads;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.Blackhole;
import org.openjdk.jmh.infra.Control;
import org.openjdk.jmh.infra.ThreadParams;

/** Calls benchmarks in this JVM. The orders and numbers that it expects are those that JMH 1.37 gives. */
@Timeout(60)
class BenchmarkTrialTest {
    private static final List<String> EVENTS = new CopyOnWriteArrayList<>();

    @BeforeEach
    void forget() {
        EVENTS.clear();
    }

    @State(Scope.Benchmark)
    public static class Table {
        @Param("3")
        int rows;

        @Setup
        public void open() {
            EVENTS.add("open " + rows);
        }

        @Setup(Level.Iteration)
        public void fill() {
            EVENTS.add("fill");
        }

        @TearDown(Level.Iteration)
        public void empty() {
            EVENTS.add("empty");
        }

        @TearDown
        public void close() {
            EVENTS.add("close");
        }
    }

    @State(Scope.Thread)
    public static class Cursor {
        private final Thread owner = Thread.currentThread();

        @Setup
        public void connect(Table table) {
            note("connect");
        }

        @Setup(Level.Iteration)
        public void rewind() {
            note("rewind");
        }

        @Setup(Level.Invocation)
        public void lock() {
            note("lock");
        }

        @TearDown(Level.Invocation)
        public void unlock() {
            note("unlock");
        }

        @TearDown(Level.Iteration)
        public void check() {
            note("check");
        }

        @TearDown
        public void disconnect() {
            note("disconnect");
        }

        void note(String event) {
            EVENTS.add(owner.equals(Thread.currentThread()) ? event : "on another thread");
        }
    }

    public static class Scan {
        @Benchmark
        public int scan(Cursor cursor) {
            cursor.note("call");
            return 1;
        }
    }

    @Test
    void fixturesRunAtTheirLevelsAndAfterThoseOfTheStatesThatTheyTake() {
        call(Scan.class, "scan", 1, 2, 2);

        String run = "fill rewind lock call unlock lock call unlock check empty ";
        assertThat(String.join(" ", EVENTS)).isEqualTo("open 3 connect " + run + run + "disconnect close");
    }

    @Test
    void aSharedStateIsSetUpOnceAndEachThreadsOwnOnThatThread() {
        call(Scan.class, "scan", 3, 2, 1);

        assertThat(EVENTS.stream().collect(Collectors.groupingBy(event -> event, Collectors.counting())))
                .containsAllEntriesOf(Map.of("open 3", 1L, "fill", 2L, "empty", 2L, "close", 1L))
                .containsAllEntriesOf(Map.of("connect", 3L, "rewind", 6L, "call", 6L, "check", 6L, "disconnect", 3L))
                .doesNotContainKey("on another thread");
        assertThat(EVENTS).endsWith("close");
    }

    @State(Scope.Thread)
    public static class Own {}

    @State(Scope.Thread)
    public abstract static class Middle {
        @Setup
        public void middle() {
            EVENTS.add("middle");
        }
    }

    public static class Early extends Middle {
        @Setup
        public void z() {
            EVENTS.add("z");
        }

        @Setup
        public void a(Blackhole blackhole, BenchmarkParams benchmark) {
            EVENTS.add("a " + benchmark.getThreads() + " " + benchmark.getParam("rows"));
        }

        @Benchmark
        public void twice(Own first, Own second, Table one, Table other) {
            EVENTS.add((first == second) + " " + (one == other));
        }
    }

    @Test
    void fixturesRunInTheOrderOfTheirNamesAndOnlyASharedStateIsTheSameTwice() {
        call(Early.class, "twice", 1, 1, 1);

        assertThat(EVENTS).containsExactly("a 1 3", "z", "middle", "open 3", "fill", "false true", "empty", "close");
    }

    @State(Scope.Thread)
    public static class Plain {
        @Setup
        public void setUp() {
            EVENTS.add("plain");
        }

        @TearDown
        public void tearDown() {
            EVENTS.add("end of plain");
        }
    }

    @State(Scope.Benchmark)
    public static class Layers {
        @Setup
        public void setUp() {
            EVENTS.add("own");
        }

        @Benchmark
        public void layered(Cursor cursor, Plain plain) {}
    }

    @Test
    void allThatStatesTakeIsSetUpBeforeAnyOfThemAndTornDownAfterAll() {
        call(Layers.class, "layered", 1, 1, 1);

        assertThat(EVENTS)
                .startsWith("open 3", "own", "plain", "connect")
                .endsWith("disconnect", "end of plain", "close");
    }

    @Test
    void aBlackholeIsMadeWithTheWordsThatItsJmhAsksFor() {
        String given = BenchmarkThread.consenting(words -> {
            if (!words.equals("Should not be calling this.")) {
                throw new IllegalStateException();
            }
            return words;
        });

        assertThat(given).startsWith("Should not");
    }

    @State(Scope.Group)
    public static class Wire {
        private Socket client;
        private Socket server;

        @Setup
        public void connect() throws IOException {
            try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                client = new Socket(listener.getInetAddress(), listener.getLocalPort());
                server = listener.accept();
            }
        }

        @Benchmark
        @Group("wire")
        public void write() throws IOException {
            client.getOutputStream().write(1);
        }

        @Benchmark
        @Group("wire")
        public byte[] read() throws IOException {
            // More than is ever written, so that it blocks whichever thread is ahead.
            return server.getInputStream().readNBytes(1000);
        }
    }

    @Test
    void aMemberThatStaysBlockedInASocketEndsTheTestWithTheReason() {
        assertThatThrownBy(() -> call(Wire.class, "write", 1, 1, 5))
                .hasStackTraceContaining("stays blocked in native code");
    }

    @State(Scope.Group)
    public static class Seats {
        private final Set<String> seen = ConcurrentHashMap.newKeySet();

        @Benchmark
        @Group("g")
        @GroupThreads(2)
        public void zz(ThreadParams thread) {
            note("zz", thread);
        }

        @Benchmark
        @Group("g")
        public void aa(ThreadParams thread) {
            note("aa", thread);
        }

        private void note(String member, ThreadParams thread) {
            seen.add(member + " " + thread.getThreadIndex() + "/" + thread.getThreadCount() + " "
                    + thread.getGroupIndex() + " " + thread.getSubgroupIndex() + " " + thread.getGroupThreadIndex()
                    + " " + thread.getSubgroupThreadIndex());
        }

        @TearDown
        public void report() {
            EVENTS.add(new TreeSet<>(seen).toString());
        }
    }

    @Test
    void eachGroupHasItsOwnStateAndOnlyTheJudgedMembersCallsCount() {
        Run run = call(Seats.class, "aa", 2, 1, 5);

        assertThat(run.calls()).isEqualTo(10);
        assertThat(EVENTS)
                .containsExactlyInAnyOrder(
                        "[aa 0/6 0 0 0 0, zz 1/6 0 1 1 0, zz 2/6 0 1 2 1]",
                        "[aa 3/6 1 0 0 0, zz 4/6 1 1 1 0, zz 5/6 1 1 2 1]");
    }

    @State(Scope.Group)
    public static class Handover {
        private BlockingQueue<Integer> queue;
        private final AtomicBoolean served = new AtomicBoolean();

        @Setup(Level.Iteration)
        public void replace() {
            queue = new ArrayBlockingQueue<>(1);
        }

        @Benchmark
        @Group("blocking")
        public int take() throws InterruptedException {
            return queue.take();
        }

        @Benchmark
        @Group("blocking")
        public void put() throws InterruptedException {
            queue.put(1);
        }

        @Benchmark
        @Group("spinning")
        public void serve(Control control) {
            flip(control, false);
        }

        @Benchmark
        @Group("spinning")
        public void answer(Control control) {
            flip(control, true);
        }

        private void flip(Control control, boolean from) {
            while (!control.stopMeasurement && !served.compareAndSet(from, !from)) {
                Thread.onSpinWait();
            }
        }

        @Benchmark
        @Group("broken")
        public int starve() throws InterruptedException {
            return queue.take();
        }

        @Benchmark
        @Group("broken")
        public void fail() throws IOException {
            throw new IOException("no producer");
        }

        @Benchmark
        @Group("unequal")
        public void idle() throws InterruptedException {
            Thread.sleep(5);
        }

        @Benchmark
        @Group("unequal")
        public byte[] allocate() {
            return new byte[100_000];
        }
    }

    @Test
    void membersThatWaitForEachOtherFinishEveryRun() {
        assertThat(call(Handover.class, "take", 1, 2, 5).calls()).isEqualTo(5);
        assertThat(call(Handover.class, "serve", 1, 2, 5).calls()).isEqualTo(5);
    }

    @Test
    void anotherMembersExceptionEndsOneThatWaitsForIt() {
        assertThatThrownBy(() -> call(Handover.class, "starve", 1, 1, 1))
                .isInstanceOf(UserFailure.class)
                .cause()
                .isInstanceOf(IOException.class)
                .hasMessage("no producer");
    }

    @Test
    void aMemberIsNotChargedForWhatTheOthersAllocate() {
        assertThat(call(Handover.class, "idle", 1, 2, 10).allocatedBytes()).isBetween(0L, 99_999L);
        assertThat(call(Handover.class, "allocate", 1, 2, 10).allocatedBytes()).isGreaterThan(1_000_000);
    }

    @State(Scope.Thread)
    public static class Slow {
        @TearDown(Level.Invocation)
        public void rest() throws InterruptedException {
            Thread.sleep(200);
        }

        @Benchmark
        public CompletableFuture<?> unfinished() {
            return new CompletableFuture<>();
        }
    }

    @Test
    void aFixtureAfterACallIsNotTimedAndAReturnedFutureIsNotAwaited() {
        assertThat(call(Slow.class, "unfinished", 1, 2, 2).nanos()).isLessThan(TimeUnit.MILLISECONDS.toNanos(200));
    }

    /** Returns the last run. */
    private static Run call(Class<?> type, String member, int groups, int runs, int calls) {
        BenchmarkCase one = JmhBenchmark.in(type).stream()
                .flatMap(benchmark -> benchmark.cases().stream())
                .filter(it -> it.member().getName().equals(member))
                .findFirst()
                .orElseThrow();
        Workload workload = new Workload(
                groups * JmhBenchmark.threadsOf(one.member()), Optional.empty(), 1, "ops", Optional.empty(), false);
        try (LocalWorker worker = new LocalWorker(new BenchmarkTrial(one, groups).bound(), workload)) {
            Run last = null;
            for (int run = 0; run < runs; run++) {
                worker.beginRun(calls);
                Worker.Turn turn;
                do {
                    turn = worker.turn(TimeUnit.SECONDS.toNanos(1));
                } while (!turn.complete());
                last = worker.endRun();
            }
            return last;
        }
    }
}
