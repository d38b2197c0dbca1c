/** A small Spring Boot service for the examples to measure. */
@NullMarked
package io.perfscenario.examples.spring;

import org.jspecify.annotations.NullMarked;
