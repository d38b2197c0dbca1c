package io.perfscenario.internal.run;

import io.perfscenario.internal.measure.Forks;
import io.perfscenario.internal.measure.JvmArguments;
import io.perfscenario.internal.measure.Measured;
import io.perfscenario.internal.measure.Pace;
import io.perfscenario.internal.measure.Side;
import io.perfscenario.internal.measure.SideFailure;
import io.perfscenario.internal.measure.Stage;
import io.perfscenario.internal.measure.Turns;
import io.perfscenario.internal.model.Against;
import io.perfscenario.internal.model.Cause;
import io.perfscenario.internal.model.Check;
import io.perfscenario.internal.model.Counts;
import io.perfscenario.internal.model.Limit;
import io.perfscenario.internal.model.Plan;
import io.perfscenario.internal.model.Profile;
import io.perfscenario.internal.model.Settings;
import io.perfscenario.internal.model.Workload;
import io.perfscenario.internal.protocol.Jvm;
import io.perfscenario.internal.stats.Judge;
import io.perfscenario.internal.stats.Look;
import io.perfscenario.internal.worker.LocalWorker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Measures one scenario until its evidence decides. */
public final class ScenarioRun {
    /** For a table, a health check or the user's own assertions, which no limit tells when to stop. */
    private static final int FORKS_FOR_A_PICTURE = 6;

    private static final Pace ONE_CALL = new Pace(Counts.ONE_CALL, Workload.PLAIN, false, 1);

    private final Scenario scenario;
    private final Plan plan;
    private final JvmArguments jvmArguments = JvmArguments.ofThisJvm();
    private final Forks forks;
    private final Function<Workload, LocalWorker> here;
    private final long start = System.nanoTime();

    /** The function makes a worker for the test's own JVM. */
    public ScenarioRun(Scenario scenario, Function<Workload, LocalWorker> here) {
        this.scenario = scenario;
        this.here = here;
        plan = scenario.plan();
        forks = new Forks(
                scenario.assignment(),
                jvmArguments,
                scenario.project().module(),
                scenario.settings().timeout());
    }

    /** Measures and judges. Nothing is written until the findings are concluded. */
    public Findings run() {
        Yardstick yardstick = Yardsticks.choose(scenario);
        Gate gate = Gate.of(scenario, yardstick);
        while (true) {
            try {
                return attempt(
                        yardstick instanceof Yardstick.Lacking && !plan.needsReference()
                                ? new Yardstick.Unneeded()
                                : yardstick,
                        gate);
            } catch (Unfit unfit) {
                yardstick = unfit.instead;
            }
        }
    }

    /** Calls the scenario once in the test's JVM. */
    public void callOnce() {
        inTestJvm(ONE_CALL);
    }

    /** Calls the scenario once for each variant, each in a fork, on this build. */
    public void callEachVariantOnce() {
        for (Side side : Lineup.of(scenario, new Yardstick.Unneeded()).sides()) {
            forks.round(List.of(side), ONE_CALL, false);
        }
    }

    private Findings attempt(Yardstick yardstick, Gate gate) {
        if (yardstick instanceof Yardstick.Lacking && !isWorthMeasuringAlone()) {
            return new Findings(scenario, yardstick, gate, Optional.empty(), start);
        }
        Lineup lineup = Lineup.of(scenario, yardstick);
        Trial trial = new Trial(scenario, yardstick, lineup, usualIterations(yardstick, lineup));
        Judge judge = new Judge(gate.limits(), leastForks(yardstick), yardstick instanceof Yardstick.Recording);
        long measuringStart = System.nanoTime();
        Optional<Look> look = Optional.empty();
        while (look.isEmpty()) {
            trial.add(round(trial));
            Soundness.check(scenario, trial).ifPresent(instead -> {
                throw new Unfit(instead);
            });
            scenario.console().accept(Progress.line(scenario, trial));
            look = stopsAt(trial, judge, Duration.ofNanos(System.nanoTime() - measuringStart));
        }
        Soundness.requireLimitedMeasures(plan, trial.evidence());
        Duration roundTime =
                Duration.ofNanos(System.nanoTime() - measuringStart).dividedBy(trial.forks());
        return new Findings(
                scenario, yardstick, gate, Optional.of(examine(trial, judge, look.get(), roundTime)), start);
    }

