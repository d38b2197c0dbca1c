package io.perfscenario.internal.fork.count.runtime;

import org.jspecify.annotations.Nullable;

/**
 * A method at one place in a thread's call tree. Each rewritten method keeps its caller's node and its own in two local
 * variables, and adds its work to its own. The JDK's methods share the node of the first one that was called, and a
 * recursive call goes back to the node that the method has already.
 */
public final class Node {
    private static final int MAX_DEPTH = 400;
    private static final int PATTERNS = Recorder.Classifier.RESUMES - 1;

    enum Role {
        METHOD,
        JDK,
        /** Calls the scenario. Its own work, with the JDK's on the way to the scenario, is dropped. */
        HARNESS,
        /** Takes the work of all that it calls. */
        FLAT
    }

    /** Where a call of a method from this node leads. */
    private static final class Link {
        final int method;
        final @Nullable Class<?> receiver;
        final Node target;
        final boolean isChild;

        @Nullable
        Link next;

        Link(int method, @Nullable Class<?> receiver, Node target, boolean isChild) {
            this.method = method;
            this.receiver = receiver;
            this.target = target;
            this.isChild = isChild;
        }
    }

    private final CallTree tree;
    private final int index;
    private final int method;
    private final boolean isFlat;
    private final boolean takesJdk;
    private final long[] counts = new long[Recorder.KINDS];
    private final long[] drained = new long[Recorder.KINDS];
    private long bytecodes;
    private long calls;
    private long drainedCalls;
    private @Nullable Link[] links = new Link[2];
    private int linkCount;
    private @Nullable Node parent;
    private int depth;

    /** The patterns that a call of it counts towards, and those that it or any of its callers does. */
    private int matched;

    private int inside;

    Node(CallTree tree, Role role, int method) {
        this.tree = tree;
        this.method = method;
        isFlat = role == Role.FLAT;
        takesJdk = role != Role.METHOD;
        index = tree.add(this);
    }

    int index() {
        return index;
    }

    void forgetCallees() {
        links = new Link[2];
        linkCount = 0;
    }

    public Node enter(int callee) {
        return isFlat ? this : follow(callee, null);
    }

    public Node enterJdk(int callee) {
        return takesJdk ? this : follow(callee, null);
    }

    /** For a method, or a call site, whose name matches a pattern. */
    public Node enterNamed(@Nullable Object receiver, int callee) {
        return isFlat ? this : follow(callee, receiver == null ? null : receiver.getClass());
    }

    public Node enterLoading() {
        return this == tree.paused ? this : tree.loading.resumed();
    }

    public Node enterPaused() {
        return tree.paused.resumed();
    }

    /** The thread is back in this method. */
    public void resume() {
        tree.current = index;
    }

    private Node resumed() {
        resume();
        return this;
    }

    public void ran(int instructions) {
        bytecodes += instructions;
    }

    public void count(int amount, int kind) {
        if (amount > 0) {
            counts[kind] += amount;
        }
    }

    public void allocated(Object object) {
        if (this != tree.paused) {
            counts[Recorder.ALLOCATED_BYTES] += Recorder.sizeOf(object);
        }
    }

    /** For a new array of arrays. */
    public void allocatedDeep(@Nullable Object array) {
        if (array != null) {
            allocated(array);
        }
        if (array instanceof Object[] elements) {
            for (Object element : elements) {
                allocatedDeep(element);
            }
        }
    }

    private Node follow(int callee, @Nullable Class<?> receiver) {
        Link link = links[callee & (links.length - 1)];
        while (link != null && (link.method != callee || link.receiver != receiver)) {
            link = link.next;
        }
        if (link == null) {
            link = link(callee, receiver);
        }
        Node target = link.target;
        if (link.isChild) {
            target.calls++;
        }
        tree.current = target.index;
        return target;
    }

    private Link link(int callee, @Nullable Class<?> receiver) {
        tree.paused.resume();
        try {
            int bits = Recorder.classify(callee, receiver);
            Node shared = (bits & PATTERNS & ~inside) == 0 ? shared(callee, bits) : null;
            Link link = new Link(callee, receiver, shared == null ? child(callee, bits) : shared, shared == null);
            if (++linkCount > links.length) {
                grow();
            }
            insert(links, link);
            return link;
        } finally {
            resume();
        }
    }

    /** The node that takes the callee's work, if it is to have none of its own. */
    private @Nullable Node shared(int callee, int bits) {
        boolean isJdk = (bits & Recorder.Classifier.JDK) != 0;
        for (Node above = this; !isJdk && above != null && above.inside == inside; above = above.parent) {
            if (above.method == callee) {
                return above;
            }
        }
        boolean isSite = (bits & Recorder.Classifier.SITE) != 0;
        // The harness's own work is dropped, so it must never take the scenario's.
        boolean lacksRoom = depth >= MAX_DEPTH || (tree.isFull() && this != tree.call);
        return isSite || (isJdk && takesJdk) || lacksRoom ? this : null;
    }

    private Node child(int callee, int bits) {
        Node child = new Node(tree, (bits & Recorder.Classifier.JDK) == 0 ? Role.METHOD : Role.JDK, callee);
        child.parent = this;
        child.depth = depth + 1;
        child.matched = (bits & Recorder.Classifier.RESUMES) == 0 ? bits & PATTERNS & ~inside : 0;
        child.inside = inside | (bits & PATTERNS);
        return child;
    }

    /** Copies the links, so that a thread that is draining still finds them all in the old table. */
    private void grow() {
        @Nullable Link[] more = new Link[4 * links.length];
        for (Link first : links) {
            for (Link link = first; link != null; link = link.next) {
                insert(more, new Link(link.method, link.receiver, link.target, link.isChild));
            }
        }
        links = more;
    }

    private static void insert(@Nullable Link[] table, Link link) {
        int slot = link.method & (table.length - 1);
        link.next = table[slot];
        table[slot] = link;
    }

    /** Adds what is new since the last time. Setting the counts back would race with their thread. */
    void drainInto(Totals caller) {
        Totals totals = caller.child(method, matched);
        long callsNow = calls;
        totals.calls += callsNow - drainedCalls;
        drainedCalls = callsNow;
        for (int kind = 0; kind < counts.length; kind++) {
            long now = kind == Recorder.BYTECODES ? bytecodes : counts[kind];
            totals.counts[kind] += now - drained[kind];
            drained[kind] = now;
        }
        drainChildrenInto(totals);
    }

    void drainChildrenInto(Totals totals) {
        for (Link first : links) {
            for (Link link = first; link != null; link = link.next) {
                if (link.isChild) {
                    link.target.drainInto(totals);
                }
            }
        }
    }
}
