/** What is said of a result, in whichever format it is printed. */
@NullMarked
package io.perfscenario.internal.report;

import org.jspecify.annotations.NullMarked;
