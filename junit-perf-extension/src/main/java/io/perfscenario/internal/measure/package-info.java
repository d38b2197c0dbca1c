/** Starts forks, warms them, deals turns and returns samples. */
@NullMarked
package io.perfscenario.internal.measure;

import org.jspecify.annotations.NullMarked;
