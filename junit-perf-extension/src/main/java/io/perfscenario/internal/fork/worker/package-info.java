/** Inside a measuring JVM: the timed loop, the meters, the hooks and the probe. */
@NullMarked
package io.perfscenario.internal.fork.worker;

import org.jspecify.annotations.NullMarked;
