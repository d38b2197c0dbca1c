package io.perfscenario.internal.jmh;

import io.perfscenario.internal.fork.ForkJob;
import io.perfscenario.internal.fork.FrontEnd;
import io.perfscenario.internal.fork.worker.ForkFlags;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Finds a benchmark again in a fork. It reads no other class, so that a change to one does not reach this benchmark. */
public final class JmhFrontEnd implements FrontEnd {
    private static final String TYPE = "type";
    private static final String BENCHMARK = "benchmark";
    private static final String MEMBER = "member";
    private static final String GROUPS = "groups";
    private static final String SINGLE_SHOT = "singleShot";
    private static final String PARAMETER = "parameter.";

    /** For {@link ForkJob}. */
    public JmhFrontEnd() {}

    static Map<String, String> configuration(BenchmarkCase one, int groups) {
        Map<String, String> configuration = new HashMap<>(Map.of(
                TYPE,
                one.benchmark().type().getName(),
                BENCHMARK,
                one.benchmark().name(),
                MEMBER,
                one.member().getName(),
                GROUPS,
                String.valueOf(groups),
                SINGLE_SHOT,
                String.valueOf(one.singleShot())));
        one.parameters().forEach((name, value) -> configuration.put(PARAMETER + name, value));
        return configuration;
    }

    @Override
    public void run(ForkJob job) throws Throwable {
        // JMH's Blackhole reads this once. Where the flags are not in force it would consume nothing.
        System.setProperty("compilerBlackholesEnabled", String.valueOf(ForkFlags.apply()));

        Map<String, String> given = job.assignment().configuration();
        Map<String, String> parameters = new TreeMap<>();
        given.forEach((key, value) -> {
            if (key.startsWith(PARAMETER)) {
                parameters.put(key.substring(PARAMETER.length()), value);
            }
        });
        Optional<BenchmarkCase> found =
                JmhBenchmark.in(Class.forName(given.get(TYPE), false, ClassLoader.getSystemClassLoader())).stream()
                        .filter(benchmark -> benchmark.name().equals(given.get(BENCHMARK)))
                        .flatMap(benchmark -> benchmark.members().stream()
                                .filter(member -> member.getName().equals(given.get(MEMBER)))
                                .map(member -> new BenchmarkCase(
                                        benchmark, member, parameters, Boolean.parseBoolean(given.get(SINGLE_SHOT)))))
                        .findFirst();
        if (found.isPresent()) {
            job.serve(new BenchmarkTrial(found.get(), Integer.parseInt(given.get(GROUPS))).bound());
        }
    }
}
