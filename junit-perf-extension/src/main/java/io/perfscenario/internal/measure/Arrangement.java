package io.perfscenario.internal.measure;

/** How the forks of a timed round share the machine. Each gives up more than the one before. */
public enum Arrangement {
    TURNS,
    /** For a side that works in the background, on a system that cannot suspend it between its turns. */
    ONE_AT_A_TIME,
    /** One at a time, and with no turns for the probe either: for code that is faster after a pause. */
    WITHOUT_PAUSES
}
