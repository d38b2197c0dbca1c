package io.perfscenario.internal.stats;

/** An occasion on which the evidence is judged. */
public enum Look {
    /** More forks can follow, so only clear evidence decides. */
    INTERIM,
    /** The budget, or the plan of looks, has run out. */
    LAST,
    /** The user fixed the number of forks, and so takes a verdict from however few. */
    ONLY
}
