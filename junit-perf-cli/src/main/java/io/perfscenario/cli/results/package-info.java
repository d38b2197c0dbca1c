/** Work on the files that builds leave: comparing and merging them. */
@NullMarked
package io.perfscenario.cli.results;

import org.jspecify.annotations.NullMarked;
