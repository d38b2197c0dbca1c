package io.perfscenario;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A limit on a metric, a counter or the calls of some methods in a {@link PerfScenario}, relative to the reference or absolute.
 *
 * <pre>{@code
 * @PerfScenario
 * @PerfLimit(metric = ALLOCATION, maxPercent = 105)
 * @PerfLimit(metric = LATENCY_P99, max = "2ms")
 * @PerfLimit(calls = "java.sql.Statement#execute*", max = "3")
 * void select(Sink sink) { ... }
 * }</pre>
 *
 * <p>On a class with {@code @JmhScenarios}, it applies to each benchmark. It can also stand on a JMH benchmark's method
 * or class.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
@Repeatable(PerfLimit.List.class)
public @interface PerfLimit {

    /** The metric to limit, unless a {@link #counter()} or {@link #calls()} are named. */
    Metric metric() default Metric.THROUGHPUT;

    /** The name of one of the scenario's {@link Counters} to limit. */
    String counter() default "";

    /**
     * The methods whose calls per operation to limit, on all threads, as {@code package.Type#method}. In the method's
     * name, {@code *} stands for any text. Subtypes match too, and a call inside another that matches counts once.
     */
    String calls() default "";

    /** The ceiling in percent of the reference, from 100 up: {@code 105} allows 5% more. */
    double maxPercent() default PerfScenario.UNSET;

    /** An absolute ceiling, such as {@code "2ms"}, {@code "4KiB"} or, for a count, {@code "3"} or {@code "50k"}. */
    String max() default "";

    /** An absolute floor for throughput, such as {@code "5000/s"}, or for a counter. */
    String min() default "";

    /** Holds repeated {@link PerfLimit}s. */
    @Documented
    @Inherited
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.METHOD, ElementType.TYPE})
    @interface List {
        /** The limits. */
        PerfLimit[] value();
    }
}
