package io.perfscenario.internal.flow;

import io.perfscenario.Verdict;
import io.perfscenario.internal.Digest;
import io.perfscenario.internal.build.git.Commits;
import io.perfscenario.internal.compare.Scenario;
import io.perfscenario.internal.measure.JvmArguments;
import io.perfscenario.internal.measure.Side;
import io.perfscenario.internal.measure.TimedFork;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.RunSizes;
import io.perfscenario.internal.result.Decision;
import io.perfscenario.internal.result.Json;
import io.perfscenario.internal.result.OutputFolder;
import io.perfscenario.internal.result.UndecidedForks;
import io.perfscenario.internal.stats.Judge;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps the forks of an inconclusive trial, so that a run that asks for more goes on from them. */
record EarlierForks(Trial trial) {
    /** For what no digest shows, such as a server or an untracked file. */
    private static final Duration KEPT_FOR = Duration.ofHours(1);

    /** The properties that differ between two builds of the same code, or that choose tests and how long to measure. */
    private static final Pattern OF_THE_BUILD = Pattern.compile(
            "test|(?:perf|junit|surefire|maven|mvnd|org\\.gradle|idea|sun|env)\\..*|java\\.class\\.path");

    /** Adds them to the first round, if they measured the same and more are asked for now. */
    void resume() {
        Path file = file();
        Json.tryRead(file, UndecidedForks.class)
                .filter(earlier -> asksForMore(earlier)
                        && earlier.ended().plus(KEPT_FOR).isAfter(Instant.now())
                        && earlier.inputs().equals(inputs()))
                .ifPresent(earlier -> {
                    trial.timing().addRounds(earlier.sides(), Duration.ofMillis(earlier.spentMillis()));
                    trial.scenario()
                            .module()
                            .print(ProgressText.resuming(
                                    trial.scenario().name(),
                                    earlier.sides().get(0).size()));
                });
        Folders.delete(file);
    }

    private boolean asksForMore(UndecidedForks earlier) {
        Plan plan = trial.scenario().plan();
        int taken = earlier.sides().get(0).size();
        return !trial.records()
                && plan.counts()
                        .forks()
                        .map(forks -> forks > taken)
                        .orElse(plan.budget().toMillis() > earlier.budgetMillis() && taken < Judge.MAX_FORKS);
    }

    void keepIfUndecided(Decision decision) {
        if (decision.verdict() == Verdict.INCONCLUSIVE
                && trial.isTimed()
                && !trial.records()
                && !trial.scenario().plan().counts().inTestJvm()) {
            Json.write(
                    file(),
                    new UndecidedForks(
                            inputs(),
                            Instant.now(),
                            trial.scenario().plan().budget().toMillis(),
                            trial.timing().budget().spent().toMillis(),
                            trial.sides()
                                    .map(side -> side.forks().stream()
                                            .map(TimedFork::sample)
                                            .toList())
                                    .toList()));
        }
    }

    private Path file() {
        return OutputFolder.undecidedFile(
                trial.scenario().settings().output(), trial.scenario().name().key());
    }

    private String inputs() {
        Scenario scenario = trial.scenario();
        RunSizes counts = scenario.plan().counts();
        Map<String, String> properties =
                new TreeMap<>(scenario.code().assignment().properties());
        properties.keySet().removeIf(OF_THE_BUILD.asMatchPredicate());
        return Digest.of(List.of(
                        scenario.machine(),
                        scenario.plan().workload(),
                        List.of(counts.warmups(), counts.repeats(), counts.iterations()),
                        scenario.testCode().fingerprint(),
                        properties,
                        JvmArguments.ofThisJvm().tuning(),
                        Commits.workTreeState(scenario.project().module()),
                        trial.comparison().description(),
                        trial.comparison().baseline().map(Json::text),
                        trial.forks().runsWithoutPauses(),
                        trial.sides()
                                .map(TrialSide::side)
                                .map(EarlierForks::inputs)
                                .toList())
                .toString());
    }

    private static List<Object> inputs(Side side) {
        return List.of(
                side.build().javaHome(),
                side.jvmArgs(),
                new TreeMap<>(side.properties()),
                side.build().classPath().stream()
                        .flatMap(entry -> Files.isRegularFile(entry) ? Stream.of(entry) : Folders.files(entry).stream())
                        .map(file -> file.getFileName() + Digest.of(file))
                        .toList());
    }
}
