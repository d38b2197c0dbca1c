package io.perfscenario.internal.measure;

import io.perfscenario.internal.protocol.Jvm;
import io.perfscenario.internal.stats.ForkSample;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What one fork brought back.
 *
 * @param loaded the classes that it and its build's set-up loaded, by class path entry, if that was asked for
 * @param usedOtherProcess whether the set-up started a process, whose classes are unknown
 */
public record TimedFork(ForkSample sample, Jvm jvm, Map<Path, List<String>> loaded, boolean usedOtherProcess)
        implements FinishedFork {}
