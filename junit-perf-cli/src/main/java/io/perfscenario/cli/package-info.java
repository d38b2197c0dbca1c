/** The command line: its options, and what it prints. */
@NullMarked
package io.perfscenario.cli;

import org.jspecify.annotations.NullMarked;
