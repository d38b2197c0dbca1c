package io.perfscenario;

/** A class that tests compile other builds of. */
final class Swappable {
    private Swappable() {}

    static int cost() {
        return 10;
    }
}
