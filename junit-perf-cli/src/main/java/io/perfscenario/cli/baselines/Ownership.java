package io.perfscenario.cli.baselines;

/** Whether a scenario still has a use for a baseline. */
public enum Ownership {
    ORPHANED,
    /** The tests are not compiled, or the answer lies in a class from elsewhere. */
    UNKNOWN,
    OWNED
}
