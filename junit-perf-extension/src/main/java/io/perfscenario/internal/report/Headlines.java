package io.perfscenario.internal.report;

import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.result.Acceptance;
import io.perfscenario.internal.result.Decision;
import io.perfscenario.internal.result.NoReference;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.MetricSummary;
import java.util.Optional;
import java.util.function.Function;

/** The sentence that sums up a verdict or a check. */
public final class Headlines {
    private Headlines() {}

    public static String of(
            String title,
            Decision decision,
            Workload workload,
            String reference,
            Function<Check, Optional<MetricSummary>> values) {
        if (!decision.accepted().isEmpty()) {
            Acceptance.Accepted worst = decision.accepted().get(0);
            return title + " is accepted at " + Figures.percent(worst.ratio()) + " of the reference's "
                    + worst.metric().label() + ".";
        }
        if (decision.keepsEarlierBaseline()) {
            return title + " is inconclusive: the recording is too loose to replace its baseline.";
        }
        Optional<String> why = decision.noReference().map(Headlines::why);
        return switch (decision.verdict()) {
            case RECORDED ->
                title
                        + why.map(reason -> firstRecording(decision, workload, reference) + reason + ".")
                                .orElse(" recorded its baseline.");
            case NOT_COMPARED -> notCompared(title, why.orElse("it has no floor and no other limit"));
            case PASSED, INCONCLUSIVE, REGRESSED ->
                decision.checks().isEmpty()
                        ? title + " was measured, and has no limit of its own."
                        : of(
                                title,
                                decision.checks().get(0),
                                workload,
                                reference,
                                values.apply(decision.checks().get(0)));
        };
    }

    /** One of a scenario's two baselines may have been there to compare with. */
    private static String firstRecording(Decision decision, Workload workload, String reference) {
        boolean ofWork = decision.noReference().orElseThrow().reason() == NoReference.Reason.NO_WORK_BASELINE;
        String recorded = ofWork ? "a work baseline" : "this machine's baseline";
        return decision.checks().stream()
                .filter(check -> check.limit().needsReference())
                .findFirst()
                .map(check -> (check.status() == Check.Status.HOLDS ? " passed on " : " is inconclusive on ")
                        + check.limit().metric().label() + ": " + finding(check, workload, reference, Optional.empty())
                        + ". It recorded " + recorded + ", because ")
                .orElse(" recorded " + recorded + " and compared nothing, because ");
    }

    public static String notCompared(String title, String why) {
        return title + " was not compared: " + why + ".";
    }

    private static String why(NoReference missing) {
        String differences = String.join("; ", missing.differences());
        return switch (missing.reason()) {
            case NO_BASELINE ->
                "it has no baseline"
                        + (differences.isEmpty() ? "" : " for this kind of machine, only for another: " + differences);
            case NO_WORK_BASELINE -> "it has no work baseline for Java " + missing.subject();
            case BASELINE_DOES_NOT_FIT, LOCAL_BASELINE_DOES_NOT_FIT ->
                "its baseline " + missing.subject() + " does not fit: " + differences;
            case NO_COMMITTED_BASELINE -> "it has no committed baseline, so there is no commit to build";
            case SAME_CODE ->
                "the reference took no class from " + missing.subject() + ", so both sides would run the same code";
            case NEW_SCENARIO -> "it is new in this change, and does not run on " + missing.subject();
            case OTHER_WORK ->
                "today's scenario does not run on " + missing.subject()
                        + ", which has no copy of it that does the same work";
            case THROWS_ON_REFERENCE ->
                "it throws " + differences + " on the reference, " + missing.subject() + ", and not on this build";
            case METRIC_NOT_HELD -> "it asserts against a reference, and has none that holds the metric";
        };
    }

    /**
     * Words a scenario's worst check.
     *
     * @param reference what a relative limit is set against, as in "56% of <i>its baseline</i> throughput"
     */
    public static String of(
            String title, Check check, Workload workload, String reference, Optional<MetricSummary> values) {
        Limit limit = check.limit();
        String subject = Phrases.withVariant(title, check.variant());
        if (limit.basis() == Limit.Basis.TIMETABLE) {
            String rate = Figures.number(workload.callsPerSecond().orElseThrow()) + " calls a second";
            String reached = ": it reaches " + Figures.number(check.observed().value() / workload.opsPerCall()) + ".";
            return switch (check.status()) {
                case HOLDS -> subject + " passed: it holds " + rate + ".";
                case OPEN -> subject + " is inconclusive on holding " + rate + reached;
                case BROKEN -> subject + " cannot hold " + rate + reached;
            };
        }
        String outcome = switch (check.status()) {
            case HOLDS -> "passed";
            case OPEN -> "is inconclusive";
            case BROKEN -> limit.isRelative() ? worse(limit) : "breaks a limit";
        };
        return subject + " " + outcome + ": " + finding(check, workload, reference, values) + ".";
    }

    /** Such as {@code 56% of its baseline throughput, and the floor is 90%}. */
    public static String finding(Check check, Workload workload, String reference, Optional<MetricSummary> values) {
        String unit = workload.unit();
        Limit limit = check.limit();
        if (limit.metric().pattern().isPresent()
                && values.isPresent()
                && (limit.needsReference() || !limit.isRelative())) {
            Optional<Double> before = values.get().reference();
            return Figures.calls(limit.metric(), values.get().value())
                    + (workload.opsPerCall() == 1
                                    && limit.metric().pattern().get().isOfSql()
                            ? " a call"
                            : " per op")
                    + before.map(old -> ", was " + Figures.amount(old)).orElse("") + ", and the ceiling is "
                    + Figures.amount(limit.bound() * (limit.isRelative() ? before.orElseThrow() : 1));
        }
        String observed = Figures.observed(limit, check.observed().value(), unit);
        String finding = switch (limit.basis()) {
            case REFERENCE ->
                observed + " of " + reference + " " + limit.metric().label();
            case FIRST_VARIANT ->
                observed + " of the first variant's " + limit.metric().label();
            case FIRST_SIZE -> observed + " the work of the first size";
            case SIZE_BEFORE -> observed + " the work of the size before";
            case ABSOLUTE, TIMETABLE ->
                limit.metric().label() + (limit.metric().pattern().isPresent() ? " are " : " is ") + observed;
        };
        return finding + ", and the " + (limit.kind() == Limit.Kind.FLOOR ? "floor" : "ceiling") + " is "
                + Figures.bound(limit, unit);
    }

    private static String worse(Limit limit) {
        Metric metric = limit.metric();
        if (limit.basis() == Limit.Basis.FIRST_VARIANT || metric.isCounter()) {
            return "breaks a limit";
        }
        if (metric.isCounted()) {
            return limit.isOnGrowth()
                    ? "grows too fast"
                    : metric.equals(Metric.WORK) ? "does more work" : "makes more calls";
        }
        if (metric.equals(Metric.THROUGHPUT) || metric.isLatency()) {
            return "is slower";
        }
        return metric.equals(Metric.ALLOCATION) ? "allocates more" : "uses more CPU";
    }
}
