package io.perfscenario.internal.measure;

import io.perfscenario.internal.protocol.Jvm;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What a fork turned out to run, whether it was timed or counted. */
public interface FinishedFork {
    Jvm jvm();

    /** The names of its classes, by class path entry, if they were logged. */
    Map<Path, List<String>> loaded();

    /** True if its set-up started a process, whose classes are not among those. */
    boolean usedOtherProcess();
}
