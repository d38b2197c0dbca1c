/** What rewritten code calls. It is on the boot class path, and calls counted code only while counting is paused. */
@NullMarked
package io.perfscenario.internal.fork.count.runtime;

import org.jspecify.annotations.NullMarked;
