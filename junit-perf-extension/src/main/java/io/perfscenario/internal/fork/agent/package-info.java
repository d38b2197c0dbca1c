/** Rewrites classes inside a fork, the JDK's included, with an agent that the fork is given as it starts. */
@NullMarked
package io.perfscenario.internal.fork.agent;

import org.jspecify.annotations.NullMarked;
