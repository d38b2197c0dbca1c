package io.perfscenario.internal.flow;

import io.perfscenario.internal.build.git.Commits;
import io.perfscenario.internal.compare.Scenario;
import io.perfscenario.internal.compare.StoredWork;
import io.perfscenario.internal.measure.CountedFork;
import io.perfscenario.internal.plan.CallPattern;
import io.perfscenario.internal.plan.CountedCalls;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.WorkKind;
import io.perfscenario.internal.profile.CountedCause;
import io.perfscenario.internal.profile.CountedCauses;
import io.perfscenario.internal.protocol.CountRequest;
import io.perfscenario.internal.protocol.UserFailure;
import io.perfscenario.internal.protocol.WorkSample;
import io.perfscenario.internal.report.Phrases;
import io.perfscenario.internal.result.WorkBaseline;
import io.perfscenario.internal.stats.Budget;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.CountJudge;
import io.perfscenario.internal.stats.Samples;
import io.perfscenario.internal.stats.Stop;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The counting forks of a trial so far. They are taken when something asks for them, one at a time. */
final class Counting {
    private final Trial trial;
    private final Plan plan;
    private final StoredWork stored;
    private final Set<CallPattern> patterns = new LinkedHashSet<>();
    private Optional<Throwable> failure = Optional.empty();
    private int rounds;
    private Duration spent = Duration.ZERO;

    Counting(Trial trial) {
        this.trial = trial;
        plan = trial.scenario().plan();
        stored = trial.comparison().usesBaselines() ? trial.scenario().storedWork() : StoredWork.NOT_NEEDED;
        plan.limits().flatMap(limit -> limit.metric().pattern().stream()).forEach(patterns::add);
    }

    /** Counts until these limits are decided, for each variant, and returns why it stopped. */
    Stop settle(List<List<Limit>> limits) {
        limits.stream().flatMap(List::stream).forEach(limit -> include(limit.metric()));
        CountJudge judge = new CountJudge(limits, records());
        while (true) {
            Optional<Stop> stop = judge.stop(evidence(), budget());
            if (stop.isPresent()) {
                return stop.get();
            }
            addRound();
            printRound();
        }
    }

    /**
     * The same for counts that no limit needs, and returns whether there are any. Someone who has fixed the number of
     * calls gets no others, and a failure is only noted.
     */
    boolean offer(List<Limit> limits) {
        return attempt(() -> settle(forAll(limits)));
    }

    /** The same for one more count of this build, and of the reference if that is wanted. */
    void offerRound(boolean withReference) {
        attempt(() -> {
            addRound(withReference);
            printRound();
        });
    }

    private boolean attempt(Runnable counts) {
        if (rounds == 0 && !plan.allowsExtraForks()) {
            return false;
        }
        try {
            if (failure.isEmpty()) {
                counts.run();
            }
        } catch (UserFailure | UncheckedIOException e) {
            failure = Optional.of(e instanceof UserFailure failed ? failed.thrown() : e);
            trial.scenario().module().print(ProgressText.countingFailed(failure.get()));
            trial.sides()
                    .map(TrialSide::counts)
                    .forEach(all -> all.subList(Math.min(rounds, all.size()), all.size())
                            .clear());
        }
        return failure.isEmpty();
    }

    List<List<Limit>> forAll(List<Limit> limits) {
        return plan.variants().stream().map(variant -> limits).toList();
    }

    /** An assertion may name calls that the forks so far did not look for. */
    void include(Metric metric) {
        if (metric.pattern().filter(patterns::add).isPresent()) {
            if (patterns.size() > CallPattern.MAX_PER_SCENARIO) {
                throw CallPattern.tooMany();
            }
            trial.scenario().code().requireMethods(metric.pattern().orElseThrow());
            trial.sides().forEach(side -> side.counts().clear());
            rounds = 0;
        }
    }

    void addRound() {
        addRound(true);
    }

    private void addRound(boolean withReference) {
        if (plan.counts().inTestJvm()) {
            throw Refusals.countingNeedsForks();
        }
        long start = System.nanoTime();
        for (TrialVariant variant : trial.variants()) {
            variant.now().counts().add(count(variant, variant.now()));
            variant.reference()
                    .filter(any -> withReference)
                    .ifPresent(side -> side.counts().add(countReference(variant, side)));
        }
        rounds++;
        spent = spent.plusNanos(System.nanoTime() - start);
    }

    void printRound() {
        trial.scenario().module().print(ProgressText.counted(trial.scenario().name(), evidence()));
    }

    private CountedFork countReference(TrialVariant variant, TrialSide side) {
        CachedCounts cache = new CachedCounts(trial);
        return rounds > 0
                ? count(variant, side)
                : cache.find(variant).orElseGet(() -> cache.keep(variant, count(variant, side)));
    }

    private CountedFork count(TrialVariant variant, TrialSide side) {
        CountRequest request = new CountRequest(
                List.copyOf(patterns), calls(variant), plan.counts().iterations());
        return trial.forks()
                .count(List.of(side.side()), plan.workload(), request)
                .get(0);
    }

    /** All that is compared makes the same calls, so that periodic work falls alike. Sizes are too far apart for that. */
    private Optional<CountedCalls> calls(TrialVariant variant) {
        TrialVariant first =
                plan.growth().isPresent() ? variant : trial.variants().get(0);
        return recorded(variant)
                .map(WorkBaseline.Recorded::calls)
                .or(() -> first.now().firstCount().map(WorkSample::calls));
    }

