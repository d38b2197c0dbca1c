package io.perfscenario.internal.measure;

/** Failures as a fork would give them. */
public final class MadeUpFailures {
    private MadeUpFailures() {}

    public static SideFailure of(Side side, Throwable thrown) {
        return new SideFailure(side, thrown, false);
    }
}