    /**
     * What a run hook resets is paid for once a run, so a count per operation depends on the calls in a run. Where such a
     * count is judged, all forks make as many as the baseline's did, or as an extra fork finds.
     */
    private Optional<Long> usualIterations(Yardstick yardstick, Lineup lineup) {
        boolean matters = scenario.hasRunHooks()
                && plan.counts().iterations().isEmpty()
                && !plan.counts().inTestJvm()
                && (scenario.inspected()
                        || plan.limits()
                                .anyMatch(limit ->
                                        limit.isRelative() && !limit.measure().isTimed()));
        if (!matters) {
            return Optional.empty();
        }
        if (yardstick instanceof Yardstick.Stored stored) {
            return stored.baseline().iterations();
        }
        scenario.console().accept(scenario.name().title() + ": calibrating in an extra fork");
        Counts oneRun = new Counts(plan.counts().warmups(), Optional.of(1), Optional.empty(), Optional.empty());
        Measured fork = forks.round(
                        List.of(lineup.now().get(0).side()), new Pace(oneRun, plan.workload(), false, 1), false)
                .get(0);
        return Optional.of(Math.max(
                1, fork.sample().runs().get(0).calls() / plan.workload().threads()));
    }

    private Measurement examine(Trial trial, Judge judge, Look look, Duration roundTime) {
        List<Check> checks = judge.checks(trial.evidence(), look);
        List<String> notes = new ArrayList<>(Notes.on(scenario, trial, checks, roundTime));
        if (forks.runsOneAtATime()) {
            notes.add("A side works in the background and this system cannot suspend it, so the sides ran one after the"
                    + " other instead of taking turns.");
        }
        Profiler profiler = new Profiler(scenario, forks, trial, notes);
        boolean keeps = judge.recording() && checks.stream().noneMatch(check -> check.status() == Check.Status.BROKEN);
        List<Optional<Profile>> profiles = IntStream.range(
                        0, keeps ? plan.variants().size() : 0)
                .mapToObj(profiler::forBaseline)
                .toList();
        Optional<Cause> cause = keeps ? Optional.empty() : profiler.cause(checks);
        List<String> dropped = plan.counts().inTestJvm() ? List.of() : jvmArguments.dropped();
        return new Measurement(trial, judge, look, checks, notes, profiles, cause, dropped);
    }

    private Optional<Look> stopsAt(Trial trial, Judge judge, Duration spent) {
        Optional<Integer> given = plan.counts().forks();
        if (given.isPresent()) {
            return trial.forks() >= given.get() ? Optional.of(Look.ONLY) : Optional.empty();
        }
        return judge.stopsAt(trial.evidence(), spent.compareTo(plan.budget()) >= 0);
    }

    private List<Measured> round(Trial trial) {
        Yardstick yardstick = trial.yardstick();
        boolean probed = yardstick instanceof Yardstick.Stored
                || yardstick instanceof Yardstick.Recording
                || scenario.inspected()
                || plan.limits()
                        .anyMatch(
                                limit -> !limit.isRelative() && limit.measure().isTimed());
        long callsWanted = plan.limits()
                .mapToLong(limit -> limit.measure().callsNeeded())
                .max()
                .orElse(1);
        Pace pace = new Pace(plan.counts(), plan.workload(), probed, callsWanted, trial.usualIterations());
        if (plan.counts().inTestJvm()) {
            return List.of(inTestJvm(pace));
        }
        try {
            return forks.round(trial.lineup().sides(), pace, trial.forks() == 0);
        } catch (SideFailure failure) {
            throw Soundness.afterFailure(scenario, trial, failure)
                    .<RuntimeException>map(Unfit::new)
                    .orElse(failure);
        }
    }

    private Measured inTestJvm(Pace pace) {
        try (LocalWorker worker = here.apply(pace.workload())) {
            Turns turns = new Turns(List.of(worker), pace, new Random(), System::nanoTime);
            turns.warmUp();
            return new Measured(turns.measure(Stage.OPEN).get(0), Jvm.current(), Map.of());
        }
    }

    private boolean isWorthMeasuringAlone() {
        return scenario.isIn(Settings.Mode.REPORT)
                || scenario.inspected()
                || plan.limits().anyMatch(limit -> limit.basis() != Limit.Basis.REFERENCE);
    }

    private int leastForks(Yardstick yardstick) {
        boolean healthCheck = yardstick instanceof Yardstick.Live live && live.against() instanceof Against.Self;
        return healthCheck || plan.hasVariants() || scenario.inspected() ? FORKS_FOR_A_PICTURE : 1;
    }

    /** The yardstick turned out not to fit the scenario. */
    private static final class Unfit extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final transient Yardstick instead;

        Unfit(Yardstick instead) {
            super(null, null, false, false);
            this.instead = instead;
        }
    }
}
