package io.perfscenario.internal.flow;

import io.perfscenario.PerfResult;
import io.perfscenario.Verdict;
import io.perfscenario.internal.compare.Scenario;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.protocol.UserFailure;
import io.perfscenario.internal.protocol.UserFailures;
import io.perfscenario.internal.report.Headlines;
import io.perfscenario.internal.report.Phrases;
import io.perfscenario.internal.report.PlainText;
import io.perfscenario.internal.result.Decision;
import io.perfscenario.internal.result.JudgedBy;
import io.perfscenario.internal.result.NoReference;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.ForkValues;
import io.perfscenario.internal.stats.Look;
import io.perfscenario.internal.stats.Samples;
import io.perfscenario.internal.stats.Stop;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.opentest4j.AssertionFailedError;

/** A finished trial's judged limits: the scenario's own, then the user's assertions on the result. */
final class Checks {
    private final Trial trial;
    private final Judging judging;
    private final Gate gate;
    private final Verdicts verdicts;
    private final Optional<Stop> stop;
    private final List<Check> ofLimits;
    private final List<Check> asserted = new ArrayList<>();
    private final List<Check> counted;
    private final List<Limit> unchecked = new ArrayList<>();
    private boolean assertsWithoutReference;

    private Checks(Trial trial, Judging judging, Gate gate) {
        this.trial = trial;
        this.judging = judging;
        this.gate = gate;
        verdicts = trial.scenario().verdicts();
        stop = judging.stop();
        ofLimits = judging.checks();
        counted = new ArrayList<>(judging.counted());
    }

    static Checks ofLimits(Trial trial, Judging judging, Gate gate) {
        for (TrialVariant variant : trial.variants()) {
            List<Limit> limits = variant.plan().limits();
            for (Limit limit :
                    trial.isTimed() ? limits : trial.scenario().plan().counted(limits)) {
                Samples.Variant evidence =
                        trial.evidence(limit.metric()).variant(variant.name()).orElseThrow();
                require(evidence.now(), limit.metric(), false);
                if (limit.needsReference() && !evidence.reference().isEmpty()) {
                    require(evidence.reference(), limit.metric(), true);
                }
            }
        }
        return new Checks(trial, judging, gate);
    }

    /** A limit on something that was never measured must not pass. */
    private static void require(List<ForkValues> forks, Metric metric, boolean ofReference) {
        if (!ForkValues.hold(forks, metric)) {
            throw Refusals.notMeasured(metric, ofReference);
        }
    }

    /** Runs them all. A broken assertion ends its hook and counts towards the verdict; any other failure is thrown. */
    void runResultHooks() {
        if (!trial.isMeasured()) {
            return;
        }
        UserFailures failures = new UserFailures();
        PerfResult result =
                new JudgedResult(trial, this, trial.variants().get(0).name());
        for (Consumer<PerfResult> hook : trial.scenario().code().resultHooks()) {
            try {
                hook.accept(result);
            } catch (BrokenAssertion broken) {
                asserted.add(broken.check);
            } catch (Throwable other) {
                failures.add(other);
            }
        }
        failures.first().ifPresent(thrown -> {
            throw new UserFailure(thrown);
        });
    }

    /** One that is undecided does not end the hook, so it hides none after it. */
    void assertThat(String variant, Limit written) {
        Limit limit = gate.accepted()
                .map(accepted -> accepted.applyTo(variant, written))
                .orElse(written);
        if (!trial.isTimed() && !limit.canBeCounted()) {
            unchecked.add(limit);
            return;
        }
        Optional<Check> check =
                limit.metric().isCounted() || !trial.isTimed() ? count(variant, limit) : time(variant, limit);
        assertsWithoutReference |= check.isEmpty();
        if (check.isPresent() && check.get().status() == Check.Status.BROKEN && !verdicts.tolerates(limit)) {
            Scenario scenario = trial.scenario();
            throw new BrokenAssertion(
                    Headlines.of(
                            scenario.name().title(),
                            check.get(),
                            scenario.plan().workload(),
                            Phrases.reference(trial.comparison().usesBaselines())),
                    check.get());
        }
        check.ifPresent(asserted::add);
    }

