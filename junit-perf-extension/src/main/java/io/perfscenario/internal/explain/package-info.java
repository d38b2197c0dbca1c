/** Causes, notes and advice. */
@NullMarked
package io.perfscenario.internal.explain;

import org.jspecify.annotations.NullMarked;
