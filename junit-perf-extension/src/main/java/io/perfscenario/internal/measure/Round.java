package io.perfscenario.internal.measure;

import java.util.List;
import java.util.Set;

/**
 * One timed fork of each side.
 *
 * @param logsClasses whether to find out which classes the forks load
 * @param checksPauses the sides of which to find out whether they gain from their pauses
 */
public record Round(
        List<Side> sides, Schedule schedule, Arrangement arrangement, boolean logsClasses, Set<Side> checksPauses) {}
