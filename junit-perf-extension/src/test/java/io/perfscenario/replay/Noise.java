package io.perfscenario.replay;

import io.perfscenario.internal.model.ForkSample;
import io.perfscenario.internal.model.ForkValues;
import io.perfscenario.internal.model.ProbeSample;
import io.perfscenario.internal.model.Run;
import io.perfscenario.internal.model.Workload;
import io.perfscenario.internal.stats.Reduction;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** A source of forks of unchanged code, which the replay slows down as it likes. */
public interface Noise {

    /** Two forks that took turns. */
    List<Fork> pair(RandomGenerator random, Condition machine);

    /** What differs between one build and the next for all of a build's forks alike, as a factor on speed. */
    default double drift(RandomGenerator random) {
        return 1;
    }

    enum Condition {
        QUIET,
        BUSY
    }

    /** One fork's totals. */
    record Fork(double calls, long nanos, long cpuNanos, ProbeSample probe) {

        /** The sample that the product would make of it, were the code this fast. */
        public ForkValues at(double speed) {
            Run run = new Run(
                    Math.round(calls * speed * 1000),
                    nanos,
                    cpuNanos,
                    Math.max(0, nanos - cpuNanos),
                    cpuNanos,
                    0,
                    0,
                    0,
                    Map.of());
            return Reduction.of(
                    new ForkSample(List.of(), List.of(run), List.of(probe), Optional.empty(), true), Workload.PLAIN, 2);
        }
    }
}
