package io.perfscenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.result.Json;
import io.perfscenario.internal.result.Result;
import io.perfscenario.testing.SampleRepository;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One pull request that changes everything but the scenarios' own work. Work is counted, so nothing rests on timing. */
@Tag("concurrent")
class ReferenceWorldIT {
    private static final String GATE = """
            @PerfScenario(forks = %d, warmups = 0, repeats = 1, iterations = 1, minThroughputPercent = 0, opsPerCall = %s)
            @PerfLimit(counter = "work", maxPercent = 105)
            """;
    private static final String SERVER = """
            package sample;
            public class Server {
                public static int listen(int port) throws Exception {
                    var socket = new java.net.ServerSocket(port, 5, java.net.InetAddress.getLoopbackAddress());
                    new Thread(() -> {
                        while (true) {
                            try (var client = socket.accept()) { client.getOutputStream().write(%d); } catch (Exception e) { return; }
                        }
                    }).start();
                    return socket.getLocalPort();
                }
                public static void main(String[] args) throws Exception { System.out.println(listen(0)); }
            }
            """;
    private static final String ASK_SERVER = """
            try (var socket = new java.net.Socket(java.net.InetAddress.getLoopbackAddress(), Integer.getInteger("port"))) {
                counters.add("work", socket.getInputStream().read());
            }
            """;

    @TempDir
    static Path folder;

    private static SampleRepository repository;
    private static String output;
    private static final Map<String, Result> RESULTS = new HashMap<>();

    @BeforeAll
    static void checkThePullRequest(@TempDir Path cache) throws IOException {
        repository = SampleRepository.maven(folder).withExtension(Path.of(System.getProperty("packagedJar")));
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        write(false, port);
        repository.commit("Base");
        write(true, port);
        repository.write("app/untracked.txt", "7");
        output = repository
                .build("test", "-Dperf.against=git:HEAD", "-Dperf.cache=" + cache, "-Dperf.profile=never")
                .text();
        for (Path file : Folders.children(folder.resolve("app/target/perf/results"))) {
            Result result = Json.read(file, Result.class);
            RESULTS.put(result.title().replace("Test.call", ""), result);
        }
    }

    private static void write(boolean changed, int port) {
        int cost = changed ? 10 : 1;
        String work = changed ? "renamed" : "work";
        repository.write("app/config/cost.txt", "" + cost).write("app/src/test/data/size.txt", "" + cost);
        repository.write("app/src/main/java/sample/Server.java", SERVER.formatted(cost));
        repository.write("app/src/main/java/sample/Main.java", """
                package sample;
                import java.nio.file.*;
                public class Main {
                    public static final int COST = %1$d;
                    public static int same(int size) { return size; }
                    public static int %2$s(int size) { return size * %1$d; }
                    public static int strict(int size) { if (size > %1$d) throw new IllegalArgumentException(); return size; }
                    public static int read(String file) throws Exception { return Integer.parseInt(Files.readString(Path.of(file))); }
                    public static %3$s count(java.util.function.IntConsumer work) { work.accept(%1$d); %4$s }
                }
                """.formatted(
                        cost, work, changed ? "int" : "void", changed ? "return 0;" : ""));
        String log = "java.nio.file.Files.writeString(java.nio.file.Path.of(\""
                + folder.toString().replace('\\', '/')
                + "/%s.log\"), \"x\", java.nio.file.StandardOpenOption.CREATE, java.nio.file.StandardOpenOption.APPEND);";
        scenario(
                "Server",
                2,
                "1",
                "@BeforeScenario static void start() throws Exception { System.setProperty(\"port\", \"\" + Server.listen(0)); }"
                        + "@AfterScenario static void stop() throws Exception {" + log.formatted("stopped") + "}",
                "",
                ASK_SERVER);
        scenario("ChildServer", 1, "1", """
                @BeforeScenario static void start() throws Exception {
                    Process child = new ProcessBuilder(System.getProperty("java.home") + "/bin/java", "-cp", "target/classes", "sample.Server").start();
                    System.setProperty("port", child.inputReader().readLine());
                }
                """, "", ASK_SERVER);
        scenario(
                "FixedPort",
                1,
                "1",
                "@BeforeScenario static void start() throws Exception { Server.listen(" + port + "); }",
                "",
                count("1"));
        scenario(
                "Hooks",
                2,
                "1",
                "@BeforeScenario static void each() throws Exception {" + log.formatted("each")
                        + " System.setProperty(\"each\", \"\" + Main.COST * Integer.getInteger(\"shared\")); }"
                        + "@BeforeScenario(shared = true) static void once() throws Exception {" + log.formatted("once")
                        + " System.setProperty(\"shared\", \"3\"); }"
                        + "@AfterScenario(shared = true) static void done() throws Exception {" + log.formatted("once")
                        + "}",
                "",
                count("Integer.getInteger(\"each\")"));
        scenario("Constant", 1, "1", "static final int TWICE = 2 * Main.COST;", "", count("Main.same(TWICE)"));
        scenario("ConstantUnit", 1, "Main.COST", "", "", count("Main.same(Main.COST)"));
        scenario(
                "Config",
                1,
                "1",
                "",
                "",
                count(
                        "Main.read(\"config/cost.txt\") + Main.read(System.getProperty(\"basedir\") + \"/config/cost.txt\")"));
        scenario(
                "TestData",
                1,
                "1",
                "",
                "",
                count("Main.read(\"src/test/data/size.txt\") * Main.read(\"untracked.txt\")"));
        scenario("Helper", 1, "1", "static int helper() { return " + cost + "; }", "", count("helper()"));
        scenario("OtherData", 1, "1", "", "", count("Main." + work + (changed ? "(3)" : "(1)")));
        scenario("OtherUnit", 1, changed ? "3" : "1", "", "", count("Main." + work + "(1)"));
        scenario(
                "Arguments",
                1,
                "1",
                "@org.junit.jupiter.params.ParameterizedTest @org.junit.jupiter.params.provider.ValueSource(ints = "
                        + (changed ? "{1, 2})" : "2)"),
                "int size, ",
                count("Main." + work + "(size)"));
        String counting = "Main.count(work -> counters.add(\"work\", work))";
        scenario(
                "GainsSink",
                1,
                "1",
                "",
                changed ? "Sink sink, " : "",
                changed ? "sink.consume(" + counting + ");" : counting + ";");
        scenario("NewInput", 1, "1", "", "", count("Main.strict(" + cost + ")"));
        scenario("Broken", 1, "1", "", "", count("Main.strict(" + 2 * cost * (changed ? 1 : 0) + ")"));
    }

