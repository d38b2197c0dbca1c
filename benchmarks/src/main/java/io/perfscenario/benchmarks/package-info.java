/** Measures the product's verdicts and speed beside JMH and JUnitPerf. */
@NullMarked
package io.perfscenario.benchmarks;

import org.jspecify.annotations.NullMarked;
