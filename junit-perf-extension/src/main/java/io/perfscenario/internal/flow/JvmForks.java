package io.perfscenario.internal.flow;

import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.compare.Experiment;
import io.perfscenario.internal.compare.Scenario;
import io.perfscenario.internal.compare.VariantSides;
import io.perfscenario.internal.evidence.Observation;
import io.perfscenario.internal.fork.worker.LocalWorker;
import io.perfscenario.internal.measure.CountedFork;
import io.perfscenario.internal.measure.CountingForks;
import io.perfscenario.internal.measure.ForkLauncher;
import io.perfscenario.internal.measure.JvmArguments;
import io.perfscenario.internal.measure.Round;
import io.perfscenario.internal.measure.Side;
import io.perfscenario.internal.measure.TimedFork;
import io.perfscenario.internal.measure.TimedRound;
import io.perfscenario.internal.measure.TimingForks;
import io.perfscenario.internal.measure.WatchedFork;
import io.perfscenario.internal.measure.WatchingForks;
import io.perfscenario.internal.os.CpuQuota;
import io.perfscenario.internal.os.MachineLock;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.profile.Recordings;
import io.perfscenario.internal.protocol.UserFailure;
import io.perfscenario.internal.reach.Changes;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Carries out steps in real JVMs. Only what is timed takes a turn on the machine. */
final class JvmForks implements Forks {
    /** Two builds are compared once for all scenarios. */
    private static final Map<List<Object>, Changes> CHANGES = new ConcurrentHashMap<>();

    private final Scenario scenario;
    private final Experiment experiment;
    private final ForkLauncher launcher;
    private final WatchingForks watching;
    private final TimingForks timing;

    JvmForks(Scenario scenario, Experiment experiment) {
        this.scenario = scenario;
        this.experiment = experiment;
        boolean setsUpHere = !experiment.hasSeveralBuilds() || scenario.isIn(Settings.Mode.SMOKE);
        if (setsUpHere) {
            scenario.code().setUpHere();
        }
        launcher = new ForkLauncher(
                scenario.code().assignment(),
                JvmArguments.ofThisJvm().and(scenario.code().jvmFlags()),
                scenario.settings().timeout(),
                !setsUpHere && scenario.plan().setsUpEachBuild(),
                scenario.module().keptForks());
        watching = new WatchingForks(launcher, scenario.code().sharing());
        timing = new TimingForks(launcher, scenario.code().sharing());
    }

    @Override
    public Observation run(Step step) {
        if (step instanceof Step.Diff diff) {
            return new Observation.Diffed(diff.variant().name(), changes(diff.variant()));
        }
        if (step instanceof Step.Watch watch) {
            WatchedFork fork = watching.watch(watch.variant().now(), watch.changes(), watch.schedule(), watch.slot());
            return new Observation.Watched(watch.variant().name(), fork.met(), fork.counters(), fork.ranMainCode());
        }
        if (step instanceof Step.Count count) {
            return count(count);
        }
        return exclusively(
                () -> step instanceof Step.Time time ? time(time.round(), time.slot()) : profile((Step.Profile) step));
    }

    private Changes changes(VariantSides variant) {
        List<String> ignored = scenario.settings().ignoredResources();
        Side now = variant.now();
        Side reference = variant.reference().orElseThrow();
        return CHANGES.computeIfAbsent(List.of(now.build(), reference.build(), ignored), unknown -> {
            Changes changes =
                    Changes.between(now.build().classPath(), reference.build().classPath(), ignored);
            Optional<Reference.Base> base = experiment.comparison().reference().flatMap(Reference::base);
            return base.map(Reference.Base::workTree).map(changes::with).orElse(changes);
        });
    }

    private Observation count(Step.Count step) {
        long start = System.nanoTime();
        Iterator<CountedFork> counted = new CountingForks(launcher)
                .count(step.sides(), scenario.plan().workload(), step.request(), step.slot())
                .iterator();
        Map<Side, CountedFork> forks = new HashMap<>();
        step.sides().forEach(side -> forks.put(side, counted.next()));
        return new Observation.Counted(step.request().patterns(), forks, Duration.ofNanos(System.nanoTime() - start));
    }

    private Observation time(Round round, Optional<Integer> slot) {
        long start = System.nanoTime();
        CpuQuota.Periods before = periodsSoFar();
        TimedRound timed = scenario.plan().sizes().inTestJvm() ? inThisJvm(round) : timing.time(round, slot);
        return new Observation.Timed(
                round.arrangement(),
                !round.checksPauses().isEmpty(),
                timed,
                Duration.ofNanos(System.nanoTime() - start),
                periodsSoFar().minus(before));
    }

    private TimedRound inThisJvm(Round round) {
        try (LocalWorker worker = scenario.code().worker(scenario.plan().workload())) {
            TimedFork fork = TimingForks.inThisJvm(worker, round.schedule());
            return new TimedRound(Map.of(round.sides().get(0), fork), round.arrangement(), false, false);
        }
    }

    private CpuQuota.Periods periodsSoFar() {
        return experiment.quota().map(CpuQuota::periodsSoFar).orElse(CpuQuota.Periods.NONE);
    }

    private Observation profile(Step.Profile step) {
        Plan plan = scenario.plan();
        return new Observation.Profiled(
                step.side(),
                timing.profile(
                        step.side(),
                        step.schedule(),
                        (file, runs) ->
                                Recordings.read(file, runs, plan.workload(), plan.limitsBackground(), step.gcNanos())));
    }

    /** Waits until no other scenario is timing, and keeps the others waiting until the work is done. */
    @SuppressWarnings("try")
    private Observation exclusively(Supplier<Observation> work) {
        if (scenario.isIn(Settings.Mode.SMOKE)) {
            return work.get();
        }
        String title = scenario.name().title();
        Consumer<MachineLock.Wait> report = wait -> scenario.module()
                .print(title + " waits for the machine, " + wait.time().toSeconds() + " s so far"
                        + wait.holder()
                                .map(holder -> ". It is held by " + holder)
                                .orElse(""));
        try (MachineLock lock = MachineLock.acquire(title, report)) {
            return work.get();
        } catch (InterruptedException e) {
            throw new UserFailure(e);
        }
    }

    @Override
    public void close() {
        launcher.close();
    }
}
