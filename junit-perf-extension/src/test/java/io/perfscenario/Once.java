package io.perfscenario;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A composed annotation, for fixtures that are about something other than their figures. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@PerfScenario(forks = 0, warmups = 0, repeats = 1, iterations = 1)
@interface Once {}
