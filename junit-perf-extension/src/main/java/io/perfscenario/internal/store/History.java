package io.perfscenario.internal.store;

import io.perfscenario.internal.model.HistoryEntry;
import io.perfscenario.internal.model.Measure;
import io.perfscenario.internal.model.Result;
import io.perfscenario.internal.model.Series;
import io.perfscenario.internal.model.SideResult;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The folder of {@code perf.history}. Each test JVM writes a file of its own under a name that no other can have, and
 * never changes another, so any two copies of the folder merge without conflict.
 */
public final class History {
    private final Path folder;
    private final String module;
    private final String token = UUID.randomUUID().toString().substring(0, 13);
    private final Map<String, List<HistoryEntry.Values>> scenarios = new LinkedHashMap<>();
    private @Nullable Instant date;

    public History(Path folder, String module) {
        this.folder = folder;
        this.module = module;
    }

    /** Adds what the scenario measured, if anything. The file is whole after each call, in case the build is killed. */
    public synchronized void add(Result result) {
        if (result.metrics().isEmpty()) {
            return;
        }
        if (date == null) {
            date = result.date();
        }
        List<Result.VariantResult> variants = result.variants().isEmpty()
                ? List.of(new Result.VariantResult("", result.metrics()))
                : result.variants();
        scenarios.put(
                result.scenario(),
                variants.stream().map(variant -> values(result, variant)).toList());
        String stamp = date.toString();
        Json.write(
                folder.resolve(stamp.substring(0, "yyyy-mm".length()))
                        .resolve(stamp.replace(":", "") + "-" + token + ".json"),
                new HistoryEntry(
                        date,
                        result.commit(),
                        module,
                        result.machine(),
                        scenarios.values().stream().flatMap(List::stream).toList()));
    }

    private static HistoryEntry.Values values(Result result, Result.VariantResult variant) {
        Map<String, Double> metrics = new LinkedHashMap<>();
        variant.metrics().forEach((key, metric) -> metrics.put(key, metric.value()));
        // Collections are too few in a fork for their trend to mean anything.
        metrics.keySet().removeAll(List.of(Measure.GC_COUNT.key(), Measure.GC_TIME.key()));
        String jvm = result.side(variant.name(), SideResult.Role.NOW)
                .map(SideResult::jvm)
                .orElse("");
        return new HistoryEntry.Values(
                result.scenario(), result.title(), variant.name(), jvm, result.workload(), metrics);
    }

    /** Every series that the files hold. */
    public static List<Series> read(List<Path> files) {
        Map<Series.Subject, Map<String, List<Series.Point>>> subjects = new HashMap<>();
        Map<String, String> jvms = new HashMap<>();
        files.parallelStream().map(file -> Json.read(file, HistoryEntry.class)).forEach(entry -> {
            synchronized (subjects) {
                for (HistoryEntry.Values values : entry.results()) {
                    Map<String, List<Series.Point>> measures = subjects.computeIfAbsent(
                            new Series.Subject(
                                    entry.module(),
                                    values.scenario(),
                                    values.title(),
                                    values.variant(),
                                    entry.machine(),
                                    values.workload()),
                            subject -> new HashMap<>());
                    // Years of history name the same few JVMs a million times.
                    String jvm = jvms.computeIfAbsent(values.jvm(), name -> name);
                    values.metrics()
                            .forEach((key, value) -> measures.computeIfAbsent(key, unused -> new ArrayList<>())
                                    .add(new Series.Point(entry.date(), entry.commit(), jvm, value)));
                }
            }
        });
        List<Series> series = new ArrayList<>();
        subjects.forEach((subject, measures) ->
                measures.forEach((key, points) -> series.add(new Series(subject, new Measure(key), inOrder(points)))));
        series.sort(Comparator.comparing((Series one) -> one.subject().name())
                .thenComparing(one -> one.subject().toString())
                .thenComparing(one -> !one.measure().equals(Measure.THROUGHPUT))
                .thenComparing(one -> one.measure().key()));
        return series;
    }

    /** A file that was copied under another name counts once. */
    private static List<Series.Point> inOrder(List<Series.Point> points) {
        return points.stream()
                .sorted(Comparator.comparing(Series.Point::date).thenComparingDouble(Series.Point::value))
                .distinct()
                .toList();
    }
}
