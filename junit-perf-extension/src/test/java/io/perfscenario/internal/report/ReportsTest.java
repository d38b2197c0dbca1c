package io.perfscenario.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.perfscenario.Verdict;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.report.output.ReportContent;
import io.perfscenario.internal.report.output.Reports;
import io.perfscenario.internal.result.BuildId;
import io.perfscenario.internal.result.Coverage;
import io.perfscenario.internal.result.FileNames;
import io.perfscenario.internal.result.Json;
import io.perfscenario.internal.result.NotRun;
import io.perfscenario.internal.result.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportsTest {
    @TempDir
    Path dir;

    private Reports open(String module, int build) {
        return new Reports(
                dir.resolve(module),
                module,
                Map.of("GITHUB_STEP_SUMMARY", dir.resolve("step.md").toString()),
                () -> new BuildId(7, 1000, "build " + build));
    }

    private String read(String file) throws IOException {
        return Files.readString(dir.resolve(file));
    }

    private Path resultFile(String title) {
        return dir.resolve("shop/results/" + FileNames.of("com.shop." + title) + ".json");
    }

    private void report(String module, int build, String title, double ratio) {
        Reports reports = open(module, build);
        reports.index("", Optional.empty(), false);
        reports.add(MadeUpResult.of(title, ratio));
        reports.finish();
    }

    @Test
    void theJvmsOfOneBuildShareAReportThatEqualsThePureOne() throws IOException {
        report("shop", 1, "first", 1);
        report("shop", 1, "second", 0.5);

        ReportContent pure = new ReportContent("shop");
        pure.add(MadeUpResult.of("first", 1));
        pure.add(MadeUpResult.of("second", 0.5));
        assertThat(read("shop/summary.md")).isEqualTo(pure.markdown());
        assertThat(read("shop/report.html")).isEqualTo(pure.html());
        assertThat(Json.read(resultFile("second"), Result.class).verdict()).isEqualTo(Verdict.REGRESSED);
    }

    @Test
    void noMethodIsCalledUnrunOnceAScenarioEndsInAnError() throws IOException {
        Reports reports = open("shop", 1);
        reports.add(MadeUpResult.unchanged("first"));
        reports.add(new Coverage(
                List.of(),
                List.of(new Coverage.Method("shop.Text.join", "Text.java", 7)),
                List.of(),
                List.of(),
                List.of()));
        reports.finish();
        assertThat(read("shop/summary.md")).contains("ran 0 of 1 changed method");

        reports.addError(new ScenarioName("com.shop.TextTest", "TextTest", "join", ""), "NumberFormatException");
        reports.finish();
        assertThat(read("shop/summary.md")).contains("NumberFormatException").doesNotContain("changed method");
    }

    @Test
    void aNewBuildRemovesItsOwnOldFilesAndNoOthers() throws IOException {
        report("shop", 1, "stale", 0.5);
        Path kept = Files.copy(resultFile("stale"), dir.resolve("shop/results/kept.json"));
        Path lookAlike = Files.writeString(dir.resolve("shop/results/a-0123456789.json"), "{}");
        Path notes = Files.writeString(dir.resolve("shop/notes.md"), "mine");

        open("shop", 2).index("", Optional.empty(), false);

        assertThat(List.of(resultFile("stale"), dir.resolve("shop/summary.md"), dir.resolve("shop/report.html")))
                .noneMatch(Files::exists);
        assertThat(List.of(kept, lookAlike, notes)).allMatch(Files::exists);
        report("shop", 2, "fresh", 1);
        assertThat(read("shop/report.html")).contains("fresh").doesNotContain("stale");
    }

    @Test
    void aScenarioThatOneBuildRunsAgainKeepsItsWorstResult() throws IOException {
        report("shop", 1, "scan", 1);
        report("shop", 1, "scan", 0.5);
        report("shop", 1, "scan", 1);
        Reports skipping = open("shop", 1);
        skipping.addNotRun(List.of(new NotRun("com.shop.scan", "scan", NotRun.Reason.DISABLED, false)));
        skipping.finish();

        assertThat(read("shop/summary.md")).contains("1 scenario regressed").containsOnlyOnce("| `scan`");
        assertThat(read("shop/report.html")).contains("scan has 50%").doesNotContain("scan has 100%");
        assertThat(Json.read(resultFile("scan"), Result.class).verdict()).isEqualTo(Verdict.REGRESSED);
    }

    @Test
    void anotherRunHidesNeitherAnErrorNorARegression() throws IOException {
        report("shop", 1, "slow", 0.5);
        for (String title : List.of("slow", "flaky")) {
            open("shop", 1).addError(new ScenarioName("com.shop." + title, title, "", ""), "SQLException");
        }
        report("shop", 1, "flaky", 1);

        assertThat(read("shop/summary.md")).contains("2 errors, 1 regressed, 1 passed");
    }

    @Test
    void anErrorComesFirstEvenFromAnInterruptedThread() throws IOException {
        report("shop", 1, "slow", 0.5);
        report("shop", 1, "thrower", 1);
        Reports reports = open("shop", 1);

        Thread.currentThread().interrupt();
        reports.addError(new ScenarioName("com.shop.thrower", "thrower", "com.shop.T", "thrower"), "SQLException");
        reports.finish();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(read("shop/summary.md"))
                .containsSubsequence("ended in an error, and 1 regressed", "`thrower`", "SQLException", "`slow`");
        assertThat(read("shop/report.html")).containsSubsequence("thrower", "SQLException", "slow");
        assertThat(resultFile("thrower")).doesNotExist();
    }

    @Test
    void repeatedSentencesAreMergedAndShowWithoutAnyScenario() {
        ReportContent content = new ReportContent("shop");
        content.addLoosened(List.of("ScanTest.old was removed."));
        content.addLoosened(List.of("ScanTest.old was removed."));

        assertThat(content.markdown()).containsOnlyOnce("ScanTest.old was removed.");
        assertThat(content.html()).containsOnlyOnce("ScanTest.old was removed.");
    }

    @Test
    void aScenarioHasNeverRunOnlyIfNoJvmCameToIt() throws IOException {
        for (String scenario : List.of("first", "second")) {
            Reports reports = open("shop", 1);
            reports.addNotRun(Stream.of("first", "second", "third")
                    .map(it -> NotRun.never(it, it))
                    .toList());
            reports.addTurn(scenario, Reports.Turn.ENDED);
            reports.finish();
        }

        assertThat(read("shop/summary.md")).contains("`third`").doesNotContain("`first`", "`second`");
    }

    @Test
    void theStepSummaryHasEachModuleOnceAndKeepsWhatOthersWrote() throws IOException {
        Path step = Files.writeString(dir.resolve("step.md"), "before é");
        report("shop", 1, "first", 1);
        Files.writeString(step, "between ü\n", StandardOpenOption.APPEND);
        report("stock", 1, "other", 1);
        report("shop", 1, "second", 1);
        report("shop", 1, "first", 0.5);
        open("shop", 1).finish();

        assertThat(read("step.md"))
                .startsWith("before é\n")
                .containsSubsequence(read("shop/summary.md"), "between ü\n", read("stock/summary.md"))
                .containsOnlyOnce("`shop`")
                .containsOnlyOnce("`stock`")
                .containsOnlyOnce("| `first`");
    }

    @Test
    void aStepSummaryThatCannotBeWrittenLeavesTheReportsWhole() throws IOException {
        Files.createDirectory(dir.resolve("step.md"));

        report("shop", 1, "scan", 1);

        assertThat(read("shop/summary.md")).contains("`scan`");
    }

    @Test
    void anOutputThatIsNoFolderIsExplained() throws IOException {
        Files.writeString(dir.resolve("shop"), "a file");

        assertThatThrownBy(() -> open("shop", 1).index("", Optional.empty(), false))
                .isInstanceOf(PerfException.class)
                .hasMessageContaining("perf.output");
    }

    @Test
    void finishingReadsNoResultFile() throws IOException {
        report("shop", 1, "first", 1);
        Files.delete(resultFile("first"));

        report("shop", 1, "second", 1);

        assertThat(read("shop/report.html")).contains("first has 100%", "second has 100%");
    }

    @Test
    void threadsLoseNothing() throws IOException {
        IntStream.range(0, 24).parallel().forEach(i -> report("shop", 1, "scan" + i, 1));

        assertThat(read("step.md")).containsOnlyOnce("24 scenarios passed");
    }
}
