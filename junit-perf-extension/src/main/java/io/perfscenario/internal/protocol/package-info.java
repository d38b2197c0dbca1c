/** What the launching JVM and a fork say to each other. */
@NullMarked
package io.perfscenario.internal.protocol;

import org.jspecify.annotations.NullMarked;
