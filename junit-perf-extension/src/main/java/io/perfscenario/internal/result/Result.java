package io.perfscenario.internal.result;

import io.perfscenario.Verdict;
import io.perfscenario.internal.os.Machine;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.profile.Cause;
import io.perfscenario.internal.profile.CountedCause;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.MetricSummary;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * All that is known of one scenario in one build: the content of its result file. Any text in it may be the user's.
 *
 * @param scenario the full name, unique in a module
 * @param title the short name that messages show
 * @param judgedBy empty if nothing was measured or compared, and in files of releases that only timed
 * @param headline the verdict and its main reason, as one sentence that starts with the title
 * @param forks JVMs per side; 0 if nothing was measured
 * @param against what it was compared with, if anything
 * @param referenceCopy whose scenario code a live reference ran
 * @param reached the differences between the builds that it met; empty if they were not looked for
 * @param metrics by {@link Metric#key()}; with variants, the first one's
 * @param variants empty if the scenario has none
 * @param checks worst first
 * @param cause from profiles
 * @param countedCause from counts, which come first
 * @param droppedJvmArgs the test JVM's flags that the forks did not inherit, without their values
 * @param notes sentences that qualify the verdict
 * @param remedy what would settle a scenario that is undecided or was not compared
 * @param loosened sentences on how this change weakens the gate, compared with the base commit
 * @param seconds how long the scenario took
 */
public record Result(
        String scenario,
        String title,
        Verdict verdict,
        Optional<JudgedBy> judgedBy,
        String headline,
        int forks,
        Optional<String> against,
        Optional<ScenarioCopy> referenceCopy,
        Optional<List<Difference>> reached,
        Workload workload,
        Map<String, MetricSummary> metrics,
        List<VariantResult> variants,
        List<Check> checks,
        List<SideResult> sides,
        Optional<Cause> cause,
        Optional<CountedCause> countedCause,
        Machine machine,
        List<String> droppedJvmArgs,
        List<String> notes,
        Optional<String> remedy,
        List<String> loosened,
        Optional<String> commit,
        Optional<String> shard,
        Instant date,
        double seconds) {

    public enum ScenarioCopy {
        TODAYS,
        /** The base's own, because today's does not link there. */
        OWN,
        /** The base's own, whose sources are the same as today's. */
        UNEDITED
    }

    public record VariantResult(String name, Map<String, MetricSummary> metrics) {
        public Optional<MetricSummary> summary(Metric metric) {
            return Optional.ofNullable(metrics.get(metric.key()));
        }
    }

    /** The variants, or one with an empty name. */
    public List<VariantResult> allVariants() {
        return variants.isEmpty() ? List.of(new VariantResult("", metrics)) : variants;
    }

    /** The variant of that name, or else the first. */
    public VariantResult variant(String name) {
        return variants.stream()
                .filter(variant -> variant.name().equals(name))
                .findFirst()
                .orElse(allVariants().get(0));
    }

    /** True if the scenario passed without being measured. */
    public boolean isUnchanged() {
        return judgedBy.equals(Optional.of(JudgedBy.UNCHANGED));
    }

    /** True if the scenario is undecided on a limit that its estimate is past. */
    public boolean looksRegressed() {
        return verdict != Verdict.PASSED
                && checks.stream().anyMatch(check -> check.status() == Check.Status.OPEN && check.looksBroken());
    }

    public boolean hasTimings() {
        return metrics.containsKey(Metric.THROUGHPUT.key());
    }

    /** What tables show where no limit says otherwise. */
    public Metric mainMetric() {
        return hasTimings() ? Metric.THROUGHPUT : Metric.WORK;
    }

    /** The metric whose values go with the check. */
    public Metric metricOf(Optional<Check> check) {
        return check.map(Check::limit)
                .map(limit -> limit.isRelative() ? limit.metric().comparedAs(workload) : limit.metric())
                .orElse(mainMetric());
    }

    public Optional<SideResult> side(String variant, SideResult.Role role) {
        return sides.stream()
                .filter(side -> side.variant().equals(variant) && side.role() == role)
                .findFirst();
    }
}
