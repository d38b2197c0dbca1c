/** Baseline, acceptance and result files. */
@NullMarked
package io.perfscenario.internal.store;

import org.jspecify.annotations.NullMarked;
