package io.perfscenario.cli.bisect;

import io.perfscenario.internal.stats.Interval;
import java.util.List;
import java.util.Optional;

/**
 * What a search found.
 *
 * @param whole the bad commit divided by the good
 * @param ofParent the culprit divided by its parent, if the two could run side by side
 * @param range the suspects, as git takes them
 * @param suspects oldest first
 * @param skipped the commits that could not be measured
 */
public record Finding(
        Outcome outcome,
        String scenario,
        Interval whole,
        Optional<Commit> culprit,
        Optional<Interval> ofParent,
        String range,
        List<Commit> suspects,
        List<Commit> skipped,
        List<String> notes) {

    public enum Outcome {
        CULPRIT,
        /** There is a loss, but no one commit is shown to be its cause. */
        RANGE,
        NO_LOSS,
        /** Noise hides whether there is a loss at all. */
        UNSURE
    }
}
