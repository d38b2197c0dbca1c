/** Immutable values that all other packages share. */
@NullMarked
package io.perfscenario.internal.model;

import org.jspecify.annotations.NullMarked;
