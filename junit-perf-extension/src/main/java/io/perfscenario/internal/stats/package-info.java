/** From samples to intervals, and from intervals to a verdict or "measure more". Everything here is pure. */
@NullMarked
package io.perfscenario.internal.stats;

import org.jspecify.annotations.NullMarked;
