/** Prints results for the console and as Markdown. */
@NullMarked
package io.perfscenario.internal.report.text;

import org.jspecify.annotations.NullMarked;
