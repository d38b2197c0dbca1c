package io.perfscenario.jmh;

import io.perfscenario.PerfLimit;
import io.perfscenario.PerfScenario;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;
import org.junit.platform.commons.annotation.Testable;

/**
 * Gates the JMH benchmarks on the test class path, as they are. Each benchmark, with each combination of its
 * {@code @Param} values, becomes a test of this class, and is measured and judged like a {@link PerfScenario}.
 *
 * <pre>{@code
 * @JmhScenarios(include = "Counter.*")
 * class BenchmarksTest {}
 * }</pre>
 *
 * <p>A {@link PerfLimit} on the class applies to each benchmark, as do those on a benchmark's own class and method. The
 * tests carry the tag {@code perf}.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Tag("perf")
@Testable
public @interface JmhScenarios {
    /**
     * Regular expressions, as on JMH's command line. A benchmark is taken if one of them is found in its name, which is
     * {@code package.Class.method} or {@code package.Class.group}. Unset: all benchmarks.
     */
    String[] include() default {};

    /** Regular expressions for the benchmarks to leave out, like JMH's option {@code -e}. */
    String[] exclude() default {};

    /** The floor, in percent of the reference's throughput; {@code 0} for none. Unset: 90. */
    double minThroughputPercent() default PerfScenario.UNSET;

    /** The threads of each benchmark, like JMH's option {@code -t}. Unset: as {@code @Threads} says, or else one. */
    int threads() default PerfScenario.UNSET;
}
