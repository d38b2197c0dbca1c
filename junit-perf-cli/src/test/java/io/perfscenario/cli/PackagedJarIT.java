package io.perfscenario.cli;

import static io.perfscenario.cli.SampleClone.jar;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code java -jar} on a real Maven project. */
@Tag("concurrent")
class PackagedJarIT {
    private static final String POM = """
            <project><modelVersion>4.0.0</modelVersion>
              <groupId>sample</groupId><artifactId>sample</artifactId><version>1</version>
              <properties><maven.compiler.release>17</maven.compiler.release>
                <argLine>-XX:TieredStopAtLevel=1</argLine></properties>
              <dependencies>
                <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId>
                  <version>%s</version><scope>test</scope></dependency>
                <dependency><groupId>io.perfscenario</groupId><artifactId>junit-perf-extension</artifactId>
                  <version>0</version><scope>system</scope><systemPath>%s</systemPath></dependency>
              </dependencies>
              <build><plugins>
                <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
                <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.14.1</version></plugin>
                <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.4</version></plugin>
              </plugins></build>
            </project>
            """;
    private static final String SCENARIO = """
            package sample;
            class WorkTest {
                @io.perfscenario.PerfScenario(warmups = 1, repeats = 2, iterations = 3, forks = 2)
                void work() throws Exception { Work.run(); }
            }
            """;
    private static final String MAVEN_BIN = System.getProperty("mavenHome") + "/bin";

    @TempDir
    Path scratch;

    private SampleClone project;

    @BeforeEach
    void startProject() {
        project = SampleClone.init(scratch.resolve("a project"));
        project.write(
                "pom.xml",
                POM.formatted(
                        System.getProperty("junitVersion"),
                        Path.of(System.getProperty("extensionJar")).normalize()));
    }

    @Test
    void bisectsWithAScenarioThatWasWrittenLaterAndResumes() throws IOException {
        String good = commit("Start", "Thread.sleep(10);");
        commit("Break", "not Java");
        commit("Mend", "Thread.sleep(10);");
        String culprit = commit("Slow down", "Thread.sleep(40);");
        project.write("src/test/java/sample/WorkTest.java", SCENARIO);
        commit("Add a scenario", "Thread.sleep(40);");
        project.write("src/main/java/sample/Work.java", "work in progress");
        String before =
                project.git("status", "--porcelain", "--ignored") + project.git("for-each-ref") + project.git("reflog");
        List<String> bisect = jar(
                "bisect",
                "--good",
                good,
                "--bad",
                culprit,
                "--test",
                "WorkTest#work",
                "--cache",
                scratch.resolve("cache").toString());

        Process interrupted = project.builder(bisect).redirectErrorStream(true).start();
        try (BufferedReader progress = interrupted.inputReader(UTF_8)) {
            assertThat(progress.lines().anyMatch(line -> line.contains("; trying")))
                    .isTrue();
        } finally {
            interrupted.destroy();
            interrupted.onExit().join();
        }
        Ran ran = run(bisect);

        assertThat(ran.exiting(1))
                .contains("resuming", "skipped: it does not build", "meets no change", "parent to it");
        assertThat(ran.out()).startsWith("The first bad commit is " + culprit.substring(0, 7) + " Slow down");
        assertThat(project.git("status", "--porcelain", "--ignored")
                        + project.git("for-each-ref")
                        + project.git("reflog"))
                .isEqualTo(before);
        assertThat(run(jar("bisect", "--good", culprit, "--bad", good, "--test", "WorkTest#work"))
                        .exiting(2))
                .contains("must be an ancestor");
    }

    @Test
    void readsWhatBuildsLeave() {
        project.write("src/test/java/sample/WorkTest.java", SCENARIO);
        commit("Start", "Thread.sleep(10);");
        for (int shard = 1; shard <= 2; shard++) {
            record("shards/" + shard, "-Dperf.history=history", "-Dperf.shard=" + shard + "/2");
        }
        commit("Slow down", "Thread.sleep(100);");
        record("slower");
        assertThat(run(jar("report", "shards")).exiting(0))
                .contains("WorkTest.work recorded its baseline", "in 2 folders");
        assertThat(run(jar("report", "shards/1")).exiting(2)).contains("Missing shard 2/2");
        assertThat(run(jar("compare", "shards", "slower")).exiting(1))
                .containsPattern("WorkTest.work.* [12]?\\d(\\.\\d+)?% of the old");
        assertThat(run(jar("compare", "slower", "shards")).exiting(0)).contains("1 passed");
        assertThat(run(jar("history", "history", "--json")).exiting(3))
                .contains("\"scenario\": \"sample.WorkTest#work\"", "\"points\": 1");
        assertThat(project.top().resolve("perf-trends.html")).content(UTF_8).contains("WorkTest.work");
        assertThat(run(jar("baselines")).exiting(0)).containsPattern("owned .* sample.WorkTest#work");
        assertThat(run(jar("--version")).exiting(0)).containsPattern("junit-perf-cli \\d");
    }

    private void record(String output, String... settings) {
        List<String> command = new ArrayList<>(
                List.of(MAVEN_BIN + "/mvn", "--batch-mode", "test", "-Dperf.mode=record", "-Dperf.profile=never"));
        command.add("-Dperf.output=" + output);
        command.addAll(List.of(settings));
        run(command).exiting(0);
    }

    private String commit(String message, String body) {
        project.write(
                "src/main/java/sample/Work.java",
                "package sample; class Work { static void run() throws Exception { " + body + " } }");
        return project.commit(message);
    }

    private Ran run(List<String> command) {
        return project.run(command, Map.of());
    }
}
