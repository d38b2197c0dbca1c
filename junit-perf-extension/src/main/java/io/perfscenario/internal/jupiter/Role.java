package io.perfscenario.internal.jupiter;

import java.lang.reflect.Method;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** What this JVM does for one invocation of a scenario: launch its forks, set up for them, or be one of them. */
sealed interface Role permits LaunchingRole, SetUpRole, ForkRole {

    /** Before {@code @BeforeEach}. */
    default void begin() throws Exception {}

    /** Whether the method is called in this JVM, and so needs its {@code @BeforeEach} and {@code @AfterEach}. */
    boolean callsHere();

    /** In place of the method. */
    void run(ReflectiveInvocationContext<Method> invocation, ScenarioBinder binder) throws Throwable;

    /** After {@code @AfterEach}, whatever has happened. */
    default void end() throws Throwable {}
}
