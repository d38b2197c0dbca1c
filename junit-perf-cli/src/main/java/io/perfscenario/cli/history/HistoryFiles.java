package io.perfscenario.cli.history;

import io.perfscenario.internal.os.Machine;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.result.HistoryEntry;
import io.perfscenario.internal.result.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the files of {@code perf.history}. */
public final class HistoryFiles {
    private static final Comparator<Series.Point> OLDEST_FIRST =
            Comparator.comparing(Series.Point::date).thenComparingDouble(Series.Point::value);

    private HistoryFiles() {}

    /** Every series that the files hold. */
    public static List<Series> read(List<Path> files) {
        Map<Series.Subject, Map<String, List<Series.Point>>> subjects = new HashMap<>();
        files.parallelStream().map(file -> Json.read(file, HistoryEntry.class)).forEach(entry -> {
            synchronized (subjects) {
                entry.results().forEach(values -> add(entry, values, subjects));
            }
        });
        List<Series> series = new ArrayList<>();
        // A file that was copied under another name counts once.
        subjects.forEach((subject, metrics) -> metrics.forEach((key, points) -> series.add(new Series(
                subject,
                Metric.withKey(key),
                points.stream().distinct().sorted(OLDEST_FIRST).toList()))));
        series.sort(Comparator.comparing((Series one) -> one.subject().name())
                .thenComparing(one -> one.subject().toString())
                .thenComparing(one -> !one.metric().higherIsBetter())
                .thenComparing(one -> one.metric().key()));
        return series;
    }

    private static void add(
            HistoryEntry entry,
            HistoryEntry.Values values,
            Map<Series.Subject, Map<String, List<Series.Point>>> subjects) {
        // A year of a large suite has millions of points, and a few JVMs.
        String jvm = values.jvm().intern();
        values.metrics().forEach((key, value) -> {
            Machine machine =
                    Metric.isCounted(key) ? Machine.anyWith(entry.machine().java()) : entry.machine();
            Series.Subject subject = new Series.Subject(
                    entry.module(), values.scenario(), values.title(), values.variant(), machine, values.workload());
            subjects.computeIfAbsent(subject, unseen -> new HashMap<>())
                    .computeIfAbsent(key, unseen -> new ArrayList<>())
                    .add(new Series.Point(entry.date(), entry.commit(), jvm, value));
        });
    }
}
