/** What a scenario is compared with, and the sides that this gives. */
@NullMarked
package io.perfscenario.internal.compare;

import org.jspecify.annotations.NullMarked;
