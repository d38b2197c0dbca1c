/** Processes, locks, files, class paths and the machine. */
@NullMarked
package io.perfscenario.internal.os;

import org.jspecify.annotations.NullMarked;
