/** In a watching fork: the trip wires that show whether a scenario meets a change. */
@NullMarked
package io.perfscenario.internal.fork.reach;

import org.jspecify.annotations.NullMarked;
