package io.perfscenario.cli.results;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.result.Comparability;
import io.perfscenario.internal.result.Conditions;
import io.perfscenario.internal.result.Json;
import io.perfscenario.internal.stats.ForkValues;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Reads what JMH writes with {@code -rf json}. Every mode becomes a throughput, so that more is always better. */
public final class JmhFile {
    private static final String KIND = "a JMH result file, as JMH writes with -rf json";
    private static final Pattern RATE = Pattern.compile("ops/(\\w+)");
    private static final Pattern TIME = Pattern.compile("(\\w+)/op");
    private static final Map<String, Pattern> MODES = Map.of("thrpt", RATE, "avgt", TIME, "sample", TIME, "ss", TIME);
    private static final Map<String, Double> SECONDS =
            Map.of("ns", 1e-9, "us", 1e-6, "ms", 1e-3, "s", 1.0, "min", 60.0, "hr", 3600.0, "day", 86400.0);

    private JmhFile() {}

    record Benchmark(
            String benchmark,
            String mode,
            Optional<Integer> threads,
            Optional<Integer> measurementBatchSize,
            Optional<String> vmName,
            Optional<String> jdkVersion,
            Optional<List<String>> jvmArgs,
            Optional<Map<String, String>> params,
            Score primaryMetric) {}

    /**
     * Numbers are read as text, since JMH writes "NaN" among them.
     *
     * @param rawData for each fork, each iteration's score
     * @param rawDataHistogram for each fork and iteration, pairs of a time and how often it was seen
     */
    record Score(
            String score,
            String scoreUnit,
            Optional<List<List<String>>> rawData,
            Optional<List<List<List<List<String>>>>> rawDataHistogram) {}

    /** By full name, which holds the parameters, the mode and the threads. */
    public static Map<String, Sample> read(Path file) {
        Map<String, Sample> samples = new TreeMap<>();
        for (Map.Entry<String, Sample> named : Json.readList(
                file, Benchmark.class, KIND, benchmark -> Map.entry(name(benchmark), sample(benchmark)))) {
            if (samples.put(named.getKey(), named.getValue()) != null) {
                throw new PerfException(file + " has " + named.getKey() + " twice. Give the results of one run.");
            }
        }
        if (samples.isEmpty()) {
            throw new PerfException(file + " holds no benchmark. JMH writes such a file when every benchmark fails.");
        }
        return samples;
    }

    private static String name(Benchmark benchmark) {
        int threads = benchmark.threads().orElse(1);
        int batch = benchmark.measurementBatchSize().orElse(1);
        String params = benchmark
                .params()
                .filter(map -> !map.isEmpty())
                .map(map -> new TreeMap<>(map).entrySet().toString())
                .orElse("");
        return benchmark.benchmark() + params + " (" + benchmark.mode()
                + (threads == 1 ? "" : ", " + threads + " threads") + (batch == 1 ? "" : ", batches of " + batch) + ")";
    }

    private static Sample sample(Benchmark benchmark) {
        String unit = benchmark.primaryMetric().scoreUnit();
        Pattern form = MODES.get(benchmark.mode());
        if (form == null) {
            throw new PerfException("the mode of " + name(benchmark) + " is none of thrpt, avgt, sample and ss");
        }
        Matcher parts = form.matcher(unit);
        Double seconds = parts.matches() ? SECONDS.get(parts.group(1)) : null;
        if (seconds == null) {
            throw new PerfException("in " + name(benchmark) + ", \"" + unit + "\" is no unit of its mode");
        }
        int threads = benchmark.threads().orElse(1);
        double[] rates = forkScores(benchmark.primaryMetric())
                .map(score -> form.equals(RATE) ? score / seconds : threads / (score * seconds))
                .toArray();
        String title = Figures.method(benchmark.benchmark())
                + name(benchmark).substring(benchmark.benchmark().length());
        if (!Arrays.stream(rates).allMatch(rate -> Double.isFinite(rate) && rate > 0)) {
            return Sample.unmeasured(title, Origin.UNKNOWN);
        }
        return new Sample(
                title,
                new Workload(threads, Optional.empty(), 1, Workload.PLAIN.unit(), Optional.empty(), false),
                Arrays.stream(rates)
                        .mapToObj(rate -> new ForkValues(1, Map.of(Metric.THROUGHPUT.key(), rate), Optional.empty()))
                        .toList(),
                Origin.UNKNOWN,
                List.of(),
                benchmark
                        .jvmArgs()
                        .map(flags -> new Conditions(List.of(), Comparability.masked(flags), Optional.empty())),
                Sample.UNKNOWN_MACHINE,
                (benchmark.vmName().orElse("") + " " + benchmark.jdkVersion().orElse("")).strip(),
                Optional.empty());
    }

    /** A fork is one sample, however many iterations it ran. A file without raw data has only its score. */
    private static DoubleStream forkScores(Score score) {
        if (score.rawDataHistogram().filter(forks -> !forks.isEmpty()).isPresent()) {
            return score.rawDataHistogram().get().stream().mapToDouble(JmhFile::meanTime);
        }
        return score.rawData().filter(forks -> !forks.isEmpty()).orElse(List.of(List.of(score.score()))).stream()
                .mapToDouble(fork ->
                        fork.stream().mapToDouble(JmhFile::number).average().orElse(Double.NaN));
    }

    private static double meanTime(List<List<List<String>>> iterations) {
        List<List<String>> bars = iterations.stream().flatMap(List::stream).toList();
        return bars.stream()
                        .mapToDouble(bar -> number(bar.get(0)) * number(bar.get(1)))
                        .sum()
                / bars.stream().mapToDouble(bar -> number(bar.get(1))).sum();
    }

    private static double number(@Nullable String text) {
        return text == null || text.endsWith("INF") ? Double.NaN : Double.parseDouble(text);
    }
}
