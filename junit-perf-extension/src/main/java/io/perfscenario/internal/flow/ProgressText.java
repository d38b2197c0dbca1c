package io.perfscenario.internal.flow;

import io.perfscenario.internal.os.MachineLock;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.stats.ForkValues;
import io.perfscenario.internal.stats.Samples;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The lines that are printed while a scenario runs. */
public final class ProgressText {
    private ProgressText() {}

    public static String waiting(ScenarioName name, MachineLock.Wait wait) {
        return name.title() + " waits for the machine, " + wait.time().toSeconds() + " s so far"
                + wait.holder().map(holder -> ". It is held by " + holder).orElse("");
    }

    public static String waitingForSetUp(ScenarioName name) {
        return name.title() + " waits for a scenario with @BeforeScenario in another JVM of this build";
    }

    public static String calibrating(ScenarioName name) {
        return name.title() + ": calibrating in an extra fork";
    }

    public static String resuming(ScenarioName name, int forks) {
        return name.title() + " goes on from the " + Figures.count(forks, "fork")
                + " of the last run, which was inconclusive";
    }

    /** The throughput of the latest fork of each side. */
    public static String round(ScenarioName name, Samples evidence) {
        return latest(name.title() + " fork ", evidence, Metric.THROUGHPUT, evidence.paired());
    }

    public static String counted(ScenarioName name, Samples counts) {
        return latest(
                name.title() + " count ",
                counts,
                Metric.WORK,
                !counts.variants().get(0).reference().isEmpty());
    }

    public static String countingFailed(Throwable cause) {
        return "Counting failed: " + cause.toString().lines().findFirst().orElse("");
    }

    private static String latest(String start, Samples evidence, Metric metric, boolean withReference) {
        Function<List<ForkValues>, String> latest = forks -> Figures.value(
                metric,
                forks.get(forks.size() - 1).get(metric),
                evidence.workload().unit());
        return evidence.variants().stream()
                .map(variant -> (variant.name().isEmpty() ? "" : variant.name() + " ")
                        + latest.apply(variant.now())
                        + (withReference ? " against " + latest.apply(variant.reference()) : ""))
                .collect(Collectors.joining(", ", start + evidence.forks() + ": ", ""));
    }

    public static String failedOn(ScenarioName name, String side, Throwable thrown) {
        return name.title() + " failed on " + side + ": "
                + thrown.toString().lines().findFirst().orElse("");
    }

    public static String profiling(ScenarioName name, String side) {
        return name.title() + ": profiling " + side + " in an extra fork";
    }

    public static String profilingFailed(Throwable cause) {
        return "Profiling failed: " + cause.toString().lines().findFirst().orElse("");
    }
}
