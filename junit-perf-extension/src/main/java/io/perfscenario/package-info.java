/** The public API. Start with {@link io.perfscenario.PerfScenario}. */
@NullMarked
package io.perfscenario;

import org.jspecify.annotations.NullMarked;
