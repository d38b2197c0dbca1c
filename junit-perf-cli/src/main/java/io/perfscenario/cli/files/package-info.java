/** Finding files. */
@NullMarked
package io.perfscenario.cli.files;

import org.jspecify.annotations.NullMarked;
