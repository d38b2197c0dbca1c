package io.perfscenario.benchmarks;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Whether a scenario costs as much in a large suite as in a small one. */
final class SuiteGrowth {
    private SuiteGrowth() {}

    static void run(Path scratch, int scenarios) throws Exception {
        Benchmarks.heading("Scenarios", "Seconds", "Live heap of the launching JVM after the last, MB");
        for (int size : List.of(scenarios, 10 * scenarios)) {
            long start = System.nanoTime();
            Map<String, Object> properties =
                    new Tools(scratch, Map.of("scenarios", size)).inScratch().properties();
            String output = JUnitProcess.run(scratch, Scenarios.class, "suite", properties);
            if (output.lines().filter(line -> line.contains("] passed: ")).count() != size) {
                throw new IllegalStateException(output);
            }
            Benchmarks.row(
                    size, (System.nanoTime() - start) / 1e9, JUnitProcess.figure(output, JUnitProcess.HEAP) / 1e6);
        }
    }
}
