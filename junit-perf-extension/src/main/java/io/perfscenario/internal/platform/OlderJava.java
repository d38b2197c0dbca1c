package io.perfscenario.internal.platform;

import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Before Java 17 each scenario is skipped, or fails if the build asked for a measurement. Compiled for Java 8. */
public final class OlderJava {
    private static final String VERSION = System.getProperty("java.specification.version");
    public static final String REASON = "Measuring needs Java 17 or later, and the tests run on Java " + VERSION + ".";
    public static final String REMEDY = " Run this check on a newer JDK, or skip scenarios here with -Dperf.mode=off.";

    private OlderJava() {}

    public static boolean isRunning() {
        return Double.parseDouble(VERSION) < 17;
    }

    public static boolean isMeasurementAskedFor(Function<String, Optional<String>> parameters) {
        Optional<String> mode = parameters.apply("perf.mode");
        if (mode.filter(name -> name.trim().matches("(?i)off|smoke")).isPresent()) {
            // A file's mode does not void a comparison that the command line asks for.
            return System.getProperty("perf.against") != null && System.getProperty("perf.mode") == null;
        }
        return mode.isPresent()
                || Stream.of("perf.against", "perf.measure")
                        .anyMatch(key -> parameters.apply(key).isPresent());
    }
}
