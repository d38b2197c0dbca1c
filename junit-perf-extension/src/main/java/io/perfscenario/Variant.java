package io.perfscenario;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * One of several ways to run a {@link PerfScenario}. Variants take turns, and are tabulated with the first as 100. Each
 * is gated against its own reference.
 *
 * <pre>{@code
 * @PerfScenario
 * @Variant(name = "no cache", properties = "cache.size=0")
 * @Variant(name = "cache", properties = "cache.size=1000", minThroughputPercent = 150)
 * void lookUp(Sink sink) { ... }
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Repeatable(Variant.List.class)
public @interface Variant {

    /** The variant's name in tables and in the baseline. */
    String name();

    /** System properties for its forks, each as {@code "name=value"}. */
    String[] properties() default {};

    /** Arguments for its forks, after the scenario's own. */
    String[] jvmArgs() default {};

    /** The build that it runs on, as a value of {@code perf.against}. Unset: this build. */
    String build() default "";

    /** A floor in percent of the first variant's throughput, which may be above 100; {@code 0} for none. */
    double minThroughputPercent() default 0;

    /** Holds repeated {@link Variant}s. */
    @Documented
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
    @interface List {
        /** The variants. */
        Variant[] value();
    }
}
