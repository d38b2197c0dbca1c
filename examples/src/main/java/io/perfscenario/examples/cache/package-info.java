/** A cache of negative entries, after the one that PostgreSQL keeps for its catalogs. */
@NullMarked
package io.perfscenario.examples.cache;

import org.jspecify.annotations.NullMarked;
