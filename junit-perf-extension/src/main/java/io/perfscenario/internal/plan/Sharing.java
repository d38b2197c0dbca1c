package io.perfscenario.internal.plan;

/**
 * With which other scenarios one may share forks, besides needing the same builds, flags and properties.
 *
 * @param setUp names its set-up: where one scenario meets a change in that, all do
 * @param framework names what makes its forks dear: timed forks serve only scenarios that have it in common
 */
public record Sharing(String setUp, String framework) {}
