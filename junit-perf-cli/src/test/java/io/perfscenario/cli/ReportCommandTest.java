package io.perfscenario.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.Verdict;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.plan.Shard;
import io.perfscenario.internal.report.output.Reports;
import io.perfscenario.internal.result.CheckFolder;
import io.perfscenario.internal.result.ModuleIndex;
import io.perfscenario.internal.result.NotRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportCommandTest {
    @TempDir
    Path folder;

    @Test
    void mergesModulesAndShardsOfWhichOneOwnsNothing() {
        shard("app", "1/2", reports -> reports.add(MadeUp.result("a", 100)));
        shard("app", "2/2", reports -> {});
        shard("lib", "1/2", reports -> reports.add(MadeUp.result("a", 100)));
        shard("lib", "2/2", reports -> reports.add(MadeUp.result("b", 100)));
        assertThat(report().exiting(0)).contains("3 of 3 scenarios passed, in 4 folders");
        assertThat(folder.resolve("merged/summary.md")).content(UTF_8).contains("3 scenarios passed");
    }

    @Test
    void anUnchangedScenarioPassesAndIsCountedApart() {
        shard("app", "1/2", reports -> reports.add(MadeUp.result("a", 100)));
        shard("app", "2/2", reports -> reports.add(MadeUp.result("b", 100, result -> result.unchanged = true)));
        assertThat(report().exiting(0)).contains("2 of 2 scenarios passed (1 as unchanged)");
        assertThat(folder.resolve("merged/summary.md")).content(UTF_8).contains("1 passed, 1 unchanged");
    }

    @Test
    void aMissingShardIsAnErrorThoughAnotherModuleHasIt() {
        shard("app", "1/2", reports -> reports.add(MadeUp.result("a", 100)));
        shard("app", "2/2", reports -> {});
        shard("lib", "1/2", reports -> reports.add(MadeUp.result("b", 100)));
        assertThat(report().exiting(2)).contains("Missing shard 2/2 of lib");
        assertThat(folder.resolve("merged")).doesNotExist();
    }

    @Test
    void keepsErrorsAndLoosenedGates() throws IOException {
        Path output = shard("app", "1/1", reports -> {
            reports.add(MadeUp.result("a", 100));
            reports.addError(new ScenarioName("shop.ScanTest#b", "ScanTest.b", "shop.ScanTest", "b"), "SQLException");
        });
        Path index = output.resolve(ModuleIndex.FILE);
        Files.writeString(
                index,
                Files.readString(index)
                        .replace("\"loosened\": []", "\"loosened\": [\"The scenario ScanTest.c was removed.\"]"));
        report().exiting(3);
        for (String file : List.of("summary.md", "report.html")) {
            assertThat(folder.resolve("merged/" + file))
                    .content(UTF_8)
                    .contains("ScanTest.b", "SQLException", "ScanTest.c was removed");
        }
    }

    @Test
    void aRegressionInAnyShardIsTheVerdict() {
        shard(
                "",
                "1/2",
                reports -> reports.add(MadeUp.result("a", 100, result -> result.verdict = Verdict.INCONCLUSIVE)));
        shard("", "2/2", reports -> reports.add(MadeUp.result("b", 100, result -> result.verdict = Verdict.REGRESSED)));
        assertThat(report().exiting(1)).contains("ScanTest.b is REGRESSED");
    }

    @Test
    void noScenarioAtAllIsNoPass() {
        shard("", "1/1", reports -> {});
        report().exiting(3);
    }

    @Test
    void shardsThatEachLeaveAllToTheOtherAreNoPass() {
        shard("", "1/2", reports -> reports.addTurn("a", Reports.Turn.IN_OTHER_SHARD));
        shard("", "2/2", reports -> reports.addTurn("b", Reports.Turn.IN_OTHER_SHARD));

        assertThat(report().exiting(3)).contains("it ran no scenario");
    }

    @Test
    void whatAllShardsLeftOutIsCountedOnceInTheLastLineOfAnyVerdict() {
        List<NotRun> leftOut = List.of(NotRun.never("x", "x"), NotRun.never("y", "y"), NotRun.never("z", "z"));
        shard("", "1/2", reports -> reports.addNotRun(leftOut));
        shard("", "2/2", reports -> reports.addNotRun(leftOut));
        shard("", "2/2", reports -> reports.add(MadeUp.result("a", 100)));
        assertThat(report().exiting(3).strip())
                .contains("1 of 4 scenarios passed")
                .endsWith("The build left out 3 scenarios.");

        shard("", "2/2", reports -> reports.add(MadeUp.result("b", 100, result -> result.verdict = Verdict.REGRESSED)));
        assertThat(report().exiting(1).strip()).endsWith("a scenario regressed. The build left out 3 scenarios.");
    }

    @Test
    void refusesACheckThatWasKilledBetweenTwoModules() {
        CheckFolder check = new CheckFolder(folder.resolve("perf-modules"));
        check.begin();
        MadeUp.folder(check.output("app"), "app", "1/1", reports -> reports.add(MadeUp.result("a", 100)));
        assertThat(report().exiting(2)).contains("did not finish");

        check.finish();
        report().exiting(0);
    }

    @Test
    void refusesShardsOfDifferentRuns() {
        shard("", "1/2", reports -> reports.add(MadeUp.result("a", 100)));
        shard("", "2/2", reports -> reports.add(MadeUp.result("b", 100, result -> result.commit = "def5678")));
        assertThat(report().exiting(2)).contains("different commits");
        shard("", "3/3", reports -> {});
        assertThat(report().exiting(2)).contains("different splits");
    }

    @Test
    void refusesABuildThatWasKilled() {
        Reports.open(folder.resolve("killed"), "", Map.of()).index("", Shard.parse("1/1"), false);
        assertThat(report().exiting(2)).contains("did not finish");
    }

    @Test
    void refusesAFolderThatLostAResult() {
        Folders.delete(shard("", "1/1", reports -> reports.add(MadeUp.result("a", 100)))
                .resolve("results"));
        assertThat(report().exiting(2)).contains("lacks the result file of shop.ScanTest#a");
    }

    private Path shard(String module, String shard, Consumer<Reports> build) {
        return MadeUp.folder(
                folder.resolve("shard-" + shard.charAt(0)).resolve(module).resolve("target/perf"),
                module,
                shard,
                build);
    }

    private Ran report() {
        return Ran.cli("report", folder, "--output", folder.resolve("merged"));
    }
}
