package io.perfscenario;

/** What a scenario's measurements say. */
public enum Verdict {
    /** The evidence says that every limit holds. */
    PASSED,
    /** A limit is broken, and noise does not explain it. */
    REGRESSED,
    /** Measuring ended before the evidence was clear. */
    INCONCLUSIVE,
    /** A baseline was written and nothing was compared. */
    RECORDED,
    /** There was no usable baseline or other side. */
    NOT_COMPARED
}
