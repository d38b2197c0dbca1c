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
import java.util.function.Function;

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

    /** Of limits that ended the same way, one with a ratio comes first, since it can be plotted. */
    private static final Comparator<Check> SHOWN_FIRST = Comparator.comparing(Check::status)
            .thenComparing(check -> check.limit().isRelative())
            .reversed()
            .thenComparing(Check.WORST_FIRST);

    static final Comparator<Row> WORST_FIRST = Comparator.comparing(Row::status)
            .thenComparing(row -> row.loosened().isEmpty())
            .thenComparingDouble(row -> -row.reading().map(Reading::severity).orElse(Double.NEGATIVE_INFINITY))
            .thenComparing(Row::scenario);

    public static Row of(Result result) {
        String unit = result.workload().unit();
        Optional<Check> gain = result.verdict() == Verdict.PASSED
                ? result.checks().stream().filter(Reading::isClearGain).findFirst()
                : Optional.empty();
        Optional<Check> shown = gain.or(() -> result.checks().stream().min(SHOWN_FIRST));
        Metric metric = result.metricOf(shown);
        String variant = shown.map(Check::variant).orElse("");
        Optional<MetricSummary> values = result.variant(variant).summary(metric);
        boolean againstReference = shown.map(Check::limit)
                .map(limit -> limit.needsReference() || limit.basis() == Limit.Basis.ABSOLUTE)
                .orElse(true);
        Optional<MetricSummary> compared = againstReference ? values : Optional.empty();
        Function<Double, String> print = value -> Figures.value(metric, value, unit);
        return new Row(
                result.scenario(),
                result.title(),
                result.isUnchanged()
                        ? RowStatus.UNCHANGED
                        : gain.isPresent() ? RowStatus.IMPROVED : RowStatus.of(result.verdict()),
                shown.map(check -> Reading.of(result, check)).or(() -> throughput(result)),
                compared.flatMap(MetricSummary::reference).map(print).orElse(""),
                values.map(MetricSummary::value).map(print).orElse(""),
                Reasons.of(result, variant, metric, compared),
                result.against(),
                result.loosened());
    }

    public static Row of(ModuleIndex.Failure error) {
        String why = "It ended with " + error.kind() + ", and has no verdict.";
        return without(
                error.scenario(),
                error.title(),
                RowStatus.ERROR,
                List.of(why, "Find its message in the build's log, fix the cause, and run again."));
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

    private static Optional<Reading> throughput(Result result) {
        return Optional.ofNullable(result.metrics().get(Metric.THROUGHPUT.key()))
                .flatMap(Reading::ratioOf)
                .map(ratio -> new Reading(
                        Metric.THROUGHPUT,
                        ratio,
                        Figures.rangeUnlessExact(ratio, Figures::percent),
                        Optional.empty(),
                        "",
                        result.workload().unit()));
    }
}
