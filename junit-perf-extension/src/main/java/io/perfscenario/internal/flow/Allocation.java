package io.perfscenario.internal.flow;

import io.perfscenario.internal.compare.Experiment;
import io.perfscenario.internal.evidence.Counts;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.Judge;
import io.perfscenario.internal.stats.Look;
import io.perfscenario.internal.stats.Samples;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Settles limits on allocation that timing leaves in doubt. Escape analysis removes objects in some JVMs and not in
 * others, so timed forks can differ on the same code. A count has every object, so it can show a change, and that an
 * absolute ceiling holds.
 */
final class Allocation {
    private static final int FORKS_TO_SHOW_DOUBT = 3;

    /** After six forks, a steady gap in allocation is real. */
    private static final int FORKS_TO_OVERRULE_COUNT = 6;

    private final Experiment experiment;
    private final Counts counts;
    private final Samples timed;
    private final Judge judge;
    private final List<Check> doubts;

    Allocation(Experiment experiment, Counts counts, Samples timed, Judge judge) {
        this.experiment = experiment;
        this.counts = counts;
        this.timed = timed;
        this.judge = judge;
        doubts = timed.forks() < FORKS_TO_SHOW_DOUBT
                ? List.of()
                : judge.checks(timed, Look.INTERIM).stream()
                        .filter(this::isInDoubt)
                        .toList();
    }

    private boolean isInDoubt(Check check) {
        Limit limit = check.limit();
        return limit.metric().equals(Metric.ALLOCATION)
                && check.status() != Check.Status.HOLDS
                && (!limit.needsReference() || experiment.hasCountedReference());
    }

    boolean wantsCounts() {
        return doubts.stream()
                .anyMatch(check -> counts.settle(List.of(check.limit())).isEmpty());
    }

    /** The same for the timed check of an assertion, after which no timed fork can follow. */
    boolean awaitsCounts(Check check) {
        return isInDoubt(check)
                && overlaps(check)
                && counts.settle(List.of(check.limit())).isEmpty();
    }

    /** The counts' checks of those limits that some timed fork keeps. */
    List<Check> settledByCounts() {
        return doubts.stream().flatMap(check -> settledByCounts(check).stream()).toList();
    }

    Optional<Check> settledByCounts(Check check) {
        return isInDoubt(check) && overlaps(check) ? exact(check) : Optional.empty();
    }

    /** For each variant, the judge's limits without those that counts have settled. */
    List<List<Limit>> leftToTiming() {
        List<List<Limit>> left =
                judge.limits().stream().<List<Limit>>map(ArrayList::new).toList();
        for (Check check : settledByCounts()) {
            left.get(experiment.variants().indexOf(experiment.variant(check.variant())))
                    .remove(check.limit());
        }
        return left;
    }

    /** Whether the count finds no change where every timed fork does, and too few are in to believe them. */
    boolean awaitsForks() {
        return timed.forks() < FORKS_TO_OVERRULE_COUNT
                && doubts.stream()
                        .filter(check -> check.limit().isRelative() && !overlaps(check))
                        .flatMap(check -> exact(check).stream())
                        .anyMatch(exact -> exact.status() == Check.Status.HOLDS);
    }

    private boolean overlaps(Check check) {
        return timed.overlaps(timed.variant(check.variant()).orElseThrow(), check.limit());
    }

    private Optional<Check> exact(Check check) {
        Limit limit = check.limit();
        return counts.settle(List.of(limit))
                .flatMap(settled -> counts.check(settled, check.variant(), limit, 0))
                .filter(exact -> exact.status() == Check.Status.HOLDS
                        || (exact.status() == Check.Status.BROKEN && limit.isRelative()));
    }
}