    private Optional<Check> count(String variant, Limit limit) {
        Counting counting = trial.counting();
        Stop why = counting.settle(counting.forAll(List.of(limit)));
        require(counting.evidence().variant(variant).orElseThrow().now(), limit.metric(), false);
        Optional<Check> check = counting.check(variant, limit, why, ofLimits.size() + asserted.size());
        check.ifPresent(counted::add);
        return check;
    }

    private Optional<Check> time(String name, Limit limit) {
        Samples evidence = trial.timing().evidence();
        Samples.Variant variant = evidence.variant(name).orElseThrow();
        require(variant.now(), limit.metric(), false);
        Look look = stop.orElseThrow() == Stop.GIVEN_FORKS ? Look.ONLY : Look.LAST;
        Optional<Check> check = judging.judge().check(evidence, variant, limit, look, asserted.size() + 1);
        Optional<Check> exact =
                check.filter(any -> evidence.overlaps(variant, limit)).flatMap(judging::exactAllocation);
        exact.ifPresent(counted::add);
        return exact.or(() -> check);
    }

    /** On the limits and assertions that need timing, where there was none. */
    List<String> notes() {
        Plan plan = trial.scenario().plan();
        List<Limit> all =
                Stream.concat(plan.unchecked().stream(), unchecked.stream()).toList();
        return all.isEmpty() || !trial.isMeasured()
                ? List.of()
                : List.of(WorkText.notChecked(all, plan.workload().unit()));
    }

    /** Counts decide a timed scenario only by failing it. */
    Optional<JudgedBy> judgedBy(Decision decision) {
        if (trial.isUnchanged()) {
            return Optional.of(JudgedBy.UNCHANGED);
        }
        boolean byCount = !trial.isTimed()
                || (decision.verdict() == Verdict.REGRESSED
                        && counted.contains(decision.checks().get(0)));
        return Optional.of(byCount ? JudgedBy.WORK : JudgedBy.TIME).filter(any -> trial.isMeasured());
    }

    /** Of the two baselines, one that cannot be made up for by recording matters more. */
    private Optional<NoReference> noReference() {
        Optional<NoReference> ofWork = trial.counting()
                .stored()
                .missing()
                .filter(any -> trial.scenario().plan().needsCountedReference());
        return ofWork.filter(missing -> !missing.callsForRecording())
                .or(trial.comparison()::noReference)
                .or(() -> ofWork);
    }

    Verdict verdictOfLimits() {
        return new Verdicts(
                        verdicts.mode() == Settings.Mode.ACCEPT ? Settings.Mode.CHECK : verdicts.mode(),
                        verdicts.missing(),
                        false)
                .decide(ofLimits, noReference(), Optional.empty(), true)
                .verdict();
    }

    Decision decide() {
        if (trial.stoppedAtReach()) {
            return new Decision(
                    trial.isUnchanged() ? Verdict.PASSED : Verdict.NOT_COMPARED,
                    List.of(),
                    Optional.empty(),
                    stop,
                    List.of(),
                    Optional.empty());
        }
        Plan plan = trial.scenario().plan();
        Optional<NoReference> noReference = noReference()
                .or(() -> Optional.of(NoReference.because(NoReference.Reason.METRIC_NOT_HELD))
                        .filter(any -> assertsWithoutReference && !trial.records()));
        return verdicts.decide(
                Stream.concat(ofLimits.stream(), asserted.stream()).toList(),
                noReference,
                stop,
                trial.comparison().isHealthCheck() || plan.variants().size() > 1);
    }

    private static final class BrokenAssertion extends AssertionFailedError {
        private static final long serialVersionUID = 1L;

        private final transient Check check;

        BrokenAssertion(String headline, Check check) {
            super(PlainText.logLine(headline));
            this.check = check;
        }
    }
}
