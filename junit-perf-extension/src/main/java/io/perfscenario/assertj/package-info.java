/** AssertJ assertions on a {@link io.perfscenario.PerfResult}. They need AssertJ on the test class path. */
@NullMarked
package io.perfscenario.assertj;

import org.jspecify.annotations.NullMarked;
