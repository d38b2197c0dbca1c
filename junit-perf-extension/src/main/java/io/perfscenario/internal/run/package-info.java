/** The flow of one scenario: choose a yardstick, measure until the evidence decides, and conclude. */
@NullMarked
package io.perfscenario.internal.run;

import org.jspecify.annotations.NullMarked;
