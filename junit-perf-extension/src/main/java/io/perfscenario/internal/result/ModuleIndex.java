package io.perfscenario.internal.result;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the reports need of one output folder besides its result files. The JVMs of a build keep it up to date.
 *
 * @param module the module's path from the root of its build; empty text for the root
 * @param finished false while scenarios run, and so after a build that was killed
 * @param results the scenarios that have a result file
 * @param errors the scenarios that ended with no verdict
 * @param loosened sentences on how the whole module's gate is loosened, which only the first release wrote
 * @param notRun this and the rest are empty in files of the first release
 * @param failed the scenarios whose test failed, whatever their verdict
 * @param inOtherShards how many scenarios it left to other shards
 * @param reached the scenarios that JUnit came to, by the name that all invocations of a method share
 * @param listed titles by that name, of all scenarios that JUnit can find; it is asked only under {@code check}
 */
public record ModuleIndex(
        String module,
        Optional<String> shard,
        boolean finished,
        List<String> results,
        List<Failure> errors,
        List<String> loosened,
        Optional<List<NotRun>> notRun,
        Optional<List<String>> failed,
        Optional<Integer> inOtherShards,
        Optional<List<String>> reached,
        Optional<Map<String, String>> listed) {
    public static final String FILE = "perf-module.json";

    /** A scenario, and the type of the exception that ended it. */
    public record Failure(String scenario, String title, String kind) {}
}
