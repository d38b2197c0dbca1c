/** Keeps a module's reports up to date in its output folder. */
@NullMarked
package io.perfscenario.internal.report.output;

import org.jspecify.annotations.NullMarked;
