package io.perfscenario.internal.run;

/** How a test ends. */
public enum Outcome {
    SUCCESS,
    ABORTED,
    FAILURE
}
