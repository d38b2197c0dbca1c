package io.perfscenario.internal.fork.count.runtime;

import java.util.Arrays;

/** One thread's nodes. Only that thread writes to them, so counts are exact without locks. */
public final class CallTree {
    /** Beyond this, a method's work goes to its caller. */
    private static final int MAX_NODES = 200_000;

    /** What counts on a thread, outside the scenario's own calls. */
    enum Counts {
        NOTHING,
        /** Only code from outside the JDK, and what that calls. */
        USERS_CODE,
        EVERYTHING;

        /** What the JVM's own threads do depends on the collector and the scheduler, and not on the scenario. */
        static Counts of(Thread thread) {
            // A thread that native code attaches comes here from its own constructor, when it has no name yet.
            String name = thread.getName();
            if (name == null) {
                return USERS_CODE;
            }
            String type = thread.getClass().getName();
            if (name.equals("Finalizer")
                    || name.equals("Reference Handler")
                    || (type.equals("jdk.internal.misc.InnocuousThread") && name.contains("Cleaner"))) {
                return NOTHING;
            }
            return type.startsWith("jdk.internal.misc.") || name.startsWith("perf-") ? USERS_CODE : EVERYTHING;
        }
    }

    final Thread thread;
    private Node[] nodes = new Node[16];
    private int size;

    /** An index, since storing a reference at each call and return would cost a barrier of the collector's. */
    int current;

    final Node paused = new Node(this, Node.Role.FLAT, Totals.ROOT);
    final Node loading = new Node(this, Node.Role.FLAT, Totals.LOADING);
    final Node call = new Node(this, Node.Role.HARNESS, Totals.ROOT);
    private final Node background = new Node(this, Node.Role.JDK, Totals.OTHER_THREADS);

    CallTree(Thread thread, Counts counts) {
        this.thread = thread;
        (counts == Counts.NOTHING ? paused : counts == Counts.USERS_CODE ? call : background).resume();
    }

    Node current() {
        return nodes[current];
    }

    int add(Node node) {
        if (size == nodes.length) {
            nodes = Arrays.copyOf(nodes, 2 * size);
        }
        nodes[size] = node;
        return size++;
    }

    /** Makes room for another scenario. The thread must be outside its calls. */
    void forgetCalls() {
        call.forgetCallees();
        int kept = background.index() + 1;
        Arrays.fill(nodes, kept, size, paused);
        size = kept;
    }

    boolean isFull() {
        return size >= MAX_NODES;
    }

    void drainInto(Totals root) {
        call.drainChildrenInto(root);
        loading.drainInto(root);
        background.drainInto(root);
    }
}
