package io.perfscenario.internal.result;

import io.perfscenario.internal.Differences;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.os.Machine;
import io.perfscenario.internal.plan.CountedCalls;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.WorkKind;
import io.perfscenario.internal.profile.CallGraph;
import io.perfscenario.internal.stats.ForkValues;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/**
 * A scenario's counts on one feature version of Java: the content of its work baseline file. It holds on every machine.
 *
 * @param jdk the build of the JDK that was counted, whose own code is part of the work
 * @param weights the version of the weights and of what is counted
 * @param variants one for each variant, or one with an empty name
 */
public record WorkBaseline(
        String scenario,
        LocalDate date,
        Optional<String> commit,
        String jdk,
        int weights,
        int threads,
        long opsPerCall,
        Fingerprint fingerprint,
        List<Recorded> variants)
        implements StoredBaseline {

    public WorkBaseline {
        if (variants.isEmpty()) {
            throw new PerfException("it holds no counts");
        }
    }

    /**
     * One variant's counts, and the first fork's calls between methods.
     *
     * @param fall the share of their work that calls kept once they had settled; empty if they kept all
     */
    public record Recorded(
            String name, CountedCalls calls, List<ForkValues> forks, CallGraph graph, Optional<Double> fall) {
        public Recorded {
            if (!ForkValues.hold(forks, Metric.WORK)) {
                throw new PerfException("it holds no counts");
            }
        }
    }

    public Optional<Recorded> variant(String name) {
        return variants.stream().filter(variant -> variant.name().equals(name)).findFirst();
    }

    @Override
    public List<String> differences(Plan plan, Machine machine, Fingerprint today) {
        List<String> found = Comparability.ofCode(Optional.of(fingerprint), Optional.of(today));
        Differences.add(found, "the version of the weights", weights, WorkKind.VERSION);
        Differences.add(found, "threads", threads, plan.workload().threads());
        Differences.add(found, "opsPerCall", opsPerCall, plan.workload().opsPerCall());
        found.addAll(Comparability.ofVariants(
                plan,
                variant -> variant(variant.name())
                        .map(recorded -> Comparability.unmeasured(
                                plan.counted(variant.limits()), plan.workload(), recorded.forks()))));
        return found;
    }
}
