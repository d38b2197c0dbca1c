/** The flow of one scenario, for any front end. */
@NullMarked
package io.perfscenario.internal.flow;

import org.jspecify.annotations.NullMarked;
