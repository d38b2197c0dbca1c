package io.perfscenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.testing.SampleRepository;
import io.perfscenario.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** The pull-request check, as a user's own two-module build runs it. Work is counted, so no verdict rests on timing. */
@Tag("concurrent")
class GitIT {
    private static final String SCENARIOS = "app/src/test/java/sample/LibraryTest.java";
    private static final String SCENARIO = """
                @PerfScenario(forks = 1, warmups = 0, repeats = 1, iterations = 1, minThroughputPercent = 0)
                @PerfLimit(counter = "work", maxPercent = %d)
                void %s(Counters counters) { counters.add("work", Library.%s()); }
            """;

    @TempDir
    Path folder;

    @TempDir
    Path cache;

    private SampleRepository repository;

    @Test
    void aSlowdownFailsUntilAcceptedAndTheGateIsBackAfterTheMerge() throws IOException {
        start(SampleRepository.maven(folder));
        library("work", 200).commit("Slow down");

        SampleRepository.Output slower = check("git:HEAD~1");
        assertThat(slower.status()).isNotZero();
        assertThat(slower.text())
                .contains("200% of the reference's", "Meets changed code in Library.work (Library.java:4).");

        Matcher command = Pattern.compile("If this is intended: (.*)").matcher(slower.text());
        assertThat(command.find()).isTrue();
        Process pasted = new ProcessBuilder("sh", "-c", command.group(1) + " -q -Dperf.cache=" + cache)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(pasted.getInputStream().readAllBytes(), UTF_8)).contains("is accepted at 200%");
        assertThat(pasted.onExit().join().exitValue()).isZero();
        repository.commit("Accept it");

        assertThat(check("git:HEAD~2")).satisfies(GitIT::passed);
        assertThat(summary()).contains("is accepted", "why it is worth it");

        library("work", 300);
        assertThat(check("git:HEAD").text())
                .contains("150% of the reference's", "the ceiling is 105%", "BUILD FAILURE");
    }

    @Test
    void theBaseRunsItsOwnCopyWhereTodaysDoesNotLinkAndALoosenedGateIsFlagged() throws IOException {
        start(SampleRepository.maven(folder), SCENARIO.formatted(105, "dropped", "work"));
        library("renamed", 100);
        scenarios(SCENARIO.formatted(150, "call", "renamed"), SCENARIO.formatted(105, "added", "renamed"));

        SampleRepository.Output output = check("git:HEAD");

        assertThat(output).satisfies(GitIT::passed);
        assertThat(output.text())
                .contains("the base ran its own copy", "LibraryTest.added was not compared: it is new in this change");
        assertThat(summary().replace("\\", ""))
                .contains("was raised from 105% to 150%", "Removed | `LibraryTest.dropped`");
    }

    @Test
    void aPullRequestThatChangesAScenarioComparesWithItsTargetInPlaceOfTheBaseline() {
        start(SampleRepository.maven(folder));
        record();
        repository.commit("Record");
        library("work", 400).inPullRequest();
        scenarios(SCENARIO.formatted(105, "call", "work").replace("work()", "work() / 5"));

        assertThat(repository
                        .build("test", "-Dperf.cache=" + cache, "-Dperf.profile=never")
                        .text())
                .contains("400% of the reference's", "BUILD FAILURE");
    }

    @Test
    void aPullRequestThatRecordsItsOwnBaselineIsFlagged() throws IOException {
        start(SampleRepository.maven(folder));
        record();
        repository.commit("Record");
        library("work", 400).inPullRequest();
        record();
        repository.commit("Slow down, and record again");

        assertThat(repository.build("test")).satisfies(GitIT::passed);
        assertThat(summary()).startsWith("### ⚠️").contains("a baseline that this change recorded");
    }

    @Test
    void aPlainBuildReportsTheRemovalOfAModulesOnlyScenario() throws IOException {
        start(SampleRepository.maven(folder));
        scenarios("@org.junit.jupiter.api.Test void plain() {}");

        assertThat(check("git:HEAD").text()).contains("LibraryTest.call was removed");
        assertThat(summary()).contains("No scenario ran", "`LibraryTest.call`");
    }

    @Test
    void underMavenOnlyWhatAChangeReachesIsMeasured() throws IOException {
        changeCodeDataAndDocs(SampleRepository.maven(folder));

        assertOnlyTheReachedWereMeasured(check("git:HEAD"), "target");
    }

    @Test
    @EnabledIf(Tools.GRADLE)
    void underGradleAnUncommittedSlowdownFails() throws IOException {
        changeCodeDataAndDocs(SampleRepository.gradle(folder));

        SampleRepository.Output output = check("git:HEAD");

        assertThat(output.text())
                .contains("200% of the reference's", "gradle test --tests sample.LibraryTest.call -p app");
        assertOnlyTheReachedWereMeasured(output, "build");
    }

    private void changeCodeDataAndDocs(SampleRepository sample) {
        String other = SCENARIO.replace("Library.%s()", "%s").replace("counters) {", "counters) throws Exception {");
        start(
                sample.write("app/data.txt", "1").write("README.md", "Old"),
                other.formatted(105, "names", "Library.name().length()"),
                other.formatted(105, "reads", "new java.io.File(\"data.txt\").length()"));
        library("work", 200).write("app/data.txt", "123").write("README.md", "New");
    }

    private void assertOnlyTheReachedWereMeasured(SampleRepository.Output output, String outputFolder)
            throws IOException {
        assertThat(output.status()).as(output.text()).isNotZero();
        assertThat(Files.readString(folder.resolve("app/" + outputFolder + "/perf/summary.md")))
                .as(output.text())
                .contains("2 regressed, 1 unchanged", "- `LibraryTest.names`")
                .contains(
                        "depends on changed code in `Library.work` `(Library.java:4)`",
                        "depends on a change in the work tree at `app/data.txt`");
    }

    private static void passed(SampleRepository.Output output) {
        assertThat(output.status()).as(output.text()).isZero();
        assertThat(output.text()).contains("LibraryTest.call passed");
    }

    private void start(SampleRepository sample, String... moreScenarios) {
        repository = sample.withExtension(Path.of(System.getProperty("packagedJar")));
        library("work", 100);
        scenarios(SCENARIO.formatted(105, "call", "work"), String.join("", moreScenarios));
        repository.commit("Add a scenario");
    }

    private SampleRepository library(String method, int work) {
        return repository.write(SampleRepository.LIBRARY, """
                package sample;
                public class Library {
                    public static String name() { return "library"; }
                    public static int %s() { return %d; }
                }
                """.formatted(method, work));
    }

    private void scenarios(String... methods) {
        repository.write(
                SCENARIOS,
                "package sample;\nimport io.perfscenario.*;\nclass LibraryTest {\n" + String.join("", methods) + "}\n");
    }

    private void record() {
        SampleRepository.Output output = repository.build("test", "-Dperf.mode=record");
        assertThat(output.status()).as(output.text()).isZero();
    }

    private SampleRepository.Output check(String against) {
        return repository.build("test", "-Dperf.against=" + against, "-Dperf.cache=" + cache, "-Dperf.profile=never");
    }

    private String summary() throws IOException {
        return Files.readString(folder.resolve("app/target/perf/summary.md"));
    }
}
