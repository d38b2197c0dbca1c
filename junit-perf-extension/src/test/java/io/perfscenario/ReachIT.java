package io.perfscenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.os.MachineLock;
import io.perfscenario.internal.result.Difference;
import io.perfscenario.internal.result.Json;
import io.perfscenario.internal.result.JudgedBy;
import io.perfscenario.internal.result.Result;
import io.perfscenario.testing.Ran;
import io.perfscenario.testing.ScenarioKit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Scenarios against a build in which only {@link Swappable#cost} differs. Work is counted, so no verdict rests on timing. */
@Tag("concurrent")
class ReachIT {
    @TempDir
    static Path reference;

    @TempDir
    Path folder;

    private ScenarioKit kit;

    @BeforeAll
    static void compileTheReference(@TempDir Path sources) throws IOException {
        Path source = Files.writeString(
                sources.resolve("Swappable.java"),
                "package io.perfscenario; final class Swappable { private Swappable() {} static int cost() { return 1; } }");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "--release",
                                "17",
                                "-d",
                                reference.toString(),
                                source.toString()))
                .isZero();
    }

    @BeforeEach
    void setUp() {
        kit = new ScenarioKit(folder).with("perf.against", "path:" + reference);
    }

    static class CallsCase {
        int calls;

        @PerfScenario(forks = 1, warmups = 1, repeats = 1, iterations = 5000)
        void idle() {
            calls += Swappable.class.getName().length();
        }

        @PerfScenario(forks = 1, warmups = 1, repeats = 1, iterations = 5000, minThroughputPercent = 0)
        @PerfLimit(counter = "work", maxPercent = 105)
        void rare(Counters counters) {
            counters.add("work", ++calls == 9999 ? Swappable.cost() : 0);
        }

        @PerfScenario(forks = 1, warmups = 0, repeats = 1, iterations = 1)
        void broken() {
            throw new IllegalStateException("broken today");
        }

        @PerfScenario(forks = 1, warmups = 0, repeats = 1, iterations = 1)
        @PerfLimit(counter = "mistyped", maxPercent = 105)
        void uncounted() {
            idle();
        }
    }

    @Test
    @Timeout(900)
    @Tag("basic")
    void aScenarioThatMeetsNoChangePassesInOneLineWithoutFiguresOrTheMachinesLock() throws InterruptedException {
        Ran ran;
        MachineLock held = MachineLock.acquire("OtherTest.scan", wait -> {});
        try (held) {
            ran = kit.run(CallsCase.class, "idle").succeeded();
        }

        assertThat(ran.console().lines()).singleElement().asString().contains("idle passed as unchanged");
        Result result = ran.result();
        assertThat(result.verdict()).isEqualTo(Verdict.PASSED);
        assertThat(Json.text(result)).contains("\"judgedBy\": \"unchanged\"");
        assertThat(result.metrics()).isEmpty();
        assertThat(result.forks()).isZero();
    }

    @Test
    @Tag("basic")
    void aPathTakenOnceInThousandsOfCallsIsTimedAndNamed() {
        Ran ran = kit.run(CallsCase.class, "rare");

        assertThat(ran.failure())
                .hasMessageContainingAll(
                        "1,000% of the reference's", "Meets changed code in Swappable.cost (Swappable.java:8).");
        assertThat(ran.result().judgedBy()).contains(JudgedBy.TIME);
    }

    @Test
    void listingTimesNothing() {
        Ran ran = kit.with("perf.unchanged", "list").with("perf.mode", "report").run(CallsCase.class, "rare");
        Result result = ran.result();

        assertThat(ran.console()).endsWith("(Swappable.java:8)." + System.lineSeparator());
        assertThat(result.verdict()).isEqualTo(Verdict.NOT_COMPARED);
        assertThat(result.forks()).isZero();
        assertThat(result.reached().orElseThrow())
                .extracting(Difference::name)
                .containsExactly("io.perfscenario.Swappable.cost");
    }

    @Test
    void aFaultyScenarioDoesNotPassAsUnchanged() {
        assertThat(kit.run(CallsCase.class, "broken").failure()).hasMessage("broken today");
        assertThat(kit.run(CallsCase.class, "uncounted").failure()).hasMessageContaining("mistyped");
    }

    @Test
    void aPathThatReplacesNoClassDoesNotPassAsUnchanged() throws IOException {
        Path wrong = Files.createDirectories(folder.resolve("target/classes"));
        Files.copy(reference.resolve("io/perfscenario/Swappable.class"), wrong.resolve("Swappable.class"));

        assertThat(kit.with("perf.against", "path:" + wrong.getParent())
                        .run(CallsCase.class, "idle")
                        .abort())
                .hasMessageContaining("both sides would run the same code");
    }

    static class FiguresCase {
        @PerfScenario(forks = 1, warmups = 0, repeats = 1, iterations = 1, minThroughputPercent = 90)
        @PerfLimit(counter = "work", max = "1")
        void absolute(Counters counters) {
            counters.add("work", Swappable.class.getName().length());
        }
    }

    @Test
    void aScenarioWhoseFiguresAreWantedIsMeasured() {
        List<Result> results = new ArrayList<>(kit.run(FiguresCase.class).results());
        results.add(kit.with("perf.history", folder.resolve("history").toString())
                .run(CallsCase.class, "idle")
                .result());

        assertThat(results).hasSize(2).allSatisfy(result -> {
            assertThat(result.against()).isPresent();
            assertThat(result.reached()).isEmpty();
            assertThat(result.isUnchanged()).isFalse();
        });
    }

    static class ServerCase {
        @BeforeScenario
        static void serve() throws IOException {
            ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
            System.setProperty("fixture.port", String.valueOf(server.getLocalPort()));
            Thread thread = new Thread(() -> {
                try (server;
                        Socket client = server.accept()) {
                    client.getOutputStream().write(Swappable.cost());
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            thread.setDaemon(true);
            thread.start();
        }

        @PerfScenario(forks = 1, warmups = 0, repeats = 1, iterations = 1, minThroughputPercent = 0)
        @PerfLimit(counter = "work", maxPercent = 105)
        void ask(Counters counters) throws IOException {
            try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), Integer.getInteger("fixture.port"))) {
                counters.add("work", socket.getInputStream().read());
            }
        }
    }

    @Test
    @Tag("basic")
    void aChangeThatOnlyTheServerRunsIsMet() {
        assertThat(kit.run(ServerCase.class).failure())
                .hasMessageContainingAll("1,000% of the reference's", "Meets changed code in Swappable.cost");
    }
}
