/** Which baselines a project has, and which scenarios own them. */
@NullMarked
package io.perfscenario.cli.baselines;

import org.jspecify.annotations.NullMarked;
