package io.perfscenario;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method that runs before each scenario of its class, in the test's JVM only. System properties that it
 * sets reach the forks.
 *
 * <pre>{@code
 * @BeforeScenario
 * static void startServer() {
 *     server = Server.start();
 *     System.setProperty("server.url", server.url());
 * }
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
public @interface BeforeScenario {}
