package io.perfscenario.internal.result;

import io.perfscenario.internal.Differences;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.os.Machine;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.profile.Profile;
import io.perfscenario.internal.stats.CallCounts;
import io.perfscenario.internal.stats.ForkValues;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A scenario's recorded values on one kind of machine: the content of its baseline file.
 *
 * @param iterations the calls per thread in a run, where they were calibrated and later checks should make as many
 * @param forked whether it was measured in forks, as opposed to the test's JVM
 * @param calls every run's calls, where they grew dearer and later checks should make the same
 * @param harness which version of the way of measuring this is; empty for the first
 * @param warmCalls after how many calls the first fork was warm
 * @param variants one for each variant, or one with an empty name
 */
public record Baseline(
        String scenario,
        LocalDate date,
        Optional<String> commit,
        Machine machine,
        Workload workload,
        Optional<Long> iterations,
        Optional<Fingerprint> fingerprint,
        Optional<Boolean> forked,
        Optional<CallCounts> calls,
        Optional<Integer> harness,
        Optional<Long> warmCalls,
        List<Recorded> variants)
        implements StoredBaseline {

    /** Version 2 waits for futures and backlogs, counts child processes, and gives no pauses to code that gains from them. */
    public static final int HARNESS = 2;

    public Baseline {
        if (variants.isEmpty() || iterations.orElse(1L) < 1) {
            throw new PerfException("it holds no measurements");
        }
    }

    /**
     * One variant's values.
     *
     * @param jvmArgs without system properties or paths
     * @param work that of the code that was timed, since the work baseline can be recorded anew by itself
     */
    public record Recorded(
            String name,
            List<String> jvmArgs,
            Optional<String> collector,
            List<ForkValues> forks,
            Optional<Profile> profile,
            Optional<Work> work) {
        public Recorded {
            if (forks.isEmpty()) {
                throw new PerfException("it holds no forks");
            }
        }
    }

    /** Each counting fork's values, under one version of the weights. */
    public record Work(int weights, List<ForkValues> forks) {}

    @Override
    public List<String> differences(Plan plan, Machine now, Fingerprint today) {
        List<String> found = Comparability.ofCode(fingerprint, Optional.of(today));
        String forks = plan.sizes().inTestJvm() ? "0" : "above 0";
        forked.ifPresent(was -> Differences.add(found, "forks", was ? "above 0" : "0", forks));
        found.addAll(Comparability.differences(
                workload, plan.workload(), variants.get(0).forks()));
        Differences.add(found, "Java", machine.java(), now.java());
        found.addAll(Comparability.ofVariants(
                plan,
                variant -> variant(variant.name()).map(recorded -> {
                    List<String> own = new ArrayList<>();
                    Differences.add(own, "jvmArgs", recorded.jvmArgs(), Comparability.recordable(variant.jvmArgs()));
                    own.addAll(
                            Comparability.unmeasured(plan.timed(variant.limits()), plan.workload(), recorded.forks()));
                    return own;
                })));
        return found;
    }

    public Optional<Recorded> variant(String name) {
        return variants.stream().filter(variant -> variant.name().equals(name)).findFirst();
    }
}
