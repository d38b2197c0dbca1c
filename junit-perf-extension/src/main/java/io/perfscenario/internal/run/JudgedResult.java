package io.perfscenario.internal.run;

import io.perfscenario.Metric;
import io.perfscenario.PerfResult;
import io.perfscenario.Verdict;
import io.perfscenario.internal.model.Check;
import io.perfscenario.internal.model.Limit;
import io.perfscenario.internal.model.Measure;
import io.perfscenario.internal.model.MetricResult;
import io.perfscenario.internal.model.Settings;
import io.perfscenario.internal.report.PlainText;
import io.perfscenario.internal.stats.Evidence;
import io.perfscenario.internal.stats.Look;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.opentest4j.AssertionFailedError;

/** The one kind of {@link PerfResult}. It keeps the samples, so that assertions can be judged as limits are. */
public final class JudgedResult implements PerfResult {
    private final Scenario scenario;
    private final Measurement measurement;
    private final Gate gate;
    private final Asserted asserted;
    private final Evidence evidence;
    private final Evidence.Arm arm;

    JudgedResult(Scenario scenario, Measurement measurement, Gate gate, Asserted asserted, int variant) {
        this.scenario = scenario;
        this.measurement = measurement;
        this.gate = gate;
        this.asserted = asserted;
        evidence = measurement.trial().evidence();
        arm = evidence.arms().get(variant);
    }

    @Override
    public String scenario() {
        return scenario.name().title();
    }

    @Override
    public Verdict verdict() {
        return Endings.verdict(scenario, measurement.trial().yardstick(), measurement.checks());
    }

    @Override
    public int forks() {
        return evidence.forks();
    }

    @Override
    public double value(Metric metric) {
        return metric(Measure.of(metric)).value();
    }

    @Override
    public double counter(String name) {
        return metric(Measure.counter(name)).value();
    }

    @Override
    public OptionalDouble ratio(Metric metric) {
        return metric(Measure.of(metric)).ratio().map(OptionalDouble::of).orElse(OptionalDouble.empty());
    }

    @Override
    public PerfResult variant(String name) {
        List<String> names = evidence.arms().stream().map(Evidence.Arm::variant).toList();
        if (!names.contains(name)) {
            throw new IllegalArgumentException(scenario() + " has no variant \"" + name + "\"");
        }
        return new JudgedResult(scenario, measurement, gate, asserted, names.indexOf(name));
    }

    private MetricResult metric(Measure measure) {
        MetricResult metric = evidence.metrics(arm).get(measure.key());
        if (metric == null) {
            throw new IllegalArgumentException(scenario() + " has no value for " + measure.label() + ". It has: "
                    + String.join(", ", evidence.metrics(arm).keySet()));
        }
        return metric;
    }

    /**
     * Judges an assertion. One that is broken is thrown, unless the mode lets it pass. All others count towards
     * the verdict at once, so one that is undecided aborts the test without hiding those after it.
     */
    public void enforce(Limit written) {
        Soundness.require(arm.now(), written.measure(), "");
        Limit limit = gate.accepted()
                .map(accepted -> accepted.applyTo(arm.variant(), written))
                .orElse(written);
        Look look = measurement.look() == Look.ONLY ? Look.ONLY : Look.LAST;
        Optional<Check> check = measurement
                .judge()
                .check(evidence, arm, limit, look, asserted.checks().size() + 1);
        Yardstick yardstick = measurement.trial().yardstick();
        boolean lenient = scenario.isIn(Settings.Mode.REPORT)
                || (scenario.isIn(Settings.Mode.ACCEPT) && limit.basis() == Limit.Basis.REFERENCE);
        if (check.isEmpty()) {
            asserted.addWithoutReference();
            return;
        }
        String message = PlainText.logLine(Endings.headline(scenario, yardstick, check.get()));
        if (check.get().status() == Check.Status.BROKEN && !lenient) {
            throw new BrokenAssertion(message, check.get());
        }
        asserted.add(check.get());
    }

    /** An assertion on a result that failed. If it ends the hook, it becomes the scenario's verdict. */
    public static final class BrokenAssertion extends AssertionFailedError {
        private static final long serialVersionUID = 1L;

        private final transient Check check;

        BrokenAssertion(String message, Check check) {
            super(message);
            this.check = check;
        }

        public Check check() {
            return check;
        }
    }
}
