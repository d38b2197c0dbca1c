/** The search for the commit that made a scenario worse. */
@NullMarked
package io.perfscenario.cli.bisect;

import org.jspecify.annotations.NullMarked;
