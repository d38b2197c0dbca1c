/** Turns results into console text, Markdown and HTML. */
@NullMarked
package io.perfscenario.internal.report;

import org.jspecify.annotations.NullMarked;
