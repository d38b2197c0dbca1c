package io.perfscenario;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a method that runs after every run, even one that threw, and is not measured. What it adds to a
 * {@link Counters} parameter counts towards that run.
 *
 * <pre>{@code
 * @AfterRun
 * void countMisses(Counters counters) {
 *     counters.add("misses", cache.takeMissCount());
 * }
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
public @interface AfterRun {}
