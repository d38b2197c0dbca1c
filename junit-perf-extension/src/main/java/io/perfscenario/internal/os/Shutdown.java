package io.perfscenario.internal.os;

/** What is to be done if the JVM is told to stop, as by Ctrl-C, until this is closed. */
public record Shutdown(Thread hook) implements AutoCloseable {
    /** Does nothing in a JVM that is stopping already. */
    public static Shutdown on(Runnable action) {
        Thread hook = new Thread(action);
        try {
            Runtime.getRuntime().addShutdownHook(hook);
        } catch (IllegalStateException stopping) {
            // It is too late for the hook.
        }
        return new Shutdown(hook);
    }

    public static boolean hasBegun() {
        return !remove(new Thread(() -> {}));
    }

    private static boolean remove(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
            return true;
        } catch (IllegalStateException stopping) {
            return false;
        }
    }

    @Override
    public void close() {
        remove(hook);
    }
}
