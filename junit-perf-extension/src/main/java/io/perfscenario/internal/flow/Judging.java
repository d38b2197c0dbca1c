package io.perfscenario.internal.flow;

import io.perfscenario.Verdict;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.Judge;
import io.perfscenario.internal.stats.Look;
import io.perfscenario.internal.stats.Samples;
import io.perfscenario.internal.stats.Stop;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Takes forks until the limits are decided: first those on counts, which are cheap, and then those on time. */
final class Judging {
    private static final int FORKS_TO_SHOW_ALLOCATION = 3;

    /** By then, it is past luck that all forks of one side had escape analysis and none of the other's. */
    private static final int FORKS_TO_OVERRULE_COUNT = 6;

    private final Trial trial;
    private final Counting counting;
    private final List<List<Limit>> timed = new ArrayList<>();
    private final List<Check> counted = new ArrayList<>();
    private Optional<Stop> stop = Optional.empty();

    private Judging(Trial trial, Gate gate) {
        this.trial = trial;
        counting = trial.counting();
        gate.limits().forEach(limits -> timed.add(new ArrayList<>(plan().timed(limits))));
    }

    static Judging of(Trial trial, Gate gate) {
        Judging judging = new Judging(trial, gate);
        if (trial.isMeasured()) {
            judging.count(gate.limits().stream().map(judging.plan()::counted).toList());
        }
        if (trial.isTimed()) {
            judging.time();
        }
        return judging;
    }

    private Plan plan() {
        return trial.scenario().plan();
    }

    private void count(List<List<Limit>> limits) {
        int all = limits.stream().mapToInt(List::size).sum();
        if (all > 0 || !trial.isTimed()) {
            Stop why = counting.settle(limits);
            stop = Optional.of(why);
            for (int i = 0; i < limits.size(); i++) {
                String variant = trial.variants().get(i).name();
                limits.get(i)
                        .forEach(limit ->
                                counting.check(variant, limit, why, all - 1).ifPresent(counted::add));
            }
        }
    }

    private void time() {
        new EarlierForks(trial).resume();
        while (!isLost()) {
            boolean awaitsForks = settleAllocation();
            new WorkChanges(trial).countIfWanted(judge());
            stop = judge().stop(trial.timing().evidence(), trial.timing().budget());
            if (stop.isPresent() && !(awaitsForks && stop.get() != Stop.GIVEN_FORKS)) {
                return;
            }
            trial.timing().addRound();
            trial.timing().printRound();
        }
        stop = Optional.of(Stop.DECIDED);
    }

    /** Whether a count has failed the test already, and nobody wants the timed figures. */
    private boolean isLost() {
        return Verdicts.of(counted) == Verdict.REGRESSED
                && trial.scenario().isIn(Settings.Mode.CHECK)
                && !plan().inspectsResult();
    }

    /** Hands limits on allocation to the count where it can settle them. Returns whether one needs more timed forks. */
    private boolean settleAllocation() {
        boolean awaitsForks = false;
        Samples evidence = trial.timing().evidence();
        for (int i = 0; i < timed.size() && evidence.forks() >= FORKS_TO_SHOW_ALLOCATION; i++) {
            Samples.Variant variant = evidence.variants().get(i);
            for (Limit limit : List.copyOf(timed.get(i))) {
                Optional<Check> check = judge().check(evidence, variant, limit, Look.INTERIM, 0);
                Optional<Check> exact = check.flatMap(this::exactAllocation);
                if (exact.isPresent() && evidence.overlaps(variant, limit)) {
                    timed.get(i).remove(limit);
                    counted.add(exact.get());
                } else {
                    awaitsForks |= limit.isRelative()
                            && evidence.forks() < FORKS_TO_OVERRULE_COUNT
                            && exact.filter(it -> it.status() == Check.Status.HOLDS)
                                    .isPresent();
                }
            }
        }
        return awaitsForks;
    }

    /**
     * Escape analysis removes objects in some JVMs and not in others, so timed forks can differ on the same code. The
     * count has every object, so it can show a change, and that an absolute ceiling holds.
     */
    Optional<Check> exactAllocation(Check timedCheck) {
        Limit limit = timedCheck.limit();
        if (!limit.metric().equals(Metric.ALLOCATION)
                || timedCheck.status() == Check.Status.HOLDS
                || (limit.needsReference() && !counting.hasReference())
                || !counting.offer(List.of(limit))) {
            return Optional.empty();
        }
        return counting.check(timedCheck.variant(), limit, counting.settle(counting.forAll(List.of(limit))), 0)
                .filter(exact -> exact.status() == Check.Status.HOLDS
                        || (exact.status() == Check.Status.BROKEN && limit.isRelative()));
    }

    /** Of the limits that are left to timing. */
    Judge judge() {
        return trial.timing().judge(timed);
    }

    /** Why measuring ended; empty if nothing was measured. */
    Optional<Stop> stop() {
        return stop;
    }

    List<Check> checks() {
        return Stream.concat(
                        counted.stream(),
                        stop
                                .filter(any -> trial.isTimed())
                                .map(why -> judge().checks(trial.timing().evidence(), why.look()))
                                .orElse(List.of())
                                .stream())
                .toList();
    }

    /** Those of the checks that rest on counts. */
    List<Check> counted() {
        return counted;
    }
}