    private static String count(String amount) {
        return "counters.add(\"work\", " + amount + ");";
    }

    private static void scenario(
            String name, int forks, String opsPerCall, String members, String parameters, String body) {
        repository.write(
                "app/src/test/java/sample/" + name + "Test.java",
                "package sample;\nimport io.perfscenario.*;\nclass " + name + "Test {\n" + members + "\n"
                        + GATE.formatted(forks, opsPerCall) + "void call(" + parameters
                        + "Counters counters) throws Exception {\n" + body + "}}\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Server", "ChildServer", "Hooks", "Constant", "Config", "Arguments[2]", "GainsSink"})
    void theReferenceRunsItsOwnCode(String scenario) {
        assertThat(result(scenario).verdict()).isEqualTo(Verdict.REGRESSED);
        assertThat(result(scenario).headline()).contains("1,000%");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            TestData | Both sides read today's app/src/test/data/size.txt, so a loss from editing that test input does not show.
            Helper   | The scenario changed, and both sides ran today's, so a loss in its own test code or data does not show.
            """)
    void bothSidesRunTodaysScenarioAndAChangeToItIsFlagged(String scenario, String flag) {
        assertThat(result(scenario).verdict()).isEqualTo(Verdict.PASSED);
        assertThat(result(scenario).loosened()).containsExactly(flag);
    }

    @ParameterizedTest
    @CsvSource({
        "OtherData, does the same work",
        "OtherUnit, does the same work",
        "ConstantUnit, does the same work",
        "NewInput, IllegalArgumentException on the reference"
    })
    void otherWorkIsNotComparedAndIsFlagged(String scenario, String reason) {
        assertThat(result(scenario).verdict()).isEqualTo(Verdict.NOT_COMPARED);
        assertThat(result(scenario).headline()).contains(reason);
        assertThat(result(scenario).loosened())
                .containsExactly("The scenario no longer runs on the base, so it was not compared.");
    }

    @Test
    void anArgumentThatTheBaseLacksIsNew() {
        assertThat(result("Arguments[1]").headline()).contains("it is new in this change");
    }

    @Test
    void aScenarioThatThrowsOnBothSidesIsAnError() throws IOException {
        assertThat(Files.readString(folder.resolve("app/target/perf/summary.md")))
                .containsPattern("Error.*BrokenTest.call.*IllegalArgumentException");
    }

    @Test
    void aFixedPortIsAnErrorThatGivesTheRemedy() {
        assertThat(RESULTS).doesNotContainKey("FixedPort");
        assertThat(output).containsPattern("BindException.*runs once for each build.*shared = true");
    }

    @Test
    void setUpRunsOnceForEachBuildAndAServerIsNewInEachRound() {
        // This build sets up once more, to find out what the scenario meets.
        assertThat(folder.resolve("each.log")).hasContent("x" + "xx");
        assertThat(folder.resolve("once.log")).hasContent("xx");
        assertThat(folder.resolve("stopped.log")).hasContent("x" + "xxxx");
    }

    private static Result result(String scenario) {
        assertThat(RESULTS).as(output).containsKey(scenario);
        return RESULTS.get(scenario);
    }
}
