package io.perfscenario.replay;

import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.stats.ForkSample;
import io.perfscenario.internal.stats.ForkValues;
import io.perfscenario.internal.stats.ProbeSample;
import io.perfscenario.internal.stats.Reduction;
import io.perfscenario.internal.stats.Run;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** A source of forks of unchanged code, which the replay slows down as it likes. */
public interface Noise {

    static List<Noise> all() {
        return Stream.of(RecordedNoise.all(), SyntheticNoise.all(), List.of(new SharedCoreNoise()))
                .<Noise>flatMap(List::stream)
                .toList();
    }

    /** Two forks that took turns. */
    List<Fork> pair(RandomGenerator random, Condition machine);

    /** What differs between one build and the next for all of a build's forks alike, as a factor on speed. */
    default double drift(RandomGenerator random) {
        return 1;
    }

    /** The noise of one scenario, where scenarios differ. */
    default Noise scenario(RandomGenerator random) {
        return this;
    }

    /** How strongly the code follows a lasting change in the probe's speed, as the slope between their logarithms. */
    default double sensitivity() {
        return 1;
    }

    enum Condition {
        QUIET,
        BUSY
    }

    /** The totals of one run. */
    record Stretch(double calls, long nanos, long cpuNanos, ProbeSample probe) {

        Run run() {
            return new Run(
                    Math.round(calls * 1000),
                    nanos,
                    cpuNanos,
                    Math.max(0, nanos - cpuNanos),
                    cpuNanos,
                    0,
                    0,
                    0,
                    Map.of());
        }
    }

    record Fork(List<Stretch> runs) {

        Fork(double calls, long nanos, long cpuNanos, ProbeSample probe) {
            this(List.of(new Stretch(calls, nanos, cpuNanos, probe)));
        }

        /** The sample that the product would make of it. */
        public ForkValues values() {
            ForkSample sample = new ForkSample(
                    List.of(),
                    runs.stream().map(Stretch::run).toList(),
                    runs.stream().map(Stretch::probe).toList(),
                    Optional.empty(),
                    true);
            return Reduction.of(sample, Workload.PLAIN, 2);
        }
    }
}
