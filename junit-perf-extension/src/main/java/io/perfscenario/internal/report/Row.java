package io.perfscenario.internal.report;

import io.perfscenario.Verdict;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.result.ModuleIndex;
import io.perfscenario.internal.result.NotRun;
import io.perfscenario.internal.result.Result;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.MetricSummary;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What the summary and the overview need of a scenario.
 *
 * @param reading what decided the verdict
 * @param before the reference's value of that metric; empty text if there is none
 * @param after this build's, likewise
 * @param why sentences, the most telling first
 */
public record Row(
        String scenario,
        String title,
        RowStatus status,
        Optional<Reading> reading,
        String before,
        String after,
        List<String> why,
        Optional<String> against,
        List<String> loosened) {

    public static final Comparator<Row> WORST_FIRST = Comparator.comparing(Row::status)
            .thenComparing(row -> row.loosened().isEmpty())
            .thenComparingDouble(row -> -row.reading().map(Reading::severity).orElse(Double.NEGATIVE_INFINITY))
            .thenComparing(Row::scenario);

    public static Row of(Result result) {
        Optional<Check> gain = result.checks().stream()
                .filter(check -> result.verdict() == Verdict.PASSED && Reading.isClearGain(check))
                .findFirst();
        String unit = result.workload().unit();
        Optional<Reading> reading = gain.map(check -> Reading.of(check, unit)).or(() -> reading(result));
        Metric metric = reading.map(
                        shown -> shown.relative() ? shown.metric().comparedAs(result.workload()) : shown.metric())
                .orElse(result.mainMetric());
        String variant = reading.map(Reading::variant).orElse("");
        Optional<MetricSummary> values = result.allVariants().stream()
                .filter(candidate -> variant.isEmpty() || candidate.name().equals(variant))
                .findFirst()
                .flatMap(found -> found.summary(metric));
        boolean againstReference = reading.flatMap(Reading::limit)
                .map(limit -> limit.needsReference() || limit.basis() == Limit.Basis.ABSOLUTE)
                .orElse(true);
        return new Row(
                result.scenario(),
                result.title(),
                result.isUnchanged()
                        ? RowStatus.UNCHANGED
                        : gain.isPresent() ? RowStatus.IMPROVED : RowStatus.of(result.verdict()),
                reading,
                values.flatMap(MetricSummary::reference)
                        .filter(any -> againstReference)
                        .map(value -> Figures.value(metric, value, unit))
                        .orElse(""),
                values.map(summary -> Figures.value(metric, summary.value(), unit))
                        .orElse(""),
                Reasons.of(result, variant, metric, values.filter(any -> againstReference)),
                result.against(),
                result.loosened());
    }

    public static Row of(ModuleIndex.Failure error) {
        return without(error.scenario(), error.title(), RowStatus.ERROR, Reasons.of(error));
    }

    public static Row of(NotRun absent) {
        RowStatus status = absent.reason() == NotRun.Reason.REMOVED
                ? RowStatus.REMOVED
                : absent.flagged() ? RowStatus.NOT_RUN : RowStatus.SKIPPED;
        return without(absent.scenario(), absent.title(), status, Reasons.of(absent));
    }

    private static Row without(String scenario, String title, RowStatus status, List<String> why) {
        return new Row(scenario, title, status, Optional.empty(), "", "", why, Optional.empty(), List.of());
    }

    private static Optional<Reading> reading(Result result) {
        String unit = result.workload().unit();
        Optional<Check> worst = result.checks().stream().min(Check.WORST_FIRST);
        if (worst.isPresent()) {
            // Of limits that are equally bad, one with a ratio can be plotted.
            Check shown = result.checks().stream()
                    .filter(check -> check.status() == worst.get().status()
                            && check.limit().isRelative())
                    .min(Check.WORST_FIRST)
                    .orElse(worst.get());
            return Optional.of(Reading.of(shown, unit));
        }
        return Optional.ofNullable(result.metrics().get(Metric.THROUGHPUT.key()))
                .flatMap(Reading::ratioOf)
                .map(ratio -> new Reading(Metric.THROUGHPUT, ratio, Optional.empty(), "", unit));
    }
}
