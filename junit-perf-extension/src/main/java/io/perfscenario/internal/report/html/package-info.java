/** Prints results as a page. */
@NullMarked
package io.perfscenario.internal.report.html;

import org.jspecify.annotations.NullMarked;
