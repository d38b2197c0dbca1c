package io.perfscenario.internal.fork.count.runtime;

import io.perfscenario.internal.plan.WorkKind;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.IllegalClassFormatException;
import java.lang.instrument.Instrumentation;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps a call tree for each thread. A {@code ThreadLocal} cannot, because its own code is counted. */
@SuppressWarnings("EnumOrdinal") // Kinds index arrays.
public final class Recorder {
    static final int KINDS = WorkKind.values().length;
    static final int BYTECODES = WorkKind.BYTECODES.ordinal();
    static final int ALLOCATED_BYTES = WorkKind.ALLOCATED_BYTES.ordinal();

    private static final Object LOCK = new Object();
    private static final int MIN_SLOTS = 64;
    private static final int HIDDEN_CLASS = 2;

    /** Nearly all calls come from the thread that starts the fork. */
    private static final CallTree MAIN = new CallTree(Thread.currentThread(), CallTree.Counts.NOTHING);

    /** Takes the work that it costs to give a thread its own tree. */
    private static final CallTree NOWHERE = new CallTree(Thread.currentThread(), CallTree.Counts.NOTHING);

    private static volatile @Nullable CallTree[] trees = new CallTree[MIN_SLOTS];
    private static int used;
    private static @Nullable Thread registering;
    private static Totals ofEndedThreads = new Totals();
    private static @Nullable Instrumentation jvm;
    private static @Nullable Classifier classifier;
    private static @Nullable ClassFileTransformer agent;
    private static @Nullable SqlListener sqlListener;

    /** Says what a method is, when a tree first meets it at some place. */
    public interface Classifier {
        /** The JDK's, or a call site. It needs no node of its own below another such, unless it matches a pattern. */
        int JDK = 1 << 30;

        int SITE = 1 << 29;

        /** A site that goes on with an earlier call, and makes none. */
        int RESUMES = 1 << 28;

        /** One bit for each pattern that it matches, from the lowest, and those above. */
        int classify(int method, @Nullable Class<?> receiver);
    }

    /**
     * Hears of SQL that a connection is to prepare or a statement is to send, and of each new statement as its own SQL.
     */
    public interface SqlListener {
        void on(Object receiver, @Nullable Object sql, boolean isCounted);
    }

    private Recorder() {}

    /** Must come first, on the main thread, before any class is rewritten. */
    public static void prepare(Classifier methods) {
        classifier = methods;
        drainInto(new Totals());
    }

    /** Objects have no size until this is called. */
    public static void measureObjectsWith(Instrumentation instrumentation) {
        // The first call links a native method, which itself makes objects.
        instrumentation.getObjectSize(LOCK);
        jvm = instrumentation;
    }

    public static void offerHiddenClassesTo(ClassFileTransformer transformer) {
        agent = transformer;
    }

    /** Returns the class file to define. The JDK's own hidden classes only link calls, and get no counters. */
    public static byte[] defining(@Nullable ClassLoader loader, String name, byte[] classFile, int flags)
            throws IllegalClassFormatException {
        ClassFileTransformer transformer = agent;
        if (transformer == null || loader == null || (flags & HIDDEN_CLASS) == 0) {
            return classFile;
        }
        Node caller = current();
        caller.enterPaused();
        try {
            byte[] rewritten = transformer.transform(loader, name.replace('.', '/'), null, null, classFile);
            return rewritten == null ? classFile : rewritten;
        } finally {
            caller.resume();
        }
    }

    /** The classes that counters call, for a loader that would not find them. */
    public static @Nullable Class<?> classNamed(String name) {
        Node caller = current();
        caller.enterPaused();
        Class<?> found = Recorder.class.getName().equals(name)
                ? Recorder.class
                : Node.class.getName().equals(name) ? Node.class : null;
        caller.resume();
        return found;
    }

    public static void tellSqlTo(SqlListener listener) {
        sqlListener = listener;
    }

    public static void sql(@Nullable Object receiver, @Nullable Object sql) {
        SqlListener listener = sqlListener;
        Node caller = current();
        try {
            boolean isCounted = caller.enterPaused() != caller;
            if (listener != null && receiver != null) {
                listener.on(receiver, sql, isCounted);
            }
        } finally {
            caller.resume();
        }
    }

    static int classify(int method, @Nullable Class<?> receiver) {
        return Objects.requireNonNull(classifier).classify(method, receiver);
    }

    /** Rewritten methods start with this. */
    public static Node current() {
        return tree().current();
    }

    /** Every constructor ends up here, those of lambdas too. */
    public static void constructed(Object object) {
        current().allocated(object);
    }

    static long sizeOf(Object object) {
        Instrumentation sizes = jvm;
        return sizes == null ? 0 : sizes.getObjectSize(object);
    }

    /** Only for the main thread, before a scenario's first call. */
    public static void beginScenario() {
        MAIN.forgetCalls();
    }

    /** This thread is about to call the scenario. */
    public static void beginCall() {
        tree().call.resume();
    }

    /** What this thread does from now on is the harness's or a hook's. */
    public static void endCall() {
        tree().paused.resume();
    }

    /** Adds the work of all threads since the last time. Only for the main thread, between calls. */
    public static void drainInto(Totals all) {
        synchronized (LOCK) {
            all.add(ofEndedThreads);
            ofEndedThreads = new Totals();
            MAIN.drainInto(all);
            for (CallTree tree : trees) {
                if (tree != null) {
                    tree.drainInto(all);
                }
            }
        }
    }

    private static CallTree tree() {
        Thread thread = Thread.currentThread();
        return thread == MAIN.thread ? MAIN : lookUp(thread);
    }

    private static CallTree lookUp(Thread thread) {
        @Nullable CallTree[] table = trees;
        CallTree tree = table[slot(table, thread)];
        return tree != null && tree.thread == thread ? tree : register(thread);
    }

    private static int slot(@Nullable CallTree[] table, Thread thread) {
        int slot = System.identityHashCode(thread) & (table.length - 1);
        for (CallTree tree = table[slot]; tree != null && tree.thread != thread; tree = table[slot]) {
            slot = (slot + 1) & (table.length - 1);
        }
        return slot;
    }

    private static CallTree register(Thread thread) {
        if (registering == thread) {
            return NOWHERE;
        }
        synchronized (LOCK) {
            registering = thread;
            try {
                @Nullable CallTree[] table = 2 * ++used > trees.length ? withoutEndedThreads() : trees;
                CallTree tree = new CallTree(thread, CallTree.Counts.of(thread));
                table[slot(table, thread)] = tree;
                trees = table;
                return tree;
            } finally {
                registering = null;
            }
        }
    }

    /** A scenario may start a thread for each task. */
    private static @Nullable CallTree[] withoutEndedThreads() {
        CallTree[] alive = new CallTree[used];
        int count = 0;
        for (CallTree tree : trees) {
            if (tree != null && tree.thread.isAlive()) {
                alive[count++] = tree;
            } else if (tree != null) {
                tree.drainInto(ofEndedThreads);
            }
        }
        used = count + 1;
        @Nullable CallTree[] table = new CallTree[Math.max(MIN_SLOTS, 8 * Integer.highestOneBit(used))];
        for (int i = 0; i < count; i++) {
            table[slot(table, alive[i].thread)] = alive[i];
        }
        return table;
    }
}
