package io.perfscenario.internal.fork.reach;

import org.jspecify.annotations.Nullable;

/** What rewritten code calls, the JDK's included. It is on the boot class path of a watched fork. */
public final class Events {
    private static volatile @Nullable Listener listener;

    private static boolean ranMainCode;

    private Events() {}

    /** Takes events from any thread. */
    public interface Listener {
        void on(int event, @Nullable Object subject);
    }

    public static void listen(Listener only) {
        listener = only;
    }

    /** Every method of the project's main code starts with this, so it costs one read after the first. */
    public static void inMainCode(int event) {
        if (!ranMainCode) {
            ranMainCode = true;
            fire(event, "");
        }
    }

    public static void forgetMainCode() {
        ranMainCode = false;
    }

    public static void fire(int event, @Nullable Object subject) {
        Listener current = listener;
        if (current != null) {
            current.on(event, subject);
        }
    }
}
