package io.perfscenario.internal.flow;

import io.perfscenario.internal.evidence.Observation;

/** Carries out the steps of one experiment. It decides nothing. */
interface Forks extends AutoCloseable {
    /** Whatever goes wrong is thrown. */
    Observation run(Step step);

    /** Ends what set-up has started. */
    @Override
    void close();
}
