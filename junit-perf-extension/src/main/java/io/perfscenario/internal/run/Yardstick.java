package io.perfscenario.internal.run;

import io.perfscenario.internal.model.Against;
import io.perfscenario.internal.model.Baseline;
import io.perfscenario.internal.model.Reference;
import java.util.Optional;

/** What a scenario's relative limits are set against. */
sealed interface Yardstick {

    record Stored(Baseline baseline) implements Yardstick {}

    /**
     * Another build, to run beside this one.
     *
     * @param ownCopy whether the base runs its own copy of the scenario, because today's does not link against it
     */
    record Live(Against against, Reference reference, boolean ownCopy) implements Yardstick {}

    /**
     * Nothing: what is measured becomes the baseline.
     *
     * @param whyFirst why there was none, if this is a first check and not {@code perf.mode=record}
     */
    record Recording(Optional<String> whyFirst) implements Yardstick {}

    /**
     * Nothing, though something was needed.
     *
     * @param why ends a sentence
     * @param mendedByRecording whether recording a baseline is the remedy
     */
    record Lacking(String why, Outcome outcome, boolean mendedByRecording) implements Yardstick {}

    /** Nothing, and no limit needs anything. */
    record Unneeded() implements Yardstick {}
}
