package io.perfscenario.internal.fork.count.runtime;

import java.util.HashMap;
import java.util.Map;

/** A method at one place in the call tree, with its own work summed over all threads. */
public final class Totals {
    public static final int ROOT = -1;

    /** Class loading, linking and static initializers, wherever they were set off. */
    public static final int LOADING = -2;

    /** What the scenario's other threads do in the JDK before they reach any other code. */
    public static final int OTHER_THREADS = -3;

    public final int method;

    /** One bit for each pattern that its calls count towards. */
    public final int matched;

    /** By the ordinal of the kind. */
    public final long[] counts = new long[Recorder.KINDS];

    public final Map<Long, Totals> children = new HashMap<>();
    public long calls;

    public Totals() {
        this(ROOT, 0);
    }

    private Totals(int method, int matched) {
        this.method = method;
        this.matched = matched;
    }

    void add(Totals other) {
        calls += other.calls;
        for (int kind = 0; kind < counts.length; kind++) {
            counts[kind] += other.counts[kind];
        }
        for (Totals callee : other.children.values()) {
            child(callee.method, callee.matched).add(callee);
        }
    }

    /** Takes no lambda, since linking one while a thread is being registered could wait for that thread. */
    Totals child(int callee, int patterns) {
        Long key = (long) patterns << Integer.SIZE | Integer.toUnsignedLong(callee);
        Totals child = children.get(key);
        if (child == null) {
            child = new Totals(callee, patterns);
            children.put(key, child);
        }
        return child;
    }
}
