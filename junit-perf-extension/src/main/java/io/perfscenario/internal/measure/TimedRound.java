package io.perfscenario.internal.measure;

import java.util.Map;

/**
 * What a {@link Round} brought back.
 *
 * @param needed the arrangement that the sides turned out to need. If it is not the round's, the figures are unfair
 * @param shortOfMemory whether the forks ran one at a time, on untouched heaps, since the container would kill them
 * @param reused whether they had served another scenario
 */
public record TimedRound(Map<Side, TimedFork> forks, Arrangement needed, boolean shortOfMemory, boolean reused) {}
