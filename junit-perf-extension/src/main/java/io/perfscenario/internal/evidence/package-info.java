/** What a scenario's forks have shown so far. All of it is immutable, and none of it reads or starts anything. */
@NullMarked
package io.perfscenario.internal.evidence;

import org.jspecify.annotations.NullMarked;
