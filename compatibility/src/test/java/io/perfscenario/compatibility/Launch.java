package io.perfscenario.compatibility;

import java.io.IOException;
import java.util.List;

/** A way to compile a consumer and run its tests. */
interface Launch {

    /** Runs with this {@code perf.mode}. */
    Command.Output run(Consumer consumer, String mode) throws IOException;

    /** Where a module's results are expected. */
    default String output() {
        return "target/perf";
    }

    static List<String> settings(String mode) {
        return List.of("-Dperf.mode=" + mode, "-Dperf.profile=never");
    }
}
