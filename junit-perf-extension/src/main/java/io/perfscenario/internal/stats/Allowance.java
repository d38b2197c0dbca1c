package io.perfscenario.internal.stats;

import io.perfscenario.internal.model.ForkValues;
import io.perfscenario.internal.model.Measure;
import io.perfscenario.internal.model.Witness;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * What the machine's state explains of a timed value. The probe is a witness, not a blank cheque: it corrects only the
 * share of the time spent computing or queueing behind other processes, and every correction widens the interval.
 */
final class Allowance {

    /** Other processes also evict caches, which the time spent queueing does not show. */
    private static final double CROWDING_COSTS_MORE = 0.15;

    private static final double CROWDING_COSTS_LESS = 0.05;

    /** What a scenario waits for may have slowed more than the probe did, or not at all. */
    private static final double WAITING_DOUBT = 1.5;

    private static final double NOTABLE_CROWDING = 0.05;
    private static final double NOTABLE_BACKGROUND_CPU = 0.25;
    private static final double SCHEDULER_DELAY_NANOS = 30e6;

    private Allowance() {}

    /** Stored values and today's, both as they would be on the recording machine with no other process on it. */
    static Estimate againstBaseline(
            Measure measure, List<ForkValues> now, List<ForkValues> baseline, ToDoubleFunction<ForkValues> value) {
        double probe = Math.exp(mean(baseline, witness -> Math.log(witness.probeCpuNanos())));
        Sensitivity sensitivity = Sensitivity.of(witnesses(now), witnesses(baseline));
        ToDoubleFunction<ForkValues> corrected = fork ->
                value.applyAsDouble(fork) * factor(measure, fork.witness().orElseThrow(), probe, sensitivity);
        Estimate estimate = Estimates.independent(
                measure,
                now.stream().mapToDouble(corrected).toArray(),
                baseline.stream().mapToDouble(corrected).toArray(),
                Estimates.drift(measure, true));

        ToDoubleFunction<ToDoubleFunction<Witness>> rise = figure -> mean(now, figure) - mean(baseline, figure);
        double slowing = rise.applyAsDouble(witness -> Math.log(witness.probeCpuNanos()));
        double crowding = rise.applyAsDouble(Allowance::crowding);
        boolean isCpuTime = measure.dimension() == Measure.Dimension.TIME && !measure.isLatency();
        double waiting = isCpuTime ? 0 : mean(now, witness -> witness.waiting() / ownShare(witness));
        Doubt doubt = sensitivity
                .doubt(witnesses(now), witnesses(baseline))
                .times(1 - waiting)
                .plus(oneWay(WAITING_DOUBT * waiting * (slowing + crowding)));
        double taken = rise.applyAsDouble(witness -> -Math.log(ownShare(witness)));
        if (measure.isLatency()) {
            double level = (crowding > 0 ? now : baseline)
                    .stream().mapToDouble(value).average().orElseThrow();
            doubt = doubt.plus(oneWay(Math.signum(crowding) * latencyDoubt(measure, level, Math.abs(crowding))));
        } else if (taken >= 0) {
            doubt = doubt.plus(new Doubt(CROWDING_COSTS_MORE * taken, CROWDING_COSTS_LESS * taken));
        } else {
            // A machine that is emptier than it was may stop a pass, but does not fail code that is no slower.
            doubt = doubt.plus(new Doubt(isCpuTime ? 0 : -taken, CROWDING_COSTS_MORE * -taken));
        }
        if (rise.applyAsDouble(Witness::backgroundCpu) > NOTABLE_BACKGROUND_CPU) {
            // New background work slows the probe as well, so no correction may help towards a pass.
            doubt = doubt.plus(
                    new Doubt(0, sensitivity.slope() * Math.max(0, slowing) * (1 - waiting) + Math.max(0, taken)));
        }
        return estimate.doubted(doubt, measure);
    }

    /** A level that must hold as measured, but that other processes may excuse from failing. */
    static Estimate alone(Measure measure, List<ForkValues> forks, Estimate level) {
        double crowding = mean(forks, Allowance::crowding);
        double doubt;
        if (measure.isLatency()) {
            doubt = latencyDoubt(measure, level.value(), crowding);
        } else {
            doubt = crowding * (measure.equals(Measure.THROUGHPUT) ? WAITING_DOUBT : CROWDING_COSTS_MORE);
        }
        return level.logarithmic() ? level.doubted(new Doubt(doubt, 0), measure) : level;
    }

    private static double factor(Measure measure, Witness witness, double referenceProbe, Sensitivity sensitivity) {
        double speed = Math.pow(referenceProbe / witness.probeCpuNanos(), sensitivity.slope());
        double time = witness.computing() * speed + witness.waiting();
        if (measure.equals(Measure.THROUGHPUT)) {
            return 1 / time;
        }
        return measure.isLatency() ? time / ownShare(witness) : speed;
    }

    /** A call that loses its core waits for whole time slices, which can be all of a high percentile. */
    private static double latencyDoubt(Measure measure, double nanos, double crowding) {
        double excused = nanos * Math.exp(-WAITING_DOUBT * crowding);
        if (crowding > NOTABLE_CROWDING && !measure.equals(Measure.LATENCY_P50)) {
            excused -= SCHEDULER_DELAY_NANOS * Math.min(1, 3 * crowding);
        }
        return Math.log(nanos / Math.max(excused, nanos / 1e4));
    }

    /** How much other processes stretch time, as a logarithm. The fork's own threads may be what held the probe up. */
    private static double crowding(Witness witness) {
        double measured = -Math.log(ownShare(witness));
        return witness.backgroundCpu() > 2 * NOTABLE_BACKGROUND_CPU
                ? measured
                : Math.max(measured, Math.log(witness.probeNanos() / witness.probeCpuNanos()));
    }

    private static Doubt oneWay(double machineIsSlowerBy) {
        return new Doubt(Math.max(0, machineIsSlowerBy), Math.max(0, -machineIsSlowerBy));
    }

    private static double ownShare(Witness witness) {
        return Math.min(1, witness.computing() + witness.waiting());
    }

    private static double mean(List<ForkValues> forks, ToDoubleFunction<Witness> figure) {
        return witnesses(forks).stream().mapToDouble(figure).average().orElseThrow();
    }

    private static List<Witness> witnesses(List<ForkValues> forks) {
        return forks.stream().map(fork -> fork.witness().orElseThrow()).toList();
    }
}
