package io.perfscenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.perfscenario.internal.fork.ForkJob;
import io.perfscenario.testing.Ran;
import io.perfscenario.testing.ScenarioKit;
import io.perfscenario.testing.Work;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A suite in real forks, against a {@code path:} build in which only the resource {@code cost.txt} differs. */
class SharedForksIT {
    private static final String PID = "pid ";

    @TempDir
    Path folder;

    private ScenarioKit kit;

    @BeforeEach
    void writeTheOtherBuild() throws IOException {
        Path other = Files.createDirectory(folder.resolve("other"));
        Files.writeString(other.resolve("cost.txt"), "1");
        kit = new ScenarioKit(folder)
                .with("perf.against", "path:" + other)
                .property("fixture.log", folder.resolve("log"));
    }

    /** This build lacks the resource, and so costs three times as much. */
    static int cost() {
        return SharedForksIT.class.getResource("/cost.txt") == null ? 3 : 1;
    }

    private static void log(String event) {
        if (ForkJob.current().isPresent()) {
            Work.log(event + " " + ForkJob.current().get().assignment().job() + " " + PID
                    + ProcessHandle.current().pid());
        }
    }

    private List<String> events(String start) throws IOException {
        return Files.readAllLines(folder.resolve("log")).stream()
                .filter(line -> line.startsWith(start))
                .toList();
    }

    private Stream<Long> forks(String start) throws IOException {
        return events(start).stream()
                .map(line -> Long.valueOf(line.substring(line.indexOf(PID) + PID.length())))
                .distinct();
    }

    private static Map<String, String> verdicts(Ran ran) {
        return ran.results().stream()
                .collect(Collectors.toMap(
                        result -> result.title().replaceFirst(".*\\.", ""),
                        result -> result.isUnchanged()
                                ? "unchanged"
                                : result.verdict().name()));
    }

    @Test
    @Tag("basic")
    void oneForkWatchesTheScenariosOfSeveralClassesAndEndsWithTheModule() throws IOException {
        Ran ran = kit.run(FirstCase.class, SecondCase.class).allSucceeded(6);

        assertThat(verdicts(ran).values()).containsOnly("unchanged");
        assertThat(events("beforeAll")).hasSize(2);
        assertThat(events("beforeEach")).hasSize(5);
        assertThat(events("afterAll")).hasSize(2);
        assertThat(events("plain")).isEmpty();
        assertThat(forks(""))
                .singleElement()
                .matches(pid -> ProcessHandle.of(pid).isEmpty());
    }

    @Test
    void isolatedScenariosHaveAForkEach() throws IOException {
        kit.with("perf.isolate", "true").run(SecondCase.class).allSucceeded(2);

        assertThat(forks("")).hasSize(2);
    }

    abstract static class Logged {
        @BeforeAll
        static void beforeAll() {
            log("beforeAll");
        }

        @BeforeEach
        void beforeEach() {
            log("beforeEach");
        }

        @AfterAll
        static void afterAll() {
            log("afterAll");
        }
    }

    static class FirstCase extends Logged {
        @PerfScenario
        void one() {}

        @Test
        @Tag("perf")
        void plain() {
            log("plain");
        }

        @PerfScenario
        @ParameterizedTest
        @ValueSource(ints = {1, 2})
        void each(int size) {}
    }

    static class SecondCase extends Logged {
        @PerfScenario
        void two() {}

        @PerfScenario
        void three() {}
    }

    @Test
    void aNeighbourThatCachesExitsHangsOrLeaksChangesNoVerdict() throws IOException {
        Ran ran = kit.with("perf.timeout", "2s").run(NeighboursCase.class);

        assertThat(verdicts(ran))
                .containsOnly(
                        entry("a", "REGRESSED"),
                        entry("bReadsTheCache", "REGRESSED"),
                        entry("c", "unchanged"),
                        entry("e", "unchanged"),
                        entry("g", "unchanged"),
                        entry("hLeaksAThread", "unchanged"),
                        entry("iFillsTheHeap", "unchanged"),
                        entry("j", "unchanged"),
                        entry("kNeedsAFreshJvm", "unchanged"));
        assertThat(Files.readString(kit.output().resolve("summary.md")))
                .containsPattern("dExits.* a fork that exited")
                .containsPattern("fHangs.* a fork that hung");
        assertThat(forks("clean")).as("No fork is used after a leak").hasSize(3);
        assertThat(forks("")).noneMatch(pid -> ProcessHandle.of(pid).isPresent());
    }

