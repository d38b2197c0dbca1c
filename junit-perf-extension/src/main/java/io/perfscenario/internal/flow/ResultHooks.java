package io.perfscenario.internal.flow;

import io.perfscenario.PerfResult;
import io.perfscenario.internal.compare.Experiment;
import io.perfscenario.internal.compare.Gate;
import io.perfscenario.internal.compare.Scenario;
import io.perfscenario.internal.evidence.Counts;
import io.perfscenario.internal.evidence.Evidence;
import io.perfscenario.internal.evidence.Observation;
import io.perfscenario.internal.evidence.Reach;
import io.perfscenario.internal.evidence.Timings;
import io.perfscenario.internal.plan.CallPattern;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.protocol.UserFailure;
import io.perfscenario.internal.protocol.UserFailures;
import io.perfscenario.internal.report.Headlines;
import io.perfscenario.internal.report.Phrases;
import io.perfscenario.internal.report.PlainText;
import io.perfscenario.internal.stats.Check;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** Runs the user's methods that take the result. What they ask becomes evidence, and may call for more counts. */
final class ResultHooks {
    private final Scenario scenario;
    private final Experiment experiment;
    private final Gate gate;
    private final UnaryOperator<Evidence> gather;
    private final UserFailures failures = new UserFailures();
    private Evidence evidence = Evidence.none();

    ResultHooks(Scenario scenario, Experiment experiment, Gate gate, UnaryOperator<Evidence> gather) {
        this.scenario = scenario;
        this.experiment = experiment;
        this.gate = gate;
        this.gather = gather;
    }

    /** A broken assertion ends its hook and counts towards the verdict. */
    Evidence run(Evidence measured) {
        evidence = measured;
        if (!experiment.needsMeasuring() || new Reach(experiment, evidence).isFinal()) {
            return evidence;
        }
        for (Consumer<PerfResult> hook : scenario.code().resultHooks()) {
            try {
                hook.accept(new JudgedResult(
                        this,
                        scenario.name().title(),
                        experiment.variants().get(0).name()));
            } catch (BrokenAssertion judgedWithTheLimits) {
                // It is in the evidence.
            } catch (Throwable other) {
                failures.add(other);
            }
        }
        return evidence;
    }

    /** Throws what the hooks threw, other than broken assertions. */
    void throwFailure(Conclusion conclusion) {
        Optional<Throwable> thrown = failures.first();
        if (thrown.isPresent() && !(thrown.get() instanceof TestAbortedException && conclusion.outranksAssumption())) {
            throw new UserFailure(thrown.get());
        }
    }

    Timings timings() {
        return new Timings(experiment, evidence);
    }

    Judgement judgement() {
        return new Judgement(experiment, evidence);
    }

    /** Counts until the metric has a value. */
    void count(Metric metric) {
        ask(new Observation.Read(metric), metric);
    }

    /** One that is undecided does not end the hook, so it hides none after it. */
    void assertThat(String variant, Limit written) {
        Limit limit = gate.inForce(variant, written);
        Observation.Asserted asserted = new Observation.Asserted(variant, limit);
        ask(asserted, limit.metric());
        Optional<Check> broken = judgement().check(asserted).filter(check -> check.status() == Check.Status.BROKEN);
        if (broken.isPresent() && !Verdicts.under(experiment).tolerates(limit)) {
            String reference = Phrases.reference(experiment.comparison().live().isEmpty());
            throw new BrokenAssertion(Headlines.of(
                    scenario.name().title(),
                    broken.get(),
                    scenario.plan().workload(),
                    reference,
                    timings().summary(broken.get())));
        }
    }

    private void ask(Observation question, Metric metric) {
        metric.pattern().ifPresent(scenario.code()::requireMethods);
        Evidence asked = evidence.plus(question);
        if (new Counts(experiment, asked).patterns().size() > CallPattern.MAX_PER_SCENARIO) {
            throw CallPattern.tooMany();
        }
        evidence = gather.apply(asked);
    }

    private static final class BrokenAssertion extends AssertionFailedError {
        private static final long serialVersionUID = 1L;

        BrokenAssertion(String headline) {
            super(PlainText.logLine(headline));
        }
    }
}
