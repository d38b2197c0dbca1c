/** Counts the work of a scenario's calls inside a fork. */
@NullMarked
package io.perfscenario.internal.fork.count;

import org.jspecify.annotations.NullMarked;
