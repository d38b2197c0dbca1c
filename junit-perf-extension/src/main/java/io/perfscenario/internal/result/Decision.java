package io.perfscenario.internal.result;

import io.perfscenario.Verdict;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.Precision;
import io.perfscenario.internal.stats.Stop;
import java.util.List;
import java.util.Optional;

/**
 * A verdict, and what it rests on.
 *
 * @param checks worst first
 * @param stop empty if nothing was measured
 * @param accepted the losses that {@code perf.mode=accept} lets through, worst first
 * @param recording present if the forks were to become a baseline that some limit needs
 */
public record Decision(
        Verdict verdict,
        List<Check> checks,
        Optional<NoReference> noReference,
        Optional<Stop> stop,
        List<Acceptance.Accepted> accepted,
        Optional<Recording> recording) {

    /**
     * How precise a recording is.
     *
     * @param better that of the earlier baseline, if it stays because this recording is too loose
     */
    public record Recording(Precision precision, Optional<Precision> better) {}

    public static Decision unmeasured(Verdict verdict) {
        return new Decision(verdict, List.of(), Optional.empty(), Optional.empty(), List.of(), Optional.empty());
    }

    public Decision with(Recording made) {
        return new Decision(
                made.better().isPresent() ? Verdict.INCONCLUSIVE : verdict,
                checks,
                noReference,
                stop,
                accepted,
                Optional.of(made));
    }

    public boolean keepsEarlierBaseline() {
        return recording.flatMap(Recording::better).isPresent();
    }
}
