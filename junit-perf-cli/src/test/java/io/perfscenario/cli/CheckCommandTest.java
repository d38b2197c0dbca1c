package io.perfscenario.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.Verdict;
import io.perfscenario.cli.check.Annotations;
import io.perfscenario.cli.check.CheckOutput;
import io.perfscenario.cli.check.Fetch;
import io.perfscenario.cli.results.Merged;
import io.perfscenario.cli.results.ResultFolder;
import io.perfscenario.internal.build.git.Change;
import io.perfscenario.internal.build.git.Repository;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.report.output.Reports;
import io.perfscenario.internal.result.Difference;
import io.perfscenario.internal.result.NotRun;
import io.perfscenario.internal.result.Result;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckCommandTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "PASSED, 1, 0, FINE",
        "NOT_COMPARED, 1, 0, FINE",
        "INCONCLUSIVE, 0.91, 0, FINE",
        "INCONCLUSIVE, 0.89, 0, CANNOT_TELL",
        "REGRESSED, 0.5, 0, REGRESSED",
        "REGRESSED, 0.5, 1, REGRESSED",
        "PASSED, 1, 1, BAD_INPUT"
    })
    void anUndecidedScenarioBlocksOnlyIfItsEstimateIsPastItsLimit(Verdict verdict, double ratio, int build, Exit exit) {
        Result result = MadeUp.result("a", 100, made -> {
            made.verdict = verdict;
            made.ratio = ratio;
        });

        assertThat(exit(build, reports -> reports.add(result))).isEqualTo(exit);
    }

    @Test
    void anErrorOrAFailedTestBlocksAndARemovalDoesNot() {
        Consumer<Reports> passes = reports -> reports.add(MadeUp.result("a", 100));

        assertThat(exit(0, passes.andThen(it -> it.addError(new ScenarioName("b", "b", "", ""), "IOException"))))
                .isEqualTo(Exit.CANNOT_TELL);
        assertThat(exit(0, passes.andThen(it -> it.addTurn("b", Reports.Turn.FAILED))))
                .isEqualTo(Exit.CANNOT_TELL);
        assertThat(exit(0, passes.andThen(it -> it.addNotRun(List.of(NotRun.removed("b", "b"))))))
                .isEqualTo(Exit.FINE);
    }

    @Test
    void aScenarioThatTheBuildLeftOutBlocksUnlessItIsDisabled() {
        Consumer<Reports> passes = reports -> reports.add(MadeUp.result("a", 100));
        NotRun disabled = new NotRun("b", "b", NotRun.Reason.NEVER_RUN, false);
        NotRun switchedOff = new NotRun("c", "c", NotRun.Reason.DISABLED, true);

        assertThat(exit(0, passes.andThen(it -> it.addNotRun(List.of(NotRun.never("b", "b"))))))
                .isEqualTo(Exit.CANNOT_TELL);
        assertThat(exit(0, passes.andThen(it -> it.addNotRun(List.of(disabled, switchedOff)))))
                .isEqualTo(Exit.FINE);
    }

    @ParameterizedTest
    @CsvSource({"REGRESSED, REGRESSED", "INCONCLUSIVE, CANNOT_TELL"})
    void aPassInASecondExecutionDoesNotUndoALoss(Verdict first, Exit exit) {
        Result loss = MadeUp.result("a", 100, made -> {
            made.verdict = first;
            made.ratio = 0.89;
        });
        assertThat(exit(0, reports -> List.of(loss, MadeUp.result("a", 100)).forEach(reports::add)))
                .isEqualTo(exit);
    }

    @Test
    void aSecondCheckIsRefusedAndLeavesTheFirstOnesFiles() {
        Path output = folder.resolve("report");
        Path kept;
        try (CheckOutput first = CheckOutput.claim(output)) {
            kept = MadeUp.folder(first.modules().output(""), "", "", reports -> {});

            assertThat(Ran.cli("check", "--output", output, "--project", folder).exiting(2))
                    .contains("Another check is running");
            assertThat(kept).exists();
        }
        assertThat(Ran.cli("check", "--output", output, "--project", folder).exiting(2))
                .contains("has no pom.xml");
        assertThat(kept).doesNotExist();
    }

    @Test
    void runningNoScenarioFailsUnlessOtherShardsHaveThem() {
        assertThat(exit(0, reports -> reports.addNotRun(List.of(NotRun.never("a", "a")))))
                .isEqualTo(Exit.CANNOT_TELL);
        assertThat(exit(0, reports -> reports.addTurn("a", Reports.Turn.IN_OTHER_SHARD)))
                .isEqualTo(Exit.FINE);
    }

    @Test
    void refusesBadInputBeforeAnyBuild() {
        String output = "--output=" + folder.resolve("report");
        assertThat(Ran.cli("check", output, "--shard=5/4").exiting(2)).contains("such as 2/4");
        assertThat(Ran.cli("check", output, "--project", folder).exiting(2)).contains("has no pom.xml");
        assertThat(Ran.cli("check", output, "--against=-x").exiting(2)).contains("Allowed: a git ref");
    }

    @ParameterizedTest
    @CsvSource({"origin/main, 3", "origin/main, 25", "commit, 3", "v1, 3", "short, 3"})
    void fetchesEnoughOfAShallowCloneToFindTheBase(String ref, int ahead) {
        SampleClone origin = SampleClone.init(folder.resolve("origin"));
        origin.commit("Older");
        String base = origin.commit("Base");
        origin.git("branch", "change");
        String tip = origin.commit("Main moves on");
        origin.git("tag", "v1");
        origin.git("switch", "--quiet", "change");
        for (int i = 0; i < ahead; i++) {
            origin.commit("Change " + i);
        }
        Repository clone = repository(origin.shallow("change", folder.resolve("clone")));
        String name = ref.equals("commit") ? tip : ref.equals("short") ? base.substring(0, 8) : ref;
        List<String> commands = new ArrayList<>();

        new Fetch(clone, name, any -> {}).run();
        new Fetch(clone, name, commands::add).run();

        assertThat(clone.mergeBase(name)).isEqualTo(base);
        assertThat(commands).isEmpty();
    }

    @Test
    void anAnnotationIsOnTheChangedLineOfTheMethodAndKeepsNamesAsText() {
        String source = "a,b/src/main/java/shop/Page.java";
        SampleClone clone = SampleClone.init(folder.resolve("clone"))
                .write(source, "1\n2\n3\n4\n5\n6\n")
                .write("a,b/src/main/java/other/Page.java", "1\n");
        clone.commit("Start");
        clone.write(source, "one\n2\n3\n4\nfive\n6\n").write("a,b/src/main/java/other/Page.java", "one\n");
        Repository repository = repository(clone);
        Result slower = MadeUp.result(
                "a[x::y,\n%0A]",
                100, made -> {
                    made.verdict = Verdict.REGRESSED;
                    made.reached = Optional.of(List.of(new Difference(
                            Difference.Kind.METHOD, "shop.Page.copy", Optional.of("Page.java"), Optional.of(3))));
                });
        Annotations annotations = new Annotations(repository.top(), Optional.of(new Change(repository, "HEAD")));

        assertThat(annotations.of(slower).orElseThrow())
                .startsWith(
                        "::error file=a%2Cb/src/main/java/shop/Page.java,line=5,title=ScanTest.a[x%3A%3Ay%2C\\n%250A]::")
                .hasLineCount(1);
        assertThat(annotations.of(MadeUp.result("a", 100))).isEmpty();
    }

    private static Repository repository(SampleClone clone) {
        return Repository.around(clone.top(), Duration.ofMinutes(1));
    }

    /** Also asserts that {@code report} ends in the same way. */
    private Exit exit(int buildStatus, Consumer<Reports> build) {
        Path output = MadeUp.folder(folder.resolve(UUID.randomUUID().toString()), "", "", build);
        if (buildStatus != 0) {
            MadeUp.folder(output, "", "", it -> it.addError(new ScenarioName(Merged.BUILD, "", "", ""), "exit code 1"));
        }
        Ending ending = Ending.of(new Merged(ResultFolder.under(List.of(output))));
        assertThat(Ran.cli("report", output, "--output", folder.resolve("merged"))
                        .exiting(ending.exit().code))
                .endsWith(ending.sentence() + System.lineSeparator());
        return ending.exit();
    }
}
