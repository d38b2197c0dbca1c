package io.perfscenario.derby;

/** Checks that are cheap enough for a timed call: they allocate nothing unless they fail. */
final class Results {
    private Results() {}

    static void expect(String what, long actual, long expected) {
        if (actual != expected) {
            throw new AssertionError("Wrong " + what + ": expected " + expected + " but was " + actual);
        }
    }
}
