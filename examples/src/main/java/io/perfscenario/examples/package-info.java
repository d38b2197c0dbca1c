/** A small library for the examples to measure. */
@NullMarked
package io.perfscenario.examples;

import org.jspecify.annotations.NullMarked;
