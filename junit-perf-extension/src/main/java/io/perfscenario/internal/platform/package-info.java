/** What the front ends share on the JUnit Platform: the session, settings, discovery and outcomes. */
@NullMarked
package io.perfscenario.internal.platform;

import org.jspecify.annotations.NullMarked;
