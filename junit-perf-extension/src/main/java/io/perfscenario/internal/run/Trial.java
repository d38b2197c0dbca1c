package io.perfscenario.internal.run;

import io.perfscenario.internal.measure.Measured;
import io.perfscenario.internal.model.Baseline;
import io.perfscenario.internal.model.ForkValues;
import io.perfscenario.internal.stats.Evidence;
import io.perfscenario.internal.stats.Reduction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The forks of one scenario so far. */
final class Trial {
    private final Scenario scenario;
    private final Yardstick yardstick;
    private final Lineup lineup;
    private final Optional<Long> usualIterations;
    private final List<List<Measured>> rounds = new ArrayList<>();

    Trial(Scenario scenario, Yardstick yardstick, Lineup lineup, Optional<Long> usualIterations) {
        this.usualIterations = usualIterations;
        this.scenario = scenario;
        this.yardstick = yardstick;
        this.lineup = lineup;
    }

    /** Adds a fork for each side, in the lineup's order. */
    void add(List<Measured> round) {
        rounds.add(round);
    }

    int forks() {
        return rounds.size();
    }

    Yardstick yardstick() {
        return yardstick;
    }

    Optional<Long> usualIterations() {
        return usualIterations;
    }

    Lineup lineup() {
        return lineup;
    }

    Stream<Measured> all() {
        return rounds.stream().flatMap(List::stream);
    }

    List<Measured> now(int variant) {
        return rounds.stream().map(round -> round.get(variant)).toList();
    }

    List<Measured> forksOf(Lineup.Entry entry) {
        return now(lineup.sides().indexOf(entry.side()));
    }

    /** Empty unless the reference is live. */
    List<Measured> reference(int variant) {
        return lineup.references().isEmpty() ? List.of() : now(lineup.now().size() + variant);
    }

    Optional<Baseline.Recorded> recorded(int variant) {
        return yardstick instanceof Yardstick.Stored stored
                ? stored.baseline().variant(lineup.now().get(variant).variant())
                : Optional.empty();
    }

    Evidence evidence() {
        List<Evidence.Arm> arms = new ArrayList<>();
        for (int i = 0; i < lineup.now().size(); i++) {
            List<ForkValues> reference =
                    recorded(i).map(Baseline.Recorded::forks).orElse(values(reference(i)));
            arms.add(new Evidence.Arm(lineup.now().get(i).variant(), values(now(i)), reference));
        }
        return new Evidence(
                scenario.plan().workload(), arms, !lineup.references().isEmpty());
    }

    List<ForkValues> values(List<Measured> forks) {
        return forks.stream()
                .map(fork -> Reduction.of(
                        fork.sample(), scenario.plan().workload(), fork.jvm().cores()))
                .toList();
    }
}
