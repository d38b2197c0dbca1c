/** Reads flight recordings, and finds in counts or profiles what a slower build spends more on. */
@NullMarked
package io.perfscenario.internal.profile;

import org.jspecify.annotations.NullMarked;
