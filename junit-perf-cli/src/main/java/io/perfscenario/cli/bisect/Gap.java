package io.perfscenario.cli.bisect;

import io.perfscenario.internal.model.Measure;
import io.perfscenario.internal.stats.Estimate;

/**
 * How much worse a newer commit is than an older. Losses are logarithms, so they add up along a line of commits.
 *
 * @param estimate of newer divided by older
 */
record Gap(Measure measure, Estimate estimate, int forks) {
    double loss() {
        return lossAt(estimate.value());
    }

    /** The loss that the truth is under with this chance at most. */
    double atLeast(double risk) {
        return Math.min(lossAt(estimate.low(risk)), lossAt(estimate.high(risk)));
    }

    /** The loss that the truth is over with this chance at most. */
    double atMost(double risk) {
        return Math.max(lossAt(estimate.low(risk)), lossAt(estimate.high(risk)));
    }

    private double lossAt(double ratio) {
        return measure.equals(Measure.THROUGHPUT) ? -Math.log(ratio) : Math.log(ratio);
    }
}
