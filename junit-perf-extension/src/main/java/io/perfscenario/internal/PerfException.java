package io.perfscenario.internal;

/** A problem that is neither the user's code failing nor a verdict. Its message says what to do about it. */
public final class PerfException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private String kind = "a problem with its set-up or settings";

    public PerfException(String message) {
        super(message);
    }

    public PerfException(String message, Throwable cause) {
        super(message, cause);
    }

    /** What reports say in place of the message, which may hold anything. It follows the words "It ended with". */
    public String kind() {
        return kind;
    }

    public PerfException as(String what) {
        kind = what;
        return this;
    }
}
