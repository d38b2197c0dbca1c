package io.perfscenario.internal.flow;

/** How a test ends. */
public enum Outcome {
    SUCCESS,
    ABORTED,
    FAILURE
}
