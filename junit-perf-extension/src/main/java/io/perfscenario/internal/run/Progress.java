package io.perfscenario.internal.run;

import io.perfscenario.internal.model.ForkValues;
import io.perfscenario.internal.model.Measure;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.stats.Evidence;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The line that is printed after each fork. */
final class Progress {
    private Progress() {}

    static String line(Scenario scenario, Trial trial) {
        int last = trial.forks() - 1;
        Function<ForkValues, String> speed = fork -> Figures.value(
                Measure.THROUGHPUT,
                fork.get(Measure.THROUGHPUT),
                scenario.plan().workload().unit());
        Evidence evidence = trial.evidence();
        return evidence.arms().stream()
                .map(arm -> (arm.variant().isEmpty() ? "" : arm.variant() + " ")
                        + speed.apply(arm.now().get(last))
                        + (evidence.paired()
                                ? " against " + speed.apply(arm.reference().get(last))
                                : ""))
                .collect(Collectors.joining(", ", scenario.name().title() + " fork " + trial.forks() + ": ", ""));
    }
}
