package shop;

import io.perfscenario.PerfScenario;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Short, with a floor that is a factor of ten from both unchanged code and the planted slowdown. */
@Retention(RetentionPolicy.RUNTIME)
@PerfScenario(forks = 1, warmups = 1, repeats = 2, iterations = 8, minThroughputPercent = 10)
public @interface Gated {}
