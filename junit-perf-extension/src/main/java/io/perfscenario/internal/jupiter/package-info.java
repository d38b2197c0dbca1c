/** The bridge to JUnit: annotations to a plan, a verdict to a test outcome, and the test method inside a fork. */
@NullMarked
package io.perfscenario.internal.jupiter;

import org.jspecify.annotations.NullMarked;