    @Retention(RetentionPolicy.RUNTIME)
    @PerfScenario(forks = 1, warmups = 0, repeats = 1, iterations = 1, minThroughputPercent = 0)
    @PerfLimit(counter = "work", maxPercent = 105)
    @interface Counted {}

    @TestMethodOrder(MethodOrderer.MethodName.class)
    static class NeighboursCase {
        static final List<byte[]> LEAKED = new ArrayList<>();
        static int cached;
        static boolean used;

        @BeforeEach
        void note() {
            log("beforeEach");
        }

        static int cachedCost() {
            cached = cached == 0 ? cost() : cached;
            return cached;
        }

        @Counted
        void a(Counters counters) {
            counters.add("work", cachedCost());
        }

        @Counted
        void bReadsTheCache(Counters counters) {
            counters.add("work", cachedCost());
        }

        @Counted
        void c(Counters counters) {
            counters.add("work", 1);
        }

        @Counted
        void dExits() {
            System.exit(3);
        }

        @Counted
        void e(Counters counters) {
            counters.add("work", 1);
        }

        @Counted
        void fHangs() throws InterruptedException {
            Thread.sleep(Long.MAX_VALUE);
        }

        @Counted
        void g(Counters counters) {
            counters.add("work", 1);
        }

        @Counted
        void hLeaksAThread(Counters counters) {
            log("clean");
            new Thread(() -> {
                        while (!Thread.interrupted()) {
                            Thread.onSpinWait();
                        }
                    })
                    .start();
            counters.add("work", 1);
        }

        @Counted
        void iFillsTheHeap(Counters counters) {
            log("clean");
            while (LEAKED.size() < Runtime.getRuntime().maxMemory() / 2 / 400_000 + 10) {
                LEAKED.add(new byte[400_000]);
            }
            counters.add("work", 1);
        }

        @Counted
        void j(Counters counters) {
            log("clean");
            used = true;
            counters.add("work", 1);
        }

        @Counted
        void kNeedsAFreshJvm(Counters counters) {
            assertThat(used).isFalse();
            counters.add("work", 1);
        }
    }

    @Test
    void dearForksAreTimedAgainAndALaterLossFailsInFreshOnes() throws IOException {
        Ran ran = kit.run(SlowSetUpCase.class);

        assertThat(verdicts(ran))
                .containsOnly(entry("a", "PASSED"), entry("b", "PASSED"), entry("cSlower", "REGRESSED"));
        assertThat(events("beforeAll WATCH"))
                .as("A trip in set-up holds for the class")
                .hasSize(1);
        assertThat(events("beforeAll TIME"))
                .as("One pair for all, and one to fail")
                .hasSize(4);
        assertThat(events("beforeEach TIME")).hasSize(8);
    }

    @Test
    void aDearForkThatHasMetAChangeShowsLaterMeetingsAndNoScenarioUnchanged() throws IOException {
        Ran ran = kit.with("perf.mode", "report").with("perf.unchanged", "list").run(SlowStartCase.class);

        assertThat(verdicts(ran))
                .containsOnly(
                        entry("a", "NOT_COMPARED"),
                        entry("bMeetsItAgain", "NOT_COMPARED"),
                        entry("cReadsTheCache", "NOT_COMPARED"),
                        entry("d", "unchanged"));
        assertThat(forks("beforeAll WATCH"))
                .as("One for the first two, and one for each that met nothing in a used fork")
                .hasSize(3);
    }

    @TestMethodOrder(MethodOrderer.MethodName.class)
    static class SlowStartCase extends Logged {
        static int cached;

        @BeforeAll
        static void start() {
            Work.pause(ForkJob.current().isPresent() ? 3000 : 0);
        }

        @Counted
        void a(Counters counters) {
            cached = cost();
            counters.add("work", cached);
        }

        @Counted
        void bMeetsItAgain(Counters counters) {
            counters.add("work", cost());
        }

        @Counted
        void cReadsTheCache(Counters counters) {
            counters.add("work", cached == 0 ? cost() : cached);
        }

        @Counted
        void d(Counters counters) {
            counters.add("work", 1);
        }
    }

    @TestMethodOrder(MethodOrderer.MethodName.class)
    static class SlowSetUpCase extends Logged {
        static int cost;

        @BeforeAll
        static void start() {
            cost = cost();
            Work.pause(ForkJob.current().isPresent() ? 3000 : 0);
        }

        @Counted
        void a(Counters counters) {
            counters.add("work", 1);
        }

        @Counted
        void b(Counters counters) {
            counters.add("work", 1);
        }

        @Counted
        void cSlower(Counters counters) {
            counters.add("work", cost);
        }
    }
}
