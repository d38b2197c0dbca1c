package io.perfscenario;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a method that runs before every call, on the calling thread, and is not measured. It is for work that uses up
 * its input, and may take {@link Sink}, {@link Counters} and {@link PerThread} parameters.
 *
 * <pre>{@code
 * @BeforeIteration
 * void unsort() {
 *     numbers = shuffled.clone();
 * }
 * }</pre>
 *
 * <p>The clocks are then read around every call, so keep it for calls of several microseconds or more.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
public @interface BeforeIteration {}
