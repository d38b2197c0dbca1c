package io.perfscenario.internal.result;

import io.perfscenario.internal.plan.Metric;
import java.nio.file.Path;
import java.time.Instant;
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

        scenarios.put(
                result.scenario(),
                result.allVariants().stream()
                        .map(variant -> values(result, variant))
                        .toList());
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
        variant.metrics().forEach((key, summary) -> metrics.put(key, summary.value()));
        metrics.keySet().removeIf(key -> {
            Metric metric = Metric.withKey(key);
            // Counted allocation has the objects that timed forks lose to escape analysis, so the two make no series.
            return !metric.isComparable() || metric.isKindOfWork() || (!metric.isCounted() && !result.hasTimings());
        });
        String jvm = result.side(variant.name(), SideResult.Role.NOW)
                .map(SideResult::jvm)
                .orElse("");
        return new HistoryEntry.Values(
                result.scenario(), result.title(), variant.name(), jvm, result.workload(), metrics);
    }
}
