package io.perfscenario.internal.run;

import io.perfscenario.internal.measure.Measured;
import io.perfscenario.internal.model.Baseline;
import io.perfscenario.internal.model.Cause;
import io.perfscenario.internal.model.Check;
import io.perfscenario.internal.model.Plan;
import io.perfscenario.internal.model.Profile;
import io.perfscenario.internal.model.Reference;
import io.perfscenario.internal.model.SideResult;
import io.perfscenario.internal.reference.Commits;
import io.perfscenario.internal.stats.Judge;
import io.perfscenario.internal.stats.Look;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A finished trial, judged.
 *
 * @param look the look at which it stopped
 * @param profiles one for each variant, if it is to become a baseline
 */
record Measurement(
        Trial trial,
        Judge judge,
        Look look,
        List<Check> checks,
        List<String> notes,
        List<Optional<Profile>> profiles,
        Optional<Cause> cause,
        List<String> droppedJvmArgs) {

    Baseline asBaseline(Scenario scenario) {
        List<Baseline.Recorded> variants = new ArrayList<>();
        for (Plan.Variation variant : scenario.plan().variants()) {
            int index = variants.size();
            variants.add(new Baseline.Recorded(
                    variant.name(),
                    Comparability.recordable(variant.jvmArgs()),
                    trial.values(trial.now(index)),
                    profiles.get(index)));
        }
        return new Baseline(
                scenario.name().key(),
                LocalDate.now(ZoneOffset.UTC),
                Commits.head(scenario.project().module()),
                scenario.machine(),
                scenario.plan().workload(),
                trial.usualIterations(),
                variants);
    }

    List<SideResult> sides(Scenario scenario) {
        Optional<Reference.Base> base = trial.yardstick() instanceof Yardstick.Live live
                ? live.reference().base()
                : Optional.empty();
        List<SideResult> sides = new ArrayList<>();
        Lineup lineup = trial.lineup();
        for (int i = 0; i < lineup.now().size(); i++) {
            sides.add(side(scenario, lineup.now().get(i), SideResult.Role.NOW, trial.now(i), Optional.empty()));
            if (!lineup.references().isEmpty()) {
                sides.add(side(
                        scenario, lineup.references().get(i), SideResult.Role.REFERENCE, trial.reference(i), base));
            }
            if (trial.yardstick() instanceof Yardstick.Stored stored) {
                Baseline baseline = stored.baseline();
                Baseline.Recorded recorded = trial.recorded(i).orElseThrow();
                sides.add(new SideResult(
                        recorded.name(),
                        SideResult.Role.BASELINE,
                        recordedWhen(baseline),
                        baseline.machine().jvm() + " " + baseline.machine().java(),
                        "",
                        List.of(),
                        recorded.forks(),
                        List.of()));
            }
        }
        return sides;
    }

    static String recordedWhen(Baseline baseline) {
        return "recorded " + baseline.date()
                + baseline.commit().map(commit -> " at " + commit).orElse("");
    }

    private SideResult side(
            Scenario scenario,
            Lineup.Entry entry,
            SideResult.Role role,
            List<Measured> forks,
            Optional<Reference.Base> base) {
        Measured first = forks.get(0);
        return new SideResult(
                entry.variant(),
                role,
                entry.build(),
                first.jvm().name(),
                first.jvm().collector(),
                Loading.labels(first, scenario, base),
                trial.values(forks),
                forks.stream().map(Measured::sample).toList());
    }
}
