package io.perfscenario.internal.report;

import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.profile.CountedCause;
import io.perfscenario.internal.result.Difference;
import io.perfscenario.internal.result.NotRun;
import io.perfscenario.internal.result.Result;
import io.perfscenario.internal.result.SideResult;
import io.perfscenario.internal.stats.MetricSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The sentences that tell a reviewer why a scenario ended as it did, and what would settle it. */
public final class Reasons {
    private static final double NOTABLE_CORRECTION = 0.01;
    private static final int NOTES = 2;

    private Reasons() {}

    /** {@code values} are those of the metric and variant that the row shows. */
    static List<String> of(Result result, String variant, Metric metric, Optional<MetricSummary> values) {
        List<String> why = new ArrayList<>();
        switch (result.verdict()) {
            case REGRESSED -> why.addAll(ofLoss(result));
            case INCONCLUSIVE -> {
                if (result.looksRegressed()) {
                    why.add("The estimate is past the limit, but that is not proven.");
                }
                if (metric.isCounted()) {
                    result.notes().stream().limit(NOTES).forEach(why::add);
                }
            }
            case NOT_COMPARED, RECORDED ->
                why.add(result.headline().replaceFirst("^" + Pattern.quote(result.title() + " "), "It "));
            case PASSED -> meets(result).ifPresent(why::add);
        }
        result.remedy().ifPresent(why::add);
        if (metric.isTimed() && result.side(variant, SideResult.Role.BASELINE).isPresent()) {
            values.flatMap(Reasons::correction).ifPresent(why::add);
        }
        return why;
    }

    /** The cause, with the project's own method, and the change that the scenario meets. */
    public static List<String> ofLoss(Result result) {
        List<String> why = new ArrayList<>();
        List<Difference> changes = new Blame(result).changes();
        boolean blamesDependency =
                !changes.isEmpty() && changes.get(0).library().isPresent();
        if (blamesDependency) {
            meets(result).ifPresent(why::add);
        }
        List<List<String>> lines = CauseText.of(result).rows();
        if (!lines.isEmpty()) {
            String cause = lines.get(0).get(1);
            Optional<String> own = new Blame(result).ownMethod().map(Figures::method);
            why.add(cause + (own.isEmpty() || cause.contains(own.get()) ? "" : ", under " + own.get()) + ".");
        }
        Optional<CountedCause> counted = result.countedCause();
        counted.flatMap(CountedCause::statement)
                .ifPresent(repeated -> why.add(
                        new CauseText(counted.get(), result.workload().opsPerCall()).statement(repeated) + "."));
        if (blamesDependency) {
            return why;
        }
        Optional<CountedCause.Place> place = counted.flatMap(CountedCause::place);
        place.ifPresent(found -> why.add("Look at " + found.file() + ":" + found.line() + "."));
        boolean isNamed = place.isPresent()
                && changes.stream()
                        .allMatch(change -> change.name().equals(place.get().method()));
        if (!isNamed) {
            meets(result).ifPresent(why::add);
        }
        return why;
    }

    public static List<String> of(NotRun absent) {
        String since = absent.flagged() ? ", and the base runs it." : ".";
        return switch (absent.reason()) {
            case REMOVED -> List.of("The base has it, and this change removes or renames it.");
            case DISABLED -> List.of("It is disabled" + since);
            case ASSUMPTION -> List.of("An assumption failed" + since);
            case NEVER_RUN ->
                List.of(
                        "The build never ran it.",
                        "Unless the build failed, its test task leaves out the class or excludes the tag.");
        };
    }

    private static Optional<String> meets(Result result) {
        List<Difference> met = new Blame(result).changes();
        return met.isEmpty() ? Optional.empty() : Optional.of("It depends on " + ReachText.some(met, 1) + ".");
    }

    private static Optional<String> correction(MetricSummary values) {
        return values.reference()
                .map(reference -> values.value() / reference)
                .filter(raw -> Math.abs(Math.log(values.ratio().orElse(raw) / raw)) >= NOTABLE_CORRECTION)
                .map(raw -> "The ratio is corrected for the machine's speed, from " + Figures.percent(raw) + ".");
    }
}
