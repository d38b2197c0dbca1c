package io.perfscenario.internal.stats;

/** How much better or worse than measured the code may really be because of the machine, in logarithms. */
record Doubt(double better, double worse) {

    Doubt times(double share) {
        return new Doubt(better * share, worse * share);
    }

    Doubt plus(Doubt other) {
        return new Doubt(better + other.better, worse + other.worse);
    }
}
