package io.perfscenario;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a factory method for state that each calling thread has to itself. A parameter of the factory's return type
 * receives it. It is made on its thread after {@code @BeforeEach}, and closed there if it is {@link AutoCloseable}.
 *
 * <pre>{@code
 * @PerThread
 * Connection connect() throws SQLException {
 *     return DriverManager.getConnection(url);
 * }
 *
 * @PerfScenario(threads = 4)
 * void select(Connection connection, Sink sink) { ... }
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
public @interface PerThread {}
