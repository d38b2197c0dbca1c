package io.perfscenario.cli.bisect;

import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.stats.ForkValues;
import io.perfscenario.internal.stats.Samples;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Measures the gap between two commits until it answers a question. Earlier samples of the same two commits count too. */
public final class Gaps {
    private final Bench bench;
    private final Metric metric;
    private final Consumer<String> progress;
    private final Map<List<Commit>, List<Bench.Pairs>> rounds = new HashMap<>();
    private final Map<List<Commit>, Bench.Failed> failures = new HashMap<>();
    private final Map<List<Commit>, Boolean> unchanged = new HashMap<>();
    private @Nullable String followed;

    public Gaps(Bench bench, Metric metric, Consumer<String> progress) {
        this.bench = bench;
        this.metric = metric;
        this.progress = progress;
    }

    /** Empty if the commits cannot be compared. */
    Optional<Gap> until(Commit older, Commit newer, Predicate<Gap> enough) {
        List<Commit> key = List.of(older, newer);
        List<Bench.Pairs> taken = rounds.computeIfAbsent(key, unused -> new ArrayList<>());
        while (!failures.containsKey(key) && (taken.isEmpty() || !enough.test(gap(taken)))) {
            Bench.Round round = bench.measure(older, newer, taken.size());
            Optional<Bench.Pairs> pairs = round instanceof Bench.Measured samples ? follow(samples) : Optional.empty();
            if (pairs.isPresent()) {
                taken.add(pairs.get());
                Gap gap = gap(taken);
                progress.accept("  " + newer.abbreviated() + " has "
                        + Figures.percent(gap.estimate().value()) + " of its " + metric.label() + " after "
                        + Figures.count(gap.forks(), "fork"));
            } else {
                Bench.Failed failed = round instanceof Bench.Failed known
                        ? known
                        : new Bench.Failed("the scenario gives no " + metric.label() + " on it", "");
                failures.put(key, failed);
                progress.accept("  " + (taken.isEmpty() ? "skipped: " : "no more samples: ") + failed.reason());
            }
        }
        return known(older, newer);
    }

    /** True if the scenario meets nothing that differs between the commits, so that they can have no gap. */
    boolean isUnchanged(Commit older, Commit newer) {
        return unchanged.computeIfAbsent(List.of(older, newer), key -> bench.isUnchanged(older, newer));
    }

    Optional<Gap> known(Commit older, Commit newer) {
        List<Bench.Pairs> taken = rounds.getOrDefault(List.of(older, newer), List.of());
        return taken.isEmpty() ? Optional.empty() : Optional.of(gap(taken));
    }

    Optional<Bench.Failed> failure(Commit older, Commit newer) {
        return Optional.ofNullable(failures.get(List.of(older, newer)));
    }

    /** The invocation or variant that the search follows. */
    String followed() {
        return Objects.requireNonNull(followed);
    }

    /** Of several invocations or variants, the one that lost most in the first round stands for the scenario. */
    private Optional<Bench.Pairs> follow(Bench.Measured samples) {
        Optional<Bench.Pairs> chosen = samples.cases().stream()
                .filter(pairs -> followed == null || pairs.name().equals(followed))
                .filter(pairs -> Stream.of(pairs.older(), pairs.newer())
                        .allMatch(forks -> ForkValues.hold(forks, metric.comparedAs(pairs.workload()))))
                .max(Comparator.comparingDouble(pairs -> gap(List.of(pairs)).loss()));
        chosen.ifPresent(pairs -> followed = pairs.name());
        return chosen;
    }

    private Gap gap(List<Bench.Pairs> taken) {
        Samples.Variant variant = new Samples.Variant(
                "",
                taken.stream().flatMap(pairs -> pairs.newer().stream()).toList(),
                taken.stream().flatMap(pairs -> pairs.older().stream()).toList());
        Samples evidence = new Samples(taken.get(0).workload(), List.of(variant), true);
        return new Gap(
                metric,
                evidence.estimate(variant, metric, Limit.Basis.REFERENCE).orElseThrow(),
                evidence.forks());
    }
}
