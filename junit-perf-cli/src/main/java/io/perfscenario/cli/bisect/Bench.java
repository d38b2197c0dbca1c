package io.perfscenario.cli.bisect;

import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.stats.ForkValues;
import java.util.List;

/** Runs the scenario on two commits side by side. */
public interface Bench {
    /** Measures a few pairs of forks. Each {@code number} of the same two commits gives new samples. */
    Round measure(Commit older, Commit newer, int number);

    /** True if the scenario is shown to meet nothing that differs between the commits. Nothing is measured. */
    boolean isUnchanged(Commit older, Commit newer);

    /** What came of one run of the build. */
    sealed interface Round {}

    /** The forks of each invocation and variant of the scenario. */
    record Measured(List<Pairs> cases) implements Round {}

    /** Nothing usable. The reason is a phrase, and the log the end of the build's output. */
    record Failed(String reason, String log) implements Round {}

    /** Forks with the same index took turns. */
    record Pairs(String name, Workload workload, List<ForkValues> older, List<ForkValues> newer) {}
}
