package io.perfscenario.internal.fork.agent;

import org.jspecify.annotations.Nullable;

/**
 * Changes classes as a fork loads them, from any thread. An implementation has a public constructor that takes the
 * agent's folder as a {@code Path}. Class names are internal ones, such as {@code java/lang/String}, and a null
 * loader is the boot loader. The JVM itself offers no hidden classes, such as those of lambdas.
 */
public interface Rewriter {

    /** Whether to rewrite a class. Each one that is loaded already costs a retransformation. */
    boolean wants(@Nullable ClassLoader loader, String name);

    /** The new class file, or null to leave it. It must keep the class's fields, methods and their modifiers. */
    byte @Nullable [] rewrite(@Nullable ClassLoader loader, String name, byte[] classFile);

    /** A wanted class runs as it was, because rewriting it threw. */
    void failed(String name, Throwable cause);

    /** The classes that were loaded before the agent have been rewritten, and the fork's main method is next. */
    default void started() {}

    /** The fork is about to set up another scenario. */
    default void nextScenario() {}
}
