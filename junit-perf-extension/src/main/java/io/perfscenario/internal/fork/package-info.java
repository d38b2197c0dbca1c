/** A fork's life cycle. This package and those beneath it hold all that runs in one. */
@NullMarked
package io.perfscenario.internal.fork;

import org.jspecify.annotations.NullMarked;