    /** The limit judged on the counts so far; empty if there is nothing to set it against. */
    Optional<Check> check(String variant, Limit limit, Stop stop, int otherLimits) {
        Samples evidence = evidence();
        return CountJudge.check(evidence, evidence.variant(variant).orElseThrow(), limit, stop, otherLimits)
                .map(check -> isInDoubt(check) ? check.undecided() : check);
    }

    /** Code without counters may hide a loss, and another build of the JDK may feign one. */
    private boolean isInDoubt(Check check) {
        return check.status() == Check.Status.HOLDS ? !uncounted().isEmpty() : mayBeTheJdk(check);
    }

    boolean mayBeTheJdk(Check check) {
        Limit limit = check.limit();
        TrialVariant variant = trial.variant(check.variant());
        if (!limit.needsReference()
                || otherJdk().isEmpty()
                || limit.excess(check.observed().value()) <= 1) {
            return false;
        }
        WorkSample now = variant.now().firstCount().orElseThrow();
        double rise = now.graph().riseWithinJdk(recorded(variant).orElseThrow().graph(), limit.metric());
        double left = 1 - rise / now.metrics().getOrDefault(limit.metric().key(), 1.0);
        return limit.excess(check.observed().value() * left) <= 1;
    }

    /** The work baseline's JDK, if it is another build than today's. */
    Optional<String> otherJdk() {
        return stored.baseline().map(WorkBaseline::jdk).filter(jdk -> !jdk.equals(jdk()));
    }

    String jdk() {
        return Phrases.jdk(
                trial.variants().get(0).now().counts().get(0).jvm().name(),
                trial.scenario().machine());
    }

    List<String> uncounted() {
        return listed(WorkSample::uncounted);
    }

    List<String> coarse() {
        return listed(WorkSample::coarse);
    }

    private List<String> listed(Function<WorkSample, List<String>> names) {
        return trial.sides()
                .flatMap(side -> side.counts().stream())
                .flatMap(fork -> names.apply(fork.count()).stream())
                .distinct()
                .toList();
    }

    Samples evidence() {
        return new Samples(
                plan.workload(),
                trial.variants().stream()
                        .map(variant -> new Samples.Variant(
                                variant.name(),
                                variant.now().countedValues(),
                                variant.reference()
                                        .map(TrialSide::countedValues)
                                        .or(() -> recorded(variant).map(WorkBaseline.Recorded::forks))
                                        .orElse(List.of())))
                        .toList(),
                false);
    }

    /** Where the variant has more of the metric than the side that a limit sets it against, or else the most. */
    Optional<CountedCause> cause(TrialVariant variant, Limit limit, Metric metric) {
        return variant.now()
                .firstCount()
                .map(Counting::side)
                .flatMap(now -> CountedCauses.between(metric, now, other(variant, limit))
                        .or(() -> CountedCauses.between(metric, now, Optional.empty())));
    }

    private static CountedCauses.Side side(WorkSample count) {
        return new CountedCauses.Side(count.metrics(), count.graph());
    }

    private Optional<CountedCauses.Side> other(TrialVariant variant, Limit limit) {
        List<TrialVariant> all = trial.variants();
        Optional<TrialSide> live = switch (limit.basis()) {
            case FIRST_VARIANT, FIRST_SIZE -> Optional.of(all.get(0).now());
            case SIZE_BEFORE -> Optional.of(all.get(all.indexOf(variant) - 1).now());
            case REFERENCE, ABSOLUTE, TIMETABLE -> variant.reference();
        };
        // The first may be from the cache, and then has this build's calls between methods.
        return live.flatMap(side -> side.counts().stream().reduce((earlier, later) -> later))
                .map(CountedFork::count)
                .map(Counting::side)
                .or(() -> recorded(variant)
                        .map(old -> new CountedCauses.Side(old.forks().get(0).metrics(), old.graph())));
    }

    Optional<WorkBaseline.Recorded> recorded(TrialVariant variant) {
        return stored.baseline().flatMap(baseline -> baseline.variant(variant.name()));
    }

    StoredWork stored() {
        return stored;
    }

    boolean hasReference() {
        return trial.comparison().reference().isPresent() || stored.baseline().isPresent();
    }

    /** Whether the counts are to become the work baseline, if the scenario ends as recorded. */
    boolean records() {
        return trial.scenario()
                .verdicts()
                .records(stored.missing().filter(any -> plan.needsCountedReference() || trial.records()));
    }

    /** What to record, if there are counts and they are wanted. */
    Optional<WorkBaseline> baseline() {
        if (rounds == 0 || !records()) {
            return Optional.empty();
        }
        Scenario scenario = trial.scenario();
        return Optional.of(new WorkBaseline(
                scenario.name().key(),
                LocalDate.now(ZoneOffset.UTC),
                Commits.head(scenario.project().module()),
                jdk(),
                WorkKind.VERSION,
                plan.workload().threads(),
                plan.workload().opsPerCall(),
                scenario.testCode().fingerprint(),
                trial.variants().stream()
                        .map(variant -> {
                            WorkSample first = variant.now().firstCount().orElseThrow();
                            return new WorkBaseline.Recorded(
                                    variant.name(),
                                    first.calls(),
                                    variant.now().countedValues(),
                                    first.graph().forBaseline());
                        })
                        .toList()));
    }

    /** The number of forks that the user gives is for timing, if there is any, and then only caps a count. */
    private Budget budget() {
        return new Budget(
                plan.counts()
                        .forks()
                        .filter(forks -> forks > 0 && (!plan.isTimed() || forks < CountJudge.FORKS_TO_FAIL)),
                plan.budget(),
                spent);
    }

    Optional<Throwable> failure() {
        return failure;
    }

    int rounds() {
        return rounds;
    }
}
