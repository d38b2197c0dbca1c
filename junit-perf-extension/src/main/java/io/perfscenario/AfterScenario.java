package io.perfscenario;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method that runs after each scenario of its class, in the test's JVM only.
 *
 * <p>Without a {@link PerfResult} parameter it always runs, so clean up there. With one, it runs only when something
 * was measured, and if it fails no baseline is recorded.
 *
 * <pre>{@code
 * @AfterScenario
 * static void allocationIsFlat(PerfResult result) {
 *     assertThat(result).metric(ALLOCATION).isAtMostPercentOfReference(105);
 * }
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
public @interface AfterScenario {}
