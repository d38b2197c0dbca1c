package io.perfscenario.internal.measure;

import io.perfscenario.internal.protocol.Jvm;
import io.perfscenario.internal.protocol.WorkSample;
import io.perfscenario.internal.stats.ForkValues;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What one counting fork gave, and whether it had served another scenario. */
public record CountedFork(
        WorkSample sample, Jvm jvm, Map<Path, List<String>> loaded, boolean usedOtherProcess, boolean reused)
        implements FinishedFork {
    public ForkValues values() {
        return new ForkValues(sample.calls().counted(), sample.metrics(), Optional.empty());
    }
}
