package io.perfscenario.faults;

import io.perfscenario.PerfScenario;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** One fork and a few calls, with a floor that only a planted slowdown can break. */
@Retention(RetentionPolicy.RUNTIME)
@PerfScenario(forks = 1, warmups = 1, repeats = 2, iterations = 5, minThroughputPercent = 10)
@interface Brief {}
